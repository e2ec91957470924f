"""The acts that answer a question, or say what is about to be done."""

from collections.abc import Callable, Sequence
from functools import partial

from whichone.errors import InputError, show
from whichone.generate.acts import MAX_TEXT, Act
from whichone.ground.context import Context
from whichone.meaning.concepts import Concept
from whichone.refer import phrases
from whichone.refer.deeds import Deed, deeds_phrase
from whichone.refer.describer import Describer, Description
from whichone.refer.listings import MOST_LISTED, be, inventory, noun_for, shares, topic
from whichone.refer.names import OWNER, label_of
from whichone.refer.phrases import joined, number, place_phrase, unit_for
from whichone.refer.whereabouts import from_speaker, place_of
from whichone.words.inflection import countable, is_plural, is_uncountable, plural

__all__ = ["KINDS", "Deed", "answer", "confirmation"]

KINDS = ("where", "count", "exists", "contents", "which", "colour", "whether")
_MOST_PLACED = 12  # things whose places are worked out for one answer


def answer(
    kind: str,
    concept: Concept,
    ids: Sequence[str],
    unsure: Sequence[str],
    describer: Describer,
    holds: bool | None = None,
) -> list[Act]:
    """The reply to a question about `concept`, which is true of `ids` and may be of `unsure`.

    For "whether", `holds` is whether the claim is true of `ids`, or None if it is not known.
    """
    if kind not in KINDS:
        raise InputError(f"a question's kind is one of {', '.join(KINDS)}, not {show(kind)}")
    reply = _Reply(concept, ids, unsure, describer)
    if not reply.rows:
        return [reply.nothing(kind)]
    if kind == "whether":
        return [_act("unknown" if holds is None else "yes" if holds else "no")]
    return getattr(reply, kind)()


def confirmation(steps: Sequence[Deed], describer: Describer) -> list[Act]:
    """What is said on acting: "OK, I'll open the fridge and then pick up the apple."."""
    if not all(step.action == "identify" for step in steps):
        return [_act("deeds", deeds_phrase(steps, describer), "acknowledge")]
    ids = [id_ for step in steps for id_ in step.themes]
    name = describer.name(ids) if ids else ""
    return [_act("thing" if ids else "agreed", name, "acknowledge")]


