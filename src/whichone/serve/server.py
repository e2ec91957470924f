"""Runs an application on a port."""

import webbrowser
from threading import Thread

import uvicorn
from fastapi import FastAPI

from whichone.sockets import listening_socket

_GRACE_SECONDS = 2  # for requests under way; a stalled upload must not outlast Ctrl-C


def open_in_browser(url: str) -> None:
    """Returns at once, though some browsers keep their caller waiting until they are closed."""
    Thread(target=webbrowser.open, args=[url], daemon=True).start()


class Server:
    """Listens from the moment that it is made, so `url` can be opened before `run` is called."""

    def __init__(self, app: FastAPI, host: str = "127.0.0.1", port: int = 0) -> None:
        """Port 0 is any free one."""
        self._socket = listening_socket(host, port)
        name = f"[{host}]" if ":" in host else host
        self.url = f"http://{name}:{self._socket.getsockname()[1]}"
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=_GRACE_SECONDS)
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Serves until Ctrl-C or `stop`."""
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        """Ends `run`, from another thread."""
        self._server.should_exit = True
