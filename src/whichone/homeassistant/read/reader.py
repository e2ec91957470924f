"""Reads a turn with the home's words in mind."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whichone.homeassistant.find.directory import Directory
from whichone.homeassistant.read.asides import Sifter, is_nameable
from whichone.homeassistant.read.changes import CHANGING
from whichone.homeassistant.read.cues import (
    NO_MARK,
    Mark,
    UnclearError,
    as_word,
    marked,
    roles_in,
    table,
)
from whichone.homeassistant.read.orders import Order, Query
from whichone.homeassistant.read.questions import queries_of, question_in
from whichone.homeassistant.read.sentences import orders_of
from whichone.pipeline import Pipeline
from whichone.words.text import Word

_BESIDE_A_NAME = {"word", "filler", "article", "pause", "verb", "it", "to", "near", "same", "owner"}
_IDLE = frozenset({"filler", "pause"})
_GOING_ON = ("too", "also", "as well", "now")


class Reading(NamedTuple):
    orders: Sequence[Order] = ()
    queries: Sequence[Query] = ()
    obstacle: str = ""  # the policy's reason to do nothing
    roles: frozenset[str] = frozenset()  # of all its marks
    opener: str = ""  # "fix" or "and", if it goes on from the turn before
    more: int = 0  # 1 for "more", -1 for "less"

    @property
    def is_only_names(self) -> bool:
        return self.roles <= _BESIDE_A_NAME


class Reader:
    def __init__(self, pipeline: Pipeline, directory: Directory) -> None:
        self._pipeline, self._directory = pipeline, directory
        self._sifter = Sifter(pipeline, directory)
        self._orders, self._questions = table("orders"), table("questions")

    def readings(self, words: list[Word], is_answer: bool = False) -> Iterator[Reading]:
        """With whole names kept from being cues, and then without: a scene may be named Dim."""
        start, end = question_in(words)
        queries = self.queries(words[start:end]) if end else []
        if queries and not start:
            yield Reading(queries=queries)
            words, queries = words[end + 1 :], []  # "Who did that? Turn it down."
            if not words:
                return
        words, seen = words[:start] if start else words, None
        said = [word.text for word in words]
        numbers = self._directory.in_numbered_names(
            said, lambda word: (word,) in self._orders.roles
        )
        for in_names in (numbers | self._directory.in_whole_names(said, False), numbers):
            marks = marked(words, self._orders, in_names, self._directory.knows)
            if marks != seen:
                reading = self._reading(seen := marks, None if is_answer else in_names)
                is_remark = reading.obstacle or not any(each.change for each in reading.orders)
                # "It may rain, are any windows open?"
                yield (
                    Reading(queries=queries)
                    if queries and is_remark
                    else reading._replace(queries=queries)
                )

    def is_request(self, words: list[Word]) -> bool:
        """Whether it asks for something now, whatever that is."""
        frame = self._pipeline.frame(words)
        is_forbidden = any(word.text in ("not", "never", "remind") for word in frame.asides)
        return frame.force == "request" and not is_forbidden

    def is_about_home(self, words: list[Word]) -> bool:
        """Whether another agent might take it for an order: it has a change and a thing here."""
        marks = self._marks(words)
        knows = self._directory.knows
        is_named = any(m.has("sweep", "it") or (m.is_word and knows(m.text)) for m in marks)
        has_change = any(mark.has(*CHANGING) for mark in marks)
        has_change &= not question_in(words)[1] or any(mark.has("verb") for mark in marks)
        return (is_named and has_change) or self._directory.names_a_routine([w.text for w in words])

    def _marks(self, words: list[Word]) -> list[Mark]:
        return marked(words, self._orders, frozenset(), self._directory.knows)

    def has_lead_in(self, words: list[Word]) -> bool:
        """Whether it opens with anything but a thing's words: a verb, "can you", a question."""
        marks = self._marks(words)
        first = next((mark for mark in marks if not mark.has("article")), None)
        is_polite = any(mark.text == "please" for mark in marks)
        return is_polite or not (first and first.is_word and self._directory.knows(first.text))

    def calls_off(self, words: list[Word]) -> bool:
        marks = self._marks(words)
        return any(mark.has("cancel", "undo") for mark in marks)

    def has_title(self, words: list[Word]) -> bool:
        """Whether one unbroken clause has words that are neither cues nor the home's."""
        marks = self._marks(words)
        return any(map(self._sifter.is_strange, marks)) and not any(
            m.has("pause") for m in marks[:-1]
        )

    def oddities(self, words: list[Word]) -> int:
        """Its unknown words and its "and"s, and more if it lacks a change or a thing."""
        is_question = question_in(words)[1] > 0
        in_names = self._directory.in_whole_names([word.text for word in words], is_question)
        cues = self._questions if is_question else self._orders
        marks = marked(words, cues, in_names, self._directory.knows)
        named = [mark.roles["word"] for mark in marks if "word" in mark.roles]
        is_bare = not (is_question or any(mark.has(*CHANGING) for mark in marks))
        is_place = bool(named) and not self._directory.things_in(named)
        odd = [m for m in marks if self._sifter.is_strange(m) or m.has("and", "slip")]
        return len(odd) + 2 * is_bare + is_place

    def queries(self, words: list[Word]) -> list[Query]:
        """What the words ask, if they are taken for a question."""
        in_names = self._directory.in_whole_names([word.text for word in words], True)
        try:
            return queries_of(marked(words, self._questions, in_names, self._directory.knows))
        except UnclearError:
            return []

    def _reading(self, marks: list[Mark], in_names: frozenset[int] | None) -> Reading:
        roles = frozenset(roles_in(marks))
        more = sum({1 if m.roles["more"] == "up" else -1 for m in marks if "more" in m.roles})
        reading = Reading(roles=roles, opener=_opener(marks), more=more)
        try:
            if "cancel" in roles or _takes_back(marks):
                raise UnclearError("withdrawn")
            if in_names is None:
                return reading._replace(orders=_answer(marks))
            kept, topic = self._sifter.sifted(marks, in_names)
            orders = orders_of(kept)
            if kept != marks:
                orders = [order._replace(is_imperative=False) for order in orders]
        except UnclearError as error:
            return reading._replace(obstacle=str(error))
        if orders and topic.words and orders[0].mention.reference == "it":
            orders[0] = orders[0]._replace(mention=topic)  # "the lamp is too dim, turn it up"
        return reading._replace(orders=orders)


