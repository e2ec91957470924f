"""One turn: an answer, an errand, an order or a question, tried in that order."""

import re
from typing import get_args

from whichone.homeassistant.act.replies import HANDED_OVER, Kind, Reply, refusal
from whichone.homeassistant.act.wording import say
from whichone.homeassistant.answering import answered, cancelled
from whichone.homeassistant.asking import asked
from whichone.homeassistant.errands import Errands
from whichone.homeassistant.find.choice import Chooser
from whichone.homeassistant.find.directory import FULL, Directory
from whichone.homeassistant.following import continued
from whichone.homeassistant.home import DEVICES
from whichone.homeassistant.planning import Planning, Turn
from whichone.homeassistant.read.cues import words_in
from whichone.homeassistant.read.orders import Change, Order, Query
from whichone.homeassistant.read.reader import Reader, Reading
from whichone.homeassistant.read.services import Services
from whichone.pipeline import Pipeline
from whichone.words.text import Word

_UNSURE_YES = r"(?i)\?|\b(fine|right)\W*$"  # "sure?", "it's fine", "yeah right"
_DECLINING = {
    "withdrawn": ("acknowledge", "cancelled"),
    "not_requested": ("inform", "no_request"),
    "not_now": ("apologise", "not_now"),
}


class Hearing:
    """For one home."""

    def __init__(self, pipeline: Pipeline, directory: Directory, runs_delayed: bool) -> None:
        self._pipeline, self.directory = pipeline, directory
        self.reader = Reader(pipeline, directory)
        self._errands = Errands(Services(directory.home), self.reader, self._order, runs_delayed)

    def _order(self, text: str, planning: Planning) -> Turn:
        return self._about_devices(words_in(text), planning)

    def turn(self, text: str, planning: Planning) -> Turn:
        words, memory = words_in(text), planning.memory
        if memory.waiting:
            if turn := self._answer(text, words, planning):
                return turn
            planning.memory = memory._replace(waiting=(), question="", asked=0)
        if turn := self._errands.first(text, words, planning):
            return turn
        if turn := self._asked_by_tone(text, words, planning):
            return turn
        turn = self._about_devices(words, planning)
        if turn[0].kind in HANDED_OVER or turn[1].is_guessing:
            turn = self._errands.last(text, words, planning) or turn
        if turn[0].kind != "not_understood":
            return turn
        return turn[0], memory._replace(is_topic_doubtful=True)  # other talk leaves a question open

    def _asked_by_tone(self, text: str, words: list[Word], planning: Planning) -> Turn | None:
        """ "Kettle on?" is no order."""
        if not text.rstrip().endswith("?") or self.reader.has_lead_in(words):
            return None
        claims = self._claims(words)
        return asked(claims, planning) if claims else None

    def _claims(self, words: list[Word]) -> list[Query]:
        """The states that the words give to named things, as questions."""
        return [each for each in self.reader.queries(words) if each.state and each.mention.words]

    def _answer(self, text: str, words: list[Word], planning: Planning) -> Turn | None:
        response, rest = self._pipeline.response(words)
        if rest is None:
            return cancelled(planning.memory)
        if (
            response == "yes"
            and not rest
            and re.search(_UNSURE_YES, text)
            and "that" not in text.lower()
        ):
            response = "unsure"
        readings = self.reader.readings(rest, is_answer=True)
        return next(filter(None, (answered(planning, response, each) for each in readings)), None)

    def _about_devices(self, words: list[Word], planning: Planning) -> Turn:
        """The first reading that leads anywhere without a guess, or else the best of the rest."""
        turns = []
        for reading in self.reader.readings(words):
            turns.append(
                turn := self._act_on(reading, planning) or self._declined(reading, words, planning)
            )
            is_found = turn[0].deeds or turn[0].kind in ("answer", "question")
            if is_found and not turn[1].is_guessing:
                return turn
        return min(turns, key=lambda turn: get_args(Kind).index(turn[0].kind))

    def _act_on(self, reading: Reading, planning: Planning) -> Turn | None:
        orders, last = reading.orders, planning.memory.query
        has_change = any(order.change for order in orders)
        if last and reading.opener and orders and not has_change:  # "and in the hall?"
            return asked(
                [last.again(o.mention, self.directory.things_in) for o in orders], planning
            )
        if reading.obstacle or not (orders or "undo" in reading.roles):
            return asked(reading.queries, planning) if reading.queries else None
        if turn := continued(planning, reading):
            return turn
        orders = orders if has_change else _by_name(reading, planning.chooser)
        if not (orders and all(order.change for order in orders)):
            return None
        reply, memory = planning.begin(orders)
        if reply.kind == "done" and reading.queries:  # "...and is the window open?"
            answer = (asked(reading.queries, planning) or (refusal("unanswerable"),))[0]
            reply = reply._replace(closing=f"{reply.closing} {answer.closing}".strip())
        return reply, memory

    def _declined(self, reading: Reading, words: list[Word], planning: Planning) -> Turn:
        """No other agent is given an order that was forbidden, reported or put off."""
        memory, obstacle = planning.memory, reading.obstacle
        is_remark = obstacle == "not_requested" or "verb" not in reading.roles
        if is_remark and obstacle not in ("not_now", "withdrawn") and not reading.queries:
            # "The back door is locked, right?" is worth an answer, and so is "it is on", if untrue.
            claims = self._claims(words)
            is_known = all(self.directory.fits(each.mention.words) for each in claims)
            if claims and is_known and (turn := asked(claims, planning)):
                return turn
        if "cancel" in reading.roles:
            return cancelled(memory)
        if not self.reader.is_about_home(words):
            return refusal("unclear", kind="not_understood"), memory
        act = _DECLINING.get(obstacle, ("apologise", "unclear"))
        return Reply("refusal", say(*act)), memory


def _by_name(reading: Reading, chooser: Chooser) -> list[Order]:
    """A scene or script runs when its name is said alone, and a light comes on."""
    if len(reading.orders) != 1 or reading.opener == "fix" or not reading.is_only_names:
        return []
    mention, has_verb = reading.orders[0].mention, not reading.roles.isdisjoint(("verb", "same"))
    fits = chooser.directory.fits(mention.words)
    run = [
        f.entity
        for f in fits
        if f.entity.is_of(DEVICES["run_by_name"]) and (f.is_literal or f.kind == FULL)
    ]
    if run:
        is_slight = len(mention.words) == 1 and run[0].area not in (None, chooser.here)
        return [Order(Change("run"), mention, (), is_slight and not has_verb)]
    is_lit = any(fit.is_literal and fit.entity.is_of(DEVICES["on_by_name"]) for fit in fits)
    is_sure = len(mention.words) > 1 and not (has_verb or reading.opener)
    return [Order(Change("on"), mention, (), not is_sure)] * is_lit
