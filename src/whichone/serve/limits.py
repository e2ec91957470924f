"""Refuses an oversized JSON body before anything is built from it, which would stall every call."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import HTTPException, Request, Response
from fastapi.routing import APIRoute
from pydantic import BeforeValidator, WrapValidator

from whichone.errors import WhichoneError

MOST_VALUES = 100_000
VALUES_FOR_EACH_THING = 30  # so that a call can move, or remember, all of a large served scene

_PIECE = 100


def counting_route(things: Callable[[], int]) -> type[APIRoute]:
    """A kind of route that limits a body's values. `things` is the size of the served scene."""

    class CountingRoute(APIRoute):
        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            handle = super().get_route_handler()

            async def counted(request: Request) -> Response:
                body, most = await request.body(), MOST_VALUES + VALUES_FOR_EACH_THING * things()
                # One of these marks comes before every value. Those in strings count too.
                if len(body) > most and sum(map(body.count, b",[{")) > most:
                    raise HTTPException(413, f"a request may hold at most {most:,} values")
                return await handle(request)

            return counted if self.body_field else handle

    return CountingRoute


def at_most(most: int, what: str) -> BeforeValidator:
    """Checks a list's length before its items, and fails as any other limit does."""

    def checked(items: object) -> object:
        if isinstance(items, list) and len(items) > most:
            # Pydantic would take an InputError, which is a ValueError, for a wrong type.
            raise WhichoneError(f"{what}: {len(items):,} entries is over the limit of {most:,}")
        return items

    return BeforeValidator(checked)


def _in_pieces(items: Any, check: Callable[[Any], Any]) -> Any:
    if not isinstance(items, dict) or len(items) <= _PIECE:
        return check(items)
    pairs = [*items.items()]
    pieces = (check(dict(pairs[at : at + _PIECE])) for at in range(0, len(pairs), _PIECE))
    return {key: value for piece in pieces for key, value in piece.items()}


# Pydantic words every fault that it finds. This stops it at the first piece of a mapping with one.
IN_PIECES = WrapValidator(_in_pieces)