def _takes_back(marks: list[Mark]) -> bool:
    """ "Turn it on, cancel that", and "turn it on, stop"."""
    *before, last = [m for m in marks if _IDLE.isdisjoint(m.roles)] or [NO_MARK]
    is_stop = last.text == "stop" and marks[marks.index(last) - 1].has("pause")
    if not (is_stop or last.has("undo")):
        return False
    return "verb" in roles_in(before) or any(mark.is_word for mark in before[1:])


def _opener(marks: list[Mark]) -> str:
    first = next((m for m in marks if not m.has("filler", "pause", "article")), None)
    if first and first.has("fix"):
        return "fix"
    if any("same" in mark.roles or mark.text in _GOING_ON for mark in marks):
        return "and"
    return "" if not first else "and" if first.has("and") else "fix" * first.has("other")


def _answer(marks: list[Mark]) -> list[Order]:
    """Every word of an answer has to say which thing, so the learned reader has no part."""
    if any(mark.has("later") for mark in marks):
        raise UnclearError("not_now")
    if any(mark.has("not") or (mark.is_word and not is_nameable(mark)) for mark in marks):
        raise UnclearError("unread_words")
    if not any(mark.has("verb") for mark in marks):  # "the one on the left"; "the green one"
        marks = [as_word(m.words[0]) if m.has("colour") else m for m in marks if m.text != "on"]
    return orders_of(marks)
