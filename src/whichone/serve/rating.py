"""The rating page and the calls that it makes."""

import random
import threading
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, StrictInt

from whichone.learn.ratings import Rating, RatingsFile, Turn, next_commands
from whichone.serve.app import page

_Judge = Annotated[str, Query(description="The judge's name")]


class Progress(BaseModel):
    turn: str
    rated: int
    alternatives: int


class ShownAlternative(BaseModel):
    index: int
    text: str
    rating: int | None


class Finish(BaseModel):
    file: str
    commands: list[str]


class View(BaseModel):
    """What a judge sees: no plan, no score and nobody else's ratings."""

    judge: str  # as the file spells it
    context: list[str]
    alternatives: list[ShownAlternative]
    turns: list[Progress]
    finish: Finish | None  # once everything is rated


class Vote(BaseModel):
    judge: str
    turn: str
    alternative: StrictInt
    rating: StrictInt
    replaces: StrictInt | None = None  # if sent, the rating that the judge saw there


class _Desk:
    """Its public methods are the API's handlers, which run in threads."""

    def __init__(
        self, file: RatingsFile, turns: list[Turn], on_finish: Callable[[str], None] | None
    ) -> None:
        self._file, self._ratings, self._on_finish = file, file.ratings, on_finish
        self._turns = {turn.id: turn for turn in turns}
        self._lock = threading.RLock()

    def progress(self, judge: _Judge) -> list[Progress]:
        name = self._name(judge)
        return [
            Progress(
                turn=turn.id,
                rated=len(self._ratings.given(turn, name)),
                alternatives=len(turn.alternatives),
            )
            for turn in self._turns.values()
        ]

    def show(self, turn: str, judge: _Judge) -> View:
        name, stored = self._name(judge), self._turn(turn)
        given = self._ratings.given(stored, name)
        shown = [
            ShownAlternative(index=index, text=alternative.text, rating=given.get(index))
            for index, alternative in enumerate(stored.alternatives)
        ]
        # Each judge has an order of their own, and finds it again on coming back.
        random.Random(f"{turn} {name.casefold()}").shuffle(shown)
        turns = self.progress(name)
        is_finished = all(each.rated == each.alternatives for each in turns)
        return View(
            judge=name,
            context=list(stored.context),
            alternatives=shown,
            turns=turns,
            finish=self._finish() if is_finished else None,
        )

    def rate(self, vote: Vote) -> View:
        """Answers once the rating is on disk."""
        with self._lock:
            name = self._name(vote.judge)
            before = self._ratings.given(self._turn(vote.turn), name).get(vote.alternative)
            if "replaces" in vote.model_fields_set and before not in (vote.replaces, vote.rating):
                raise HTTPException(409, "that reply was rated meanwhile, as in another tab")
            if before != vote.rating:
                self._file.append([Rating(name, vote.turn, vote.alternative, vote.rating)])
            view = self.show(vote.turn, name)
        if view.finish and before is None and self._on_finish:
            self._on_finish(name)
        return view

    def _name(self, judge: str) -> str:
        with self._lock:
            return self._ratings.known_as(judge)

    def _turn(self, turn: str) -> Turn:
        if turn not in self._turns:
            raise HTTPException(404, "there is no such turn")
        return self._turns[turn]

    def _finish(self) -> Finish:
        return Finish(file=str(self._file.path.absolute()), commands=next_commands(self._file.path))


def rating_router(
    file: RatingsFile, turns: list[Turn], on_finish: Callable[[str], None] | None = None
) -> APIRouter:
    """Lets judges rate `turns`, which are in `file`. `on_finish` hears who has rated them all."""
    router, desk = APIRouter(tags=["rating"]), _Desk(file, turns, on_finish)
    router.get("/rate", include_in_schema=False)(lambda: page("rate"))
    # A router that is included before this one can claim the path.
    router.get("/", include_in_schema=False)(lambda: RedirectResponse("/rate"))
    router.get("/api/rating/turns")(desk.progress)
    router.get("/api/rating/turns/{turn}")(desk.show)
    router.post("/api/rating/ratings")(desk.rate)
    return router
