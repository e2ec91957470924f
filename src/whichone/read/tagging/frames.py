"""From the network's labels to a turn's steps, each with the words of its parts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from math import exp
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from whichone.arrays import Floats
from whichone.meaning.utterances import Force
from whichone.read.lists import TABLES, WORDS
from whichone.read.tagging.labels import DEEDS, KINDS, PARTS, QUERIES
from whichone.read.tagging.tagger import Tagger
from whichone.words.numbers import respell
from whichone.words.spelling import FUNCTION_WORDS
from whichone.words.text import Word, digits

_PARTS = tuple(PARTS)
# A word that may describe, or may put the deed off, must not be lost for being a little doubtful.
_CAUTION = np.log([{"aside": 0.2, "condition": 5.0}.get(part, 1.0) for part in _PARTS])
_DESCRIBING = 1.0 * np.isin(_PARTS, ("theme", "goal", "source", "tool", "value"))
_IN_NAME = 6.0 * np.isin(_PARTS, ("theme", "goal", "source", "tool"))
_SLIGHT = FUNCTION_WORDS | WORDS.pauses
_CHANGE = 1.2
_OF_REQUESTS, _OF_QUESTIONS = slice(-len(QUERIES)), slice(-len(QUERIES), None)  # among DEEDS
_MOVING = ("take", "put", "bring")  # their roles tell these apart
_BEFOREHAND = {("but", "first"), ("but", "before"), ("before", "that")}
_BY_PLACE = attrgetter("span")


class StepFrame(NamedTuple):
    action: str
    parts: Mapping[str, list[Word]]
    sureness: float = 1.0
    afterthought: Sequence[Word] = ()  # later words that may rule things out, or correct its theme

    def words(self, *parts: str) -> list[Word]:
        found: list[Word] = []
        for part in parts:
            found += self.parts.get(part, ())
        return sorted(found, key=_BY_PLACE) if len(found) > 1 else found


class Frame:
    """What the network makes of a turn. A description needs only `chances`, so the rest waits.

    `verbs` are a user's own, each with its action. `in_names` start two words of a name.
    """

    def __init__(
        self,
        words: Sequence[Word],
        tagger: Tagger,
        verbs: Mapping[str, str],
        in_names: Sequence[int] = (),
    ) -> None:
        self._words, self._verbs, self._in_names = words, verbs, in_names
        self._said = said = [word.text for word in words]
        self._tags = tagger.tag(_with_known_verbs(said, verbs) if verbs else said)
        self._opens: list[int] = self._tags.opens.argmax(axis=1).tolist()
        self.chances = _chances(KINDS, self._tags.kind.tolist())

    @property
    def force(self) -> Force:
        return KINDS[max(self.chances, key=self.chances.__getitem__)]

    @cached_property
    def _parts(self) -> list[str]:
        """[word]"""
        said, logits = self._said, self._tags.parts
        if self._in_names:
            _keep_names_whole(logits, self._in_names, said)
        parts = [_PARTS[part] for part in _smoothed((logits + _CAUTION).tolist())]
        _mend_borders(_without_holes(parts, self._opens), said)
        if "verb" not in parts and not WORDS.correcting.isdisjoint(said):
            _restore_verb(parts, said, logits)
        return parts

    def _in(self, part: str) -> list[Word]:
        return [word for word, own in zip(self._words, self._parts, strict=True) if own == part]

    @cached_property
    def asides(self) -> list[Word]:
        return self._in("aside")

    @cached_property
    def condition(self) -> list[Word]:
        return [word for word in self._in("condition") if word.text not in WORDS.pauses]

    @cached_property
    def steps(self) -> list[StepFrame]:
        """What they would be if the turn were a request or a question."""
        deeds = self._tags.deeds.argmax(axis=1).tolist()
        groups = _steps(self._parts, self._opens, self._said, deeds)
        clarity = _clarity(self._tags.parts, self._said)
        steps = [self._step(group, clarity) for group in groups]
        _share_themes(steps, self._words)
        if steps and self.asides and (rest := _afterthought(self.asides, steps[-1])):
            steps[-1] = steps[-1]._replace(afterthought=rest)
        return steps

    @property
    def order(self) -> list[int]:
        """The places of the steps, as they are to be done: "..., but first shut the door"."""
        said = [word for word in self.asides if word.text not in WORDS.pauses]
        found = (one for one, two in pairwise(said) if (one.text, two.text) in _BEFOREHAND)
        turn = next(found, None)
        starts = (step.words(*step.parts)[:1] for step in self.steps)
        at = sum(word.span < turn.span for start in starts for word in start) if turn else 0
        return [*range(at, len(self.steps)), *range(at)]

    def _step(self, group: list[int], clarity: float) -> StepFrame:
        own, verbs, kind = defaultdict(list), self._verbs, self.chances
        is_question = kind["question"] + kind["enquiry"] > kind["request"] + kind["elsewhere"]
        action, sureness = _action(self._tags.deeds.take(group, axis=0), is_question)
        for at in group:
            own[self._parts[at]].append(self._words[at])
        if users := next((verbs[word.text] for word in own["verb"] if word.text in verbs), ""):
            action, sureness = users, 1.0
        elif action in _MOVING and any(word.text in WORDS.pouring for word in own["verb"]):
            action = "other"
        if part := TABLES["in_place_of_goals"].get(action):
            goal = own.pop("goal", [])
            own[part] += goal * (not goal or goal[-1].text not in WORDS.recipients)
        if action == "find":
            own["theme"] += own.pop("tool", [])
        return StepFrame(action, dict(own), sureness * clarity)


def _clarity(logits: Floats, said: list[str]) -> float:
    """How sure it is, of the most doubtful word, whether that helps to say what is meant."""
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    describing = zip(said, (odds @ _DESCRIBING / odds.sum(axis=1)).tolist(), strict=True)
    return min([max(own, 1 - own) for word, own in describing if word not in _SLIGHT], default=1.0)


def _keep_names_whole(logits: Floats, starts: Sequence[int], said: list[str]) -> None:
    """One may be passed over whole, unless a correction leans on it: "fan 1, I mean 2"."""
    is_in_role = _IN_NAME.take(logits.argmax(axis=1)).tolist()
    for at in starts:
        if any(is_in_role[at : at + 2]) or not WORDS.correcting.isdisjoint(said):
            logits[at : at + 2] += _IN_NAME


def _share_themes(steps: list[StepFrame], words: Sequence[Word]) -> None:
    for at in reversed(range(len(steps) - 1)):  # "close and pick up the laptop"
        (step, following), end = steps[at : at + 2], steps[at].words("verb")[-1:]
        is_joined = end and words[words.index(end[0]) + 1].text == "and" and step.action != "go"
        if is_joined and not step.words("theme", "goal", "value"):
            steps[at] = step._replace(parts={**step.parts, "theme": following.words("theme")})


def _mend_borders(parts: list[str], said: list[str]) -> None:
    """A number is no verb, and no part begins inside "twenty two", "blind W" or "on the plate"."""
    for at in range(1, len(parts)):
        is_joined = said[at - 1].endswith("ty") and len(respell(said[at - 1 : at + 1])) == 1
        is_joined |= parts[at - 1 :] == ["theme", "aside"] and _is_letter(said[at])
        if is_joined or (parts[at] == "verb" and digits(said[at]).isdecimal()):
            parts[at] = parts[at - 1]
        is_split = at > 2 and parts[at - 3 : at + 1] == ["theme", "theme", "theme", "goal"]
        if is_split and said[at - 2] in WORDS.goal_openers and said[at - 1] in WORDS.articles:
            parts[at - 2 : at] = ["goal"] * 2


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


def _restore_verb(parts: list[str], said: list[str], logits: Floats) -> None:
    """In "bring the broom, no, the mop", the verb is not taken back with the broom."""
    others = np.where(np.array(_PARTS) == "aside", -np.inf, logits).argmax(axis=1)
    for at, word in enumerate(said):
        if word in WORDS.correcting | WORDS.articles or parts[at] != "aside":
            return
        if _PARTS[others[at]] == "verb" and word not in WORDS.padding:
            parts[at] = "verb"


def _without_holes(parts: list[str], opens: list[int]) -> list[str]:
    """Words in the midst of a description are the grammar's to judge: "all but the one here"."""
    said = [at for at, part in enumerate(parts) if part != "aside"]
    for start, end in pairwise(said):
        if parts[start] == parts[end] != "verb" and not opens[end]:
            parts[start:end] = [parts[start]] * (end - start)
    return parts


