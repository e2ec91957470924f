"""Learns a wording for each set of acts: the most typical that says just what they do."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, pairwise, permutations

from whichone.generate.acts import Act
from whichone.generate.entries import Entry
from whichone.generate.house_style import GAP, can_be_reworded, stages
from whichone.generate.paraphrase import Stems, added_words, is_paraphrase, topic_of, words_of
from whichone.generate.patterns import Pattern, pattern_of
from whichone.generate.phrasebook import Phrasebook
from whichone.generate.planner import Planner
from whichone.generate.template import changes_its_neighbours
from whichone.generate.wordings import Wording, Wordings, gap_names
from whichone.learn.wording.closeness import Writers
from whichone.learn.wording.transcripts import Written, without_values

FEWEST_TURNS = 3
COST = 0.42  # of an n-gram; at this, wordings are as long as people's turns
_MOST_SENTENCES, _MOST_STAGES = 5, 3  # in a turn that is cut into parts
_SENTENCE_END = re.compile(r"(?<=[.?!]) (?=[A-Z{])")
_IS_TIDY = re.compile(r"(?!.*( [.,?!]|[.,?!]{2}|[.?!] [a-z]|[,.?!][A-Za-z{]|\} ?\{|\bi\b))[A-Z{].*[.?!]")


@dataclass
class _Lesson:
    """What people wrote for one set of acts."""

    phrasebook: Phrasebook
    entries: list[Entry]
    example: list[Act]
    texts: list[str] = field(default_factory=list)
    # Those whose words would suit any values.
    models: set[str] = field(default_factory=set)


def learn_wordings(turns: Iterable[Written]) -> Wordings:
    """Smaller sets come first, so that a whole turn gets a wording only if it beats its parts."""
    reader = _Reader()
    for turn in turns:
        reader.read(turn)
    lessons = [each for each in reader.lessons.values() if len(each.texts) >= FEWEST_TURNS]
    pairs = Counter(p for each in reader.lessons.values() for t in each.texts for p in _pairs(t))
    wordings = Wordings()
    for lesson in sorted(lessons, key=lambda each: (len(each.entries), -len(each.texts))):
        if wording := _best(lesson, reader.topic(lesson.phrasebook), pairs, wordings):
            wordings.add(wording)
    return wordings


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(words_of(GAP.sub("{}", text))))


def _best(
    lesson: _Lesson, topic: Stems, pairs: Counter[tuple[str, str]], known: Wordings
) -> Wording | None:
    writers = Writers(lesson.texts)
    values = [v for a, e in zip(lesson.example, lesson.entries, strict=True) for v in a.values if e.gaps]
    planned = Planner(lesson.phrasebook, wordings=known).say(lesson.example)
    bar = writers.gain(without_values(planned, values) or planned, COST)
    gains = {text: writers.gain(text, COST, is_theirs=True) for text in sorted(lesson.models)}
    for text in sorted(gains, key=lambda each: -gains[each]):
        if gains[text] <= bar:
            break
        # Two words that no one else puts together are a slip.
        is_fluent = _IS_TIDY.fullmatch(text) and all(pairs[pair] > 1 for pair in _pairs(text))
        if is_fluent and is_paraphrase(text, lesson.entries, topic):
            sentences = {str(entry.key): entry.texts[0] for entry in lesson.entries}
            say = text.format(*(f"{{{name}}}" for name in gap_names(sentences)))
            needs = " ".join(sorted(added_words(text, lesson.entries)))
            return Wording(sentences, say, needs, len(lesson.texts))
    return None


class _Reader:
    """Sorts turns, and the parts that can be cut from them, by their acts."""

    def __init__(self) -> None:
        self.lessons: dict[tuple[Entry, ...], _Lesson] = {}
        self.topic = cache(topic_of)
        self._stages = cache(lambda pattern: stages(pattern) if can_be_reworded(pattern) else [])

    def read(self, turn: Written) -> None:
        acts = sorted(turn.acts, key=lambda act: act.name)
        pattern, _ = pattern_of(acts, turn.phrasebook) if acts else ((), [])
        parts = self._stages(pattern) if len(pattern) == len(acts) > 0 else []
        if not parts or not self._add(turn.phrasebook, acts, turn.text):
            return
        if 1 < len(parts) <= _MOST_STAGES:
            groups = [[a for a, p in zip(acts, pattern, strict=True) if p in part] for part in parts]
            for own, text in self._cut(turn, groups):
                self._add(turn.phrasebook, own, text)

    def _add(self, phrasebook: Phrasebook, acts: list[Act], text: str) -> bool:
        entries = list(map(phrasebook.entry, acts))
        gapped = _gapped(text, acts, entries)
        if gapped is None:
            return False
        lesson = self.lessons.setdefault(tuple(entries), _Lesson(phrasebook, entries, acts))
        lesson.texts.append(gapped)
        if not any(changes_its_neighbours(value) for act in acts for value in act.values):
            lesson.models.add(gapped)
            lesson.example = acts
        return True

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
