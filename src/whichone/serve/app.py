"""The web application that every page and API is mounted on."""

import json
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from whichone.errors import MissingExtraError, WhichoneError
from whichone.serve.guard import Guard

MAX_BODY = 1 << 20

_MOST_PROBLEMS = 5
_STATIC = Path(__file__).with_name("static")

Json = dict[str, Any]


def create_app(
    routers: Iterable[APIRouter], *, names: Collection[str] = (), max_body: int = MAX_BODY
) -> FastAPI:
    """Serves `routers` to those who call it by an IP address, `localhost` or one of `names`."""
    # FastAPI's documentation pages load their scripts from another host.
    app = FastAPI(title="whichone", docs_url=None, redoc_url=None)
    app.add_middleware(Guard, names=names, max_body=max_body)
    app.exception_handler(WhichoneError)(_explain)
    app.exception_handler(RequestValidationError)(_explain_fields)
    app.exception_handler(ClientDisconnect)(lambda *_: _problem("the body was cut short", 400))
    app.mount("/static", StaticFiles(directory=_STATIC))
    for router in routers:
        app.include_router(router)
    return app


def page(name: str) -> FileResponse:
    """One of the HTML files in `static`."""
    return FileResponse(_STATIC / f"{name}.html")


def json_response(result: Json) -> Response:
    """FastAPI sends a ready response as it is, without checking it against the model again."""
    return Response(json.dumps(result, allow_nan=False), media_type="application/json")


def _explain(_: Request, error: WhichoneError) -> JSONResponse:
    return _problem(str(error), 501 if isinstance(error, MissingExtraError) else 400)


def _explain_fields(_: Request, error: RequestValidationError) -> JSONResponse:
    # FastAPI's own answer echoes the input, and fails where that is NaN or not Unicode.
    problems = (
        f"{'.'.join(map(str, problem['loc'][1:] or problem['loc']))}: {problem['msg']}"
        if problem["type"] != "json_invalid"
        else "body: not valid JSON"
        for problem in error.errors()[:_MOST_PROBLEMS]
    )
    return _problem("; ".join(problems), 422)


def _problem(detail: str, status: int) -> JSONResponse:
    # A message may quote input that UTF-8 cannot hold.
    return JSONResponse({"detail": detail.encode(errors="backslashreplace").decode()}, status)
