"""Keeps other websites from driving a local server through its user's browser."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Middleware that checks Host and Origin, limits bodies and adds the security headers."""

    def __init__(self, app: ASGIApp, names: Collection[str], max_body: int) -> None:
        self._app = app
        self._names = {"localhost", *(name.lower() for name in names)}
        self._max_body = max_body

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def receive_within_limit() -> Message:
            # Counted as it arrives, because a chunked body declares no length.
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > self._max_body:
                raise HTTPException(413, f"a request may have at most {self._max_body:,} bytes")
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (objection := self._objection(Headers(scope=scope))):
            app = JSONResponse({"detail": objection}, 403)
        await app(scope, receive_within_limit, send_with_headers)

    def _objection(self, headers: Headers) -> str | None:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return "this server does not answer to that host name"
        # Browsers name the origin of every request that can change something; programs name none.
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            return "this server answers only its own pages"
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this machine, but cannot pose as an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name not in self._names:
                ip_address(name)
        except ValueError:
            return False
        return True