def _afterthought(asides: list[Word], step: StepFrame) -> list[Word]:
    """ "...but don't touch the kitchen" is an aside, unless the theme takes in the kitchen."""
    end = step.words(*step.parts)[-1:]
    later = [word for word in asides if not end or word.span > end[0].span]
    texts = [word.text for word in later]
    for at, (text, following) in enumerate(pairwise(texts)):
        is_first = WORDS.before_prohibitions.issuperset(texts[:at])
        is_correction = text in WORDS.correcting and following in WORDS.articles | WORDS.pauses
        if is_correction or (is_first and text in ("not", "never")):
            return later[at:]
        if is_first and text in WORDS.sparing:
            return [Word("not", later[at].span), later[at].replace(text="touch"), *later[at + 1 :]]
    return []


def _steps(
    parts: list[str], opens: list[int], said: list[str], deeds: list[int]
) -> list[list[int]]:
    """The words of each. Where the network's openings make no sense, the parts overrule them."""
    groups: list[list[int]] = []
    for at, part in enumerate(parts):
        if part in ("aside", "condition") or (opens[at] and said[at] in WORDS.pauses):
            continue
        if not groups:
            groups.append([at])
            continue
        last = groups[-1]
        had, between = {parts[each] for each in last}, said[last[-1] + 1 : at]
        is_alike = deeds[at] == deeds[last[-1]]
        is_gapped = part == "theme" and {"theme", "goal"} <= had
        is_fronted = had == {"theme"} and said[last[0]] in WORDS.goal_openers
        is_unfinished = is_alike and (is_fronted or had.isdisjoint(("theme", "goal", "value")))
        is_run_on = last[-1] == at - 1 and part == parts[at - 1] == "theme"
        is_run_on |= part == "source" and is_alike and "verb" not in parts[at:]
        if not (is_gapped and "and" in between) and (not opens[at] or is_unfinished or is_run_on):
            last.append(at)
        elif is_alike and not WORDS.correcting.isdisjoint(between):
            # "Get the book, sorry, get the box"; or just "...sorry, the box".
            groups[-1] = [each for each in last if part not in ("verb", parts[each])] + [at]
        else:
            groups.append([at])
    return groups


