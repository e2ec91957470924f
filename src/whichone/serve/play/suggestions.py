"""Things to say next. Each is tried on the scene as it is now, and offered only if it works."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from whichone.dialogue.conversation import Conversation
from whichone.dialogue.interpretation import Interpretation
from whichone.dialogue.resolver import Resolver
from whichone.dialogue.state import Question, State
from whichone.ground import WORDS
from whichone.meaning.concepts import Concept
from whichone.refer.describer import Describer
from whichone.refer.names import label_of
from whichone.refer.phrases import ORDINALS, worded
from whichone.scene import Scene, Thing
from whichone.scene.vocabulary import UNIDENTIFIED
from whichone.words.inflection import countable, plural

_MOST_TRIED = 4  # for each kind of suggestion
_MOST_ANSWERS = 4
_MOST_LOOSE = 40
_FEWEST = 3  # examples, short of which plain descriptions are added
_BUILT_IN = ("furniture", "light", "fan", "counter", "drawer", "toilet", "bathtub", "switch")
_PORTABLE = 0.55  # metres
_TURNED = {"as you face": "as I face", "your": "my", "you": "me", "my": "your", "me": "you"}
_PRONOUN = re.compile(rf"\b({'|'.join(_TURNED)})\b")


class Suggestions:
    """For a conversation that has reached `state`. `clicked` is the id of a thing, if any."""

    def __init__(self, resolver: Resolver, scene: Scene, state: State, clicked: str | None) -> None:
        self._clicked = clicked
        self._resolver, self._scene, self._state = resolver, scene, state
        self._describer = Describer(resolver, scene)
        self._context = self._describer.context

    def texts(self) -> list[str]:
        about = self._clicked
        if question := self._state.question:
            answers = dict.fromkeys(["that one"] * bool(about) + [*self._answers(question)])
            helpful = islice(filter(self._helps, answers), _MOST_ANSWERS)
            return [*helpful, "never mind"]
        kinds = self._about(about) if about else self._examples()
        found = [*filter(None, (self._first(decision, texts) for decision, texts in kinds))]
        if len(found) < _FEWEST and not about:
            plain = (self._called(kin[0]) for kin in self._kinds[:_MOST_TRIED])
            found += islice(
                (text for text in plain if self._shows(text, "act")), _FEWEST - len(found)
            )
        return [*dict.fromkeys(found)]

    def _examples(self) -> Iterator[tuple[str, Iterable[str]]]:
        """Ways to show each ability, after the decision that they should lead to."""
        loose, surfaces = self._loose, self._of_kind(*WORDS["surfaces"])
        switched = self._of_kind("light", "fan")
        twins = [self._noun(kin[0]) for kin in self._kinds if kin[1:]]
        yield (
            "act",
            (text for id_ in loose for text in islice(self._moves(id_, self._called(id_)), 2)),
        )
        yield "ask", (f"turn on the {noun}" for noun in self._vaguely(switched))
        yield "ask", (f"bring me the {noun}" for noun in self._vaguely(loose))
        if not (loose or switched):
            yield "ask", (f"the {noun}" for noun in twins)
        areas = dict.fromkeys(self._scene[id_].area for id_ in reversed(switched))
        yield "act", (f"turn on the lights in the {area.lower()}" for area in areas if area)
        stops = (
            i for i in self._of_kind("appliance", "furniture")[::-1] if self._scene[i].position
        )
        yield "act", (f"go to {self._called(id_)}" for id_ in stops)
        yield "answer", (f"what is on {self._called(id_)}?" for id_ in surfaces)
        yield "answer", (f"how many {plural(countable(noun))} are there?" for noun in twins)

    def _moves(self, id_: str, name: str) -> Iterator[str]:
        """Requests that take a thing somewhere else."""
        thing = self._scene[id_]
        if thing.position or thing.box:
            relation, marks = "next to", [*self._of_kind("device"), *reversed(self._loose)]
        else:
            relation, marks = "on", self._of_kind(*WORDS["surfaces"])[::-1]
        near = {other for _, other in thing.related()} | set(self._state.there)
        for mark in marks:
            if mark not in near and self._noun(mark) != self._noun(id_):
                yield f"put {name} {relation} {self._called(mark)}"

    def _about(self, id_: str) -> Iterator[tuple[str, Iterable[str]]]:
        """A thing with a place is pointed at, and any other is named."""
        thing = self._scene[id_]
        names = ["that", f"that {self._noun(id_)}"] * bool(thing.position or thing.box)
        names.append(self._called(id_))
        if id_ in self._of_kind("light", "fan", "appliance", "heater"):
            way = "off" if "on" in thing.attributes else "on"
            yield "act", (f"turn {name} {way}" for name in names)
        if _is_portable(thing):
            yield "act", (text for name in names for text in islice(self._moves(id_, name), 1))
            yield "act", (f"bring me {name}" for name in names)
        else:
            yield "act", (f"go to {name}" for name in names)
            yield "act", (f"put {self._called(i)} on {names[0]}" for i in self._loose)
        yield "answer", (f"where is {name}?" for name in names)

    def _answers(self, question: Question) -> Iterator[str]:
        act = question.acts[-1] if question.acts else None
        slot, likely = act.slot if act else "", [i for i in self._state.belief if i in self._scene]
        things = [self._scene[id_] for id_ in likely[: _MOST_ANSWERS**2]]
        if question.offered or question.kind == "confirm":
            yield from ("yes", "no")
        elif act and slot == "choice":
            yield from map(_turned_round, act.values)
        elif slot == "colour":
            colours = (self._context.palette.names[self._context.rows[each.id]] for each in things)
            yield from filter(None, colours)
        elif slot == "area":
            yield from (f"in the {each.area.lower()}" for each in things if each.area)
        elif question.row:
            yield from (f"the {ordinal}" for ordinal in ORDINALS[: len(question.row)])
        elif slot == "goal":
            places = self._of_kind(*WORDS["surfaces"]) or self._furnishings
            yield from (f"on {self._called(id_)}" for id_ in places[:_MOST_ANSWERS])
        else:
            ids = likely or self._loose * (slot != "route") or self._furnishings
            yield from map(self._called, ids[:_MOST_ANSWERS])

    def _hear(self, text: str) -> tuple[Interpretation, State]:
        talk = Conversation(
            self._scene, resolver=self._resolver, state=self._state, stable_ids=True
        )
        return talk.hear(text), talk.state

    def _helps(self, answer: str) -> bool:
        result, state = self._hear(answer)
        is_new = state.question != self._state.question
        return answer == "no" or (result.decision != "none" and is_new)

    def _first(self, decision: str, texts: Iterable[str]) -> str | None:
        return next((t for t in islice(texts, _MOST_TRIED) if self._shows(t, decision)), None)

    def _shows(self, text: str, decision: str) -> bool:
        """Whether it leads to that decision, with something to see."""
        result, _ = self._hear(text)
        goals = [step.goal for step in result.steps if step.goal and step.goal.ids]
        has_room = all(goal.point or not self._scene[goal.ids[0]].position for goal in goals)
        involved = {None, *result.chosen, *result.answer, *(goal.ids[0] for goal in goals)}
        is_empty = decision == "answer" and not result.answer
        return (
            result.decision == decision and has_room and not is_empty and self._clicked in involved
        )

    def _called(self, id_: str) -> str:
        text, is_unique, *_ = self._describer.describe(id_)
        return (
            _turned_round(text) if is_unique else worded(Concept(self._noun(id_), quantity="any"))
        )

    def _noun(self, id_: str) -> str:
        return label_of(self._context, self._context.rows[id_])

    def _vaguely(self, ids: Iterable[str]) -> Iterator[str]:
        """Words that several of the things may share, narrowest first."""
        looks = [(self._context.palette.names[self._context.rows[i]], self._noun(i)) for i in ids]
        yield from {f"{c} {noun}": 0 for c, noun in looks if c and looks.count((c, noun)) == 2}
        yield from dict.fromkeys(noun for _, noun in looks)

    def _of_kind(self, *kinds: str) -> list[str]:
        is_one = self._context.layout.of_kind(*kinds)
        return [id_ for id_ in self._furnishings if is_one[self._context.rows[id_]]]

    @cached_property
    def _furnishings(self) -> list[str]:
        return [id_ for id_ in self._describer.furnishings() if self._noun(id_) != UNIDENTIFIED]

    @cached_property
    def _kinds(self) -> list[list[str]]:
        """The things of each kind, commonest first."""
        kinds: dict[str, list[str]] = {}
        for id_ in self._furnishings:
            kinds.setdefault(self._noun(id_), []).append(id_)
        return sorted(kinds.values(), key=len, reverse=True)

    @cached_property
    def _loose(self) -> list[str]:
        """Some of what could be carried, with the last to be acted on at the end."""
        fixed = {*self._of_kind(*_BUILT_IN, *WORDS["fixed"])}
        fixed |= {id_ for id_ in self._of_kind("appliance") if not self._scene[id_].relations}
        ids = [
            i for kin in self._kinds for i in kin if i not in fixed and _is_portable(self._scene[i])
        ]
        del ids[_MOST_LOOSE:]
        return sorted(ids, key=lambda id_: (id_ in self._state.acted, not self._scene[id_].name))


def _is_portable(thing: Thing) -> bool:
    if thing.size:
        return max(thing.size) < _PORTABLE
    return bool(thing.box or thing.position or {"on", "in"} & set(thing.relations))


def _turned_round(text: str) -> str:
    """The machine's words, as the speaker would say them."""
    return _PRONOUN.sub(lambda found: _TURNED[found[0]], text)
