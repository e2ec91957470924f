"""HTTP and MCP, with one client, on the example kitchen. By the wall clock."""

import json
import os
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from timing import inputs
from timing.commands import WHICHONE
from timing.inputs import HAS_REQUESTS, KITCHEN, TRAVEL
from timing.samples import Sample, waited
from whichone import Scene


def _calls(naming):
    """The name of each endpoint or tool, and its arguments. `naming` gives those for an id."""
    yield from (("resolve", {"text": text}) for text in inputs.kitchen_sentences(400))
    requests = inputs.kitchen_sentences(300 * HAS_REQUESTS, "put the {}{} {} the {}")
    yield from (("interpret", {"text": text}) for text in requests)
    yield from (("describe", naming(thing.id)) for thing in Scene.load(KITCHEN))
    yield from (("say", {"acts": acts}) for acts in inputs.travel_turns())


def megabytes(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


@contextmanager
def http_server():
    """Its process id, and a function that calls an endpoint."""
    command = [*WHICHONE, "serve", KITCHEN, "--port", "0", "--phrasebook", TRAVEL]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            connection = HTTPConnection(urlsplit(server.stdout.readline().split()[-1]).netloc)

            def call(name, arguments):
                body, headers = json.dumps(arguments).encode(), {"Content-Type": "application/json"}
                connection.request("POST", f"/api/{name}", body, headers)
                response = connection.getresponse()
                assert (text := response.read()) and response.status == 200, text

            yield server.pid, call
        finally:
            server.terminate()


def http(_):
    with http_server() as (pid, call):
        for name, arguments in _calls(lambda id_: {"id": id_}):
            yield waited(f"HTTP: `{name}`", call, name, arguments)
        yield Sample("HTTP: `resolve`", megabytes(pid), "MB")


def mcp(_):
    from anyio.from_thread import start_blocking_portal
    from mcp import Client, StdioServerParameters

    program, *arguments = [*WHICHONE, "mcp", KITCHEN, "--phrasebook", TRAVEL]
    server = StdioServerParameters(command=program, args=arguments, env=dict(os.environ))
    with start_blocking_portal() as loop, loop.wrap_async_context_manager(Client(server)) as client:

        def call(name, arguments):
            result = loop.call(client.call_tool, name, arguments)
            assert not result.is_error, result

        for name, arguments in _calls(lambda id_: {"ids": [id_]}):
            yield waited(f"MCP: `{name}`", call, name, arguments)