def _smoothed(logits: list[list[float]]) -> list[int]:
    """[word]: the likeliest parts, by Viterbi's search, where each change of part has a cost."""
    totals, floors = [logits[0]], []
    for row in logits[1:]:
        floors.append(floor := max(totals[-1]) - _CHANGE)
        pairs = zip(row, totals[-1], strict=True)
        totals.append([own + (last if last > floor else floor) for own, last in pairs])
    parts = [totals[-1].index(max(totals[-1]))]
    for row, floor in zip(totals[-2::-1], reversed(floors), strict=True):
        parts.append(parts[-1] if row[parts[-1]] >= floor else row.index(max(row)))
    return parts[::-1]


def _action(logits: Floats, is_question: bool) -> tuple[str, float]:
    """From those of a step's words, [word, deed]."""
    among = _OF_QUESTIONS if is_question else _OF_REQUESTS
    chances = _chances(DEEDS[among], (logits.sum(axis=0)[among] / len(logits)).tolist())
    best = max(chances, key=chances.__getitem__)
    return best, sum(map(chances.__getitem__, _MOVING)) if best in _MOVING else chances[best]


def _chances(labels: Iterable[str], logits: list[float]) -> dict[str, float]:
    most = max(logits)
    total = sum(odds := [exp(each - most) for each in logits])
    return {label: each / total for label, each in zip(labels, odds, strict=True)}


def _with_known_verbs(said: list[str], verbs: Mapping[str, str]) -> list[str]:
    """The network reads a verb that it knows in place of each. After an article, it is no verb."""
    known = TABLES["stand_ins"]
    return [
        known.get(verbs[word], known["other"])
        if word in verbs and last not in WORDS.articles
        else word
        for last, word in zip(["", *said], said, strict=False)
    ]
