"""Learns a wording for each set of acts: the most typical that says just what they do."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from heapq import nlargest
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from whichone.generate.acts import Act
from whichone.generate.english import AUXILIARIES, force_of
from whichone.generate.entries import Entry
from whichone.generate.house_style import GAP, can_be_reworded, stages
from whichone.generate.paraphrase import Stems, added_words, is_paraphrase, topic_of, words_of
from whichone.generate.patterns import pattern_of
from whichone.generate.phrasebook import Phrasebook
from whichone.generate.planner import Planner
from whichone.generate.template import changes_its_neighbours
from whichone.generate.verbs import KNOWN_VERBS
from whichone.generate.wordings import Wording, Wordings, gap_names
from whichone.learn.wording.closeness import Writers
from whichone.learn.wording.transcripts import Written, without_values

FEWEST_TURNS = 3
COST = 0.41  # of an n-gram; at this, turns are about as long as people's
_MOST_SENTENCES, _MOST_STAGES = 5, 3  # in a turn that is cut into parts
_SENTENCE_END = re.compile(r"(?<=[.?!]) (?=[A-Z{])")
_VERBS = {*AUXILIARIES, *KNOWN_VERBS}
_PARENTS = 40
_JOINT = re.compile(r"\w+ \{\d+\}|[.?!](?= [A-Z])")
_IS_WHOLE = re.compile(r"[A-Z{].*[.?!]")
_SLIPS = (
    r" [.,?!]|[.,?!]{2}|[.?!] [a-z]|[,.?!][A-Za-z{]|\} ?\{|\bi\b",  # spaces and capitals
    r"(^|[.?!] )(How|What|Which|Where|When|Who|Would|Do|Is|Are|Can|Could|Shall|Should) [^.?]*\.",
    r"(^|[.?!] )\{\d+\} is [^.?,]*\?",  # a statement with a question mark
    r"\b(?P<word>\w{6,})\b((?! and )[^.,?!:])*\b(?i:(?P=word))\b",  # one word twice in a clause
    r"([Tt]here is [^.?]*|[Tt]he [\w ]+ is )\{\d+\},? and (costs|has)\b",  # the wrong subject
    r"(^|[.?!] )(Yes|No) (it|they|there|you)\b",  # no comma
    r"[Tt]here is \{\d+\} is\b",  # two clauses run together
    r"\}, (it|they|the [\w ]+) (is|are|has|have)\b",  # a comma for a full stop
)
_SLIP = re.compile("|".join(_SLIPS))


@dataclass
class _Lesson:
    """What people wrote for one set of acts."""

    phrasebook: Phrasebook
    entries: list[Entry]
    example: list[Act]
    texts: list[str] = field(default_factory=list)
    # Those whose words would suit any values.
    models: set[str] = field(default_factory=set)

    @property
    def sentences(self) -> dict[str, str]:
        return {str(entry.key): entry.texts[0] for entry in self.entries}


class Refusal(NamedTuple):
    """Acts whose most typical text could not be kept, nor any other that beats the planner."""

    turns: int
    acts: str
    reason: str


def learn_wordings(
    turns: Iterable[Written], known: Iterable[Wording] = ()
) -> tuple[Wordings, list[Refusal]]:
    """The known wordings, and new ones for other acts.

    Smaller sets come first, so that a whole turn gets a wording only if it beats its parts.
    """
    reader = _Reader()
    for turn in turns:
        reader.read(turn)
    wordings, refusals = Wordings(known), []
    settled = {frozenset(wording.sentences.items()) for wording in wordings}
    lessons = filter(_can_be_learned, reader.lessons.values())
    for lesson in sorted(lessons, key=lambda each: (len(each.entries), -len(each.texts))):
        if frozenset(lesson.sentences.items()) in settled:
            continue
        found = _best(lesson, reader.topic(lesson.phrasebook), reader.triples, wordings)
        if isinstance(found, Wording):
            wordings.add(found)
        elif found:
            refusals.append(found)
    return wordings, sorted(refusals, reverse=True)


def _can_be_learned(lesson: _Lesson) -> bool:
    """Of several questions, words do not show which is which, so each is learned alone."""
    questions = sum(force_of(entry.key.type) == "request" for entry in lesson.entries)
    return len(lesson.texts) >= FEWEST_TURNS and questions < 2


def _spliced(texts: Sequence[str]) -> Iterator[str]:
    """One writer's start with another's end, where both have said the same values and last word."""
    joints: dict[object, list[tuple[str, str]]] = defaultdict(list)
    for text in texts:
        for joint in _JOINT.finditer(text):
            start, end = text[: joint.end()], text[joint.end() :]
            joints[frozenset(GAP.findall(start)), joint[0]].append((start, end))
    for halves in joints.values():
        yield from (start + end for (start, _), (_, end) in permutations(halves, 2))


def _triples(text: str) -> set[tuple[str, ...]]:
    sentences = _SENTENCE_END.split(GAP.sub("{}", text))
    words = [["", *words_of(sentence), ""] for sentence in sentences]
    return {tuple(each[at : at + 3]) for each in words for at in range(len(each) - 2)}


def _is_fluent(text: str, triples: Counter[tuple[str, ...]]) -> bool:
    if not _IS_WHOLE.fullmatch(text) or _SLIP.search(text):
        return False
    told = (each for each in _SENTENCE_END.split(text) if "{" in each and each[-1] != "?")
    if any(_VERBS.isdisjoint(words_of(sentence)) for sentence in told):
        return False
    # Three words that hardly anyone else puts together are a slip too.
    return all(triples[each] >= FEWEST_TURNS for each in _triples(text))


def _best(
    lesson: _Lesson, topic: Stems, triples: Counter[tuple[str, ...]], known: Wordings
) -> Wording | Refusal | None:
    writers = Writers(lesson.texts)
    values = [
        v for a, e in zip(lesson.example, lesson.entries, strict=True) for v in a.values if e.gaps
    ]
    planned = Planner(lesson.phrasebook, wordings=known).say(lesson.example)
    planned = without_values(planned, values) or planned
    bar = writers.gain(planned, COST, is_theirs=planned in lesson.models)
    gains = {text: writers.gain(text, COST, is_theirs=True) for text in sorted(lesson.models)}
    parents = nlargest(_PARENTS, gains, key=gains.__getitem__)
    gains |= {text: writers.gain(text, COST, is_theirs=True) for text in _spliced(parents)}
    better = sorted((text for text in gains if gains[text] > bar), key=lambda each: -gains[each])
    names = [f"{{{name}}}" for name in gap_names(lesson.sentences)]
    for text in better:
        if _is_fluent(text, triples) and is_paraphrase(text, lesson.entries, topic):
            needs = " ".join(sorted(added_words(text, lesson.entries)))
            return Wording(lesson.sentences, text.format(*names), needs, len(lesson.texts))
    if not better:
        return None
    if added := sorted(added_words(better[0], lesson.entries) - topic):
        fault = f"has words that the acts do not: {', '.join(added)}"
    elif is_paraphrase(better[0], lesson.entries, topic):
        fault = "may have a slip, or has words that few others put together"
    else:
        fault = "leaves out or changes part of an act"
    reason = f'"{better[0].format(*names)}" {fault}'
    return Refusal(len(lesson.texts), " ".join(lesson.sentences), reason)


class _Reader:
    """Sorts turns, and the parts that can be cut from them, by their acts."""

    def __init__(self) -> None:
        self.lessons: dict[tuple[tuple[Act, str], ...], _Lesson] = {}
        self.triples: Counter[tuple[str, ...]] = Counter()  # how many turns have each
        self.topic = cache(topic_of)
        self._stages = cache(lambda pattern: stages(pattern) if can_be_reworded(pattern) else [])

    def read(self, turn: Written) -> None:
        acts = sorted(turn.acts, key=lambda act: act.name)
        pattern, _ = pattern_of(acts, turn.phrasebook) if acts else ((), [])
        parts = self._stages(pattern) if len(pattern) == len(acts) > 0 else []
        if not parts or not (gapped := self._add(turn.phrasebook, acts, turn.text)):
            return
        self.triples.update(_triples(gapped))
        if 1 < len(parts) <= _MOST_STAGES:
            groups = [
                [a for a, p in zip(acts, pattern, strict=True) if p in part] for part in parts
            ]
            for own, text in self._cut(turn, groups):
                self._add(turn.phrasebook, own, text)

    def _add(self, phrasebook: Phrasebook, acts: list[Act], text: str) -> str | None:
        entries = list(map(phrasebook.entry, acts))
        gapped = _gapped(text, acts, entries)
        if gapped is None:
            return None
        # Phrasebooks that share their sentences share a lesson.
        key = tuple((entry.key, entry.texts[0]) for entry in entries)
        lesson = self.lessons.setdefault(key, _Lesson(phrasebook, entries, acts))
        lesson.texts.append(gapped)
        if not any(changes_its_neighbours(value) for act in acts for value in act.values):
            lesson.models.add(gapped)
            lesson.example = acts
        return gapped

    def _cut(self, turn: Written, groups: list[list[Act]]) -> Iterable[tuple[list[Act], str]]:
        """Each stage with its sentences, if they fall apart so that each says just its own."""
        sentences = _SENTENCE_END.split(turn.text)
        if len(sentences) > _MOST_SENTENCES:
            return ()
        for texts in _cuts(sentences, len(groups)):
            for order in permutations(groups):
                pieces = list(zip(order, texts, strict=True))
                if all(self._says(turn.phrasebook, *piece) for piece in pieces):
                    return pieces
        return ()

    def _says(self, phrasebook: Phrasebook, acts: list[Act], text: str) -> bool:
        entries = list(map(phrasebook.entry, acts))
        gapped = _gapped(text, acts, entries)
        return gapped is not None and is_paraphrase(gapped, entries, self.topic(phrasebook))


def _gapped(text: str, acts: Sequence[Act], entries: Sequence[Entry]) -> str | None:
    values = [v for act, entry in zip(acts, entries, strict=True) if entry.gaps for v in act.values]
    return without_values(text, values)


def _cuts(sentences: list[str], count: int) -> Iterator[list[str]]:
    for places in combinations(range(1, len(sentences)), count - 1):
        yield [" ".join(sentences[a:b]) for a, b in pairwise([0, *places, len(sentences)])]