class _Reply:
    def __init__(
        self, concept: Concept, ids: Sequence[str], unsure: Sequence[str], describer: Describer
    ) -> None:
        self._describer, self._context, self._concept = describer, describer.context, concept
        self.rows: list[int] = self._context.rows_of(dict.fromkeys(ids)).tolist()
        self._unsure = len(set(unsure) - set(ids))

    def nothing(self, kind: str) -> Act:
        concept, context = self._concept.replace(number=0), self._context
        if phrases.absent_landmark(concept, context):
            missing = phrases.missing_phrase(concept, context, _owners(context))
            return _act("missing", missing, "inform")
        noun = concept.noun or "thing"
        noun = noun if is_uncountable(noun) else plural(noun)
        if self._unsure and concept.noun:
            return _act("doubt_several" if is_plural(noun) else "doubt", self._amount(noun, "any"))
        if kind == "count" and concept.noun:
            return _there(self._amount(noun, "no"), is_plural(noun))
        missing = phrases.missing_phrase(concept, context, _owners(context))
        if self._unsure or kind == "exists":
            return _act("doubt" if self._unsure else "none", missing)
        return _act("missing", missing, "inform")

    def count(self) -> list[Act]:
        count, noun = len(self.rows), self._context.nouns.singular(self._concept.noun or "thing")
        groups = [_is_set(noun_for(self._context, [row])) for row in self.rows]
        # One thing that is labelled "books" is not one book.
        noun = f"set of {plural(noun)}" if all(groups) and self._concept.noun else countable(noun)
        is_least = self._unsure or (any(groups) and not noun.startswith("set of "))
        amount = "at least " * bool(is_least) + number(count)
        phrase = self._amount(plural(noun) if count > 1 else noun, amount)
        return [_there(phrase, count > 1), *self._doubts()]

    def exists(self) -> list[Act]:
        if self._concept.bound or len(self.rows) < self._concept.number:
            return self.count()
        if not self._concept.noun:
            return self.contents("yes_")
        count, label = len(self.rows), label_of(self._context, self.rows[0])
        place = place_phrase(self._concept.constraints)
        if not place and count <= _MOST_PLACED:
            places = {_place(self._context, row) for row in self.rows}
            place = places.pop() if len(places) == 1 else ""
        if is_uncountable(label) or is_plural(label):
            return [_there(f"some {place}", is_plural(label), "yes_")]
        amount = "at least " * bool(self._unsure and count > 1) + number(count)
        return [_there(f"{amount} {place}", count > 1, "yes_")]

    def contents(self, opening: str = "") -> list[Act]:
        things, is_several = inventory(self._context, self.rows)
        place = place_phrase(self._concept.constraints)
        return [_there(f"{things} {place}", is_several, opening), *self._doubts()]

    def which(self) -> list[Act]:
        ids = [self._context.ids[row] for row in self.rows]
        names = [self._told_apart(id_) for id_ in ids[:MOST_LISTED]]
        if len(ids) > 1 and sum(name.unique for name in names) < len(ids):
            return self.contents()
        return [_fact(joined("and", [name.text for name in names])), *self._doubts()]

    def where(self) -> list[Act]:
        placed = set(self.rows[:_MOST_PLACED])
        place = partial(_place, self._context)
        return self._each(lambda row: place(row) if row in placed else "", "no_place")

    def colour(self) -> list[Act]:
        self._concept = self._concept.replace(constraints=())
        return self._each(self._context.palette.names.__getitem__, "no_colour")

    def _each(self, fact: Callable[[int], str], unknown: str) -> list[Act]:
        context, rows = self._context, self.rows
        subject = topic(context, rows, self._concept)
        clause, told = shares(context, rows, fact, subject)
        if not told:
            is_several = len(rows) > 1 or is_plural(noun_for(context, rows))
            return [_act(unknown, f"{subject} {be(is_several)}")]
        is_cut = len(rows) > _MOST_PLACED or told < sum(bool(fact(row)) for row in rows)
        rest = [_act("rest" if is_cut else "more", number(len(rows) - told))]
        return [_fact(clause), *(rest if told < len(rows) else ())]

    def _told_apart(self, id_: str) -> Description:
        offered = self._describer.offer(id_, "", self._concept.constraints)
        return offered if offered.unique else self._describer.describe(id_)

    def _amount(self, noun: str, amount: str) -> str:
        context = self._context
        return phrases.amount_phrase(self._concept, noun, amount, context, _owners(context))

    def _doubts(self) -> list[Act]:
        return [_act("more", number(self._unsure))] if self._unsure else []


def _place(context: Context, row: int) -> str:
    place = place_of(context, row)
    return phrases.whereabouts_phrase(place) if place else from_speaker(context, row)


def _is_set(label: str) -> bool:
    return unit_for(label) != countable(label)


def _owners(context: Context) -> str:
    """A concept has "anna" as a mere word. The scene's names show that it is "Anna's"."""
    return " ".join({each[0] for t in context.things if t.name for each in OWNER.finditer(t.name)})


def _there(phrase: str, is_several: bool, opening: str = "") -> Act:
    return _act(f"{opening}there_{be(is_several)}", phrase.strip())


def _fact(clause: str) -> Act:
    return _act("fact", clause[0].upper() + clause[1:])


def _act(slot: str, value: str = "", type: str = "answer") -> Act:
    value = value if len(value) <= MAX_TEXT else value[:MAX_TEXT].rpartition(" ")[0] or value[0]
    return Act(type, slot, (value,) if value else ())
