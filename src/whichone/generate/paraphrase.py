"""Whether some words say what a set of acts does, and nothing else."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count, islice, pairwise

from whichone.files import bundled
from whichone.generate import realizer
from whichone.generate.clauses import analyse
from whichone.generate.english import KINDS, LISTS, force_of
from whichone.generate.entries import Entry
from whichone.generate.tokens import name_words
from whichone.generate.verbs import KNOWN_VERBS
from whichone.words.inflection import singular

Stems = frozenset[str]

_DATA = bundled(__file__, "paraphrase.toml")
_WORD = re.compile(r"\{\d*\}|\w[\w-]*?(?=n't)|n't|'\w+|\w[\w-]*|[?%$\u00a3\u20ac]")
_SENTENCE_END = re.compile(r"(?<=[.?!;]) ")
_OUTCOMES = frozenset(_DATA["outcomes"].split())
_BEGUN, _FINISHED = (frozenset(_DATA[name].split()) for name in ("begun", "finished"))
_DENIALS = LISTS["denials"] | {"n't", *_DATA["failures"].split()}
_OPPOSITES = {(a, b) for pair in _DATA["opposites"] for a, b in (pair, pair[::-1])}
_QUESTION_WORDS = {"what", "where", "when", "who", "how"}
_ANSWER = re.compile(r"\b(Yes|No),")
_HEDGES = LISTS["modals"] - {"will", "would"}
_ASKING = ("request", "invite", "follow-up")
_FORMULAS = ("greet", "follow-up", "close")  # their type says all that they mean
_TOPIC_KEYS = 3  # a word of this many slots' sentences is what the phrasebook is about
_CACHED = 4096


def words_of(text: str) -> list[str]:
    """Gaps are written `{0}`, `{1}` and so on."""
    return _WORD.findall(text.lower().replace("\u2019", "'"))


@lru_cache(_CACHED)
def _stem(word: str) -> str:
    return KNOWN_VERBS[word][0] if word in KNOWN_VERBS else singular(word)


def _stems(words: Iterable[str]) -> Stems:
    return frozenset(_stem(word) for word in words if word[0] not in "{?")


_PLAIN = _stems(words_of(_DATA["plain"]))
_BY_FORCE = {force: _stems(words_of(words)) for force, words in _DATA["forces"].items()}
_KEPT = _stems([*_DATA["kept"].split(), *LISTS["closing"]]) - {"out"}
_REPORTING = _BY_FORCE["report"] | _stems(_DENIALS)
_FAMILIES = [_stems(family.split()) for family in _DATA["families"]]


def _with_families(stems: Stems) -> Stems:
    return stems.union(*(family for family in _FAMILIES if family & stems))


@lru_cache(_CACHED)
def _own(entry: Entry) -> Stems:
    return _stems([*name_words(entry.key.slot), *words_of(" ".join(entry.texts))])


def topic_of(entries: Iterable[Entry]) -> Stems:
    """The words that a phrasebook uses throughout, such as "flight"."""
    by_slot = {(entry.key.slot, stem) for entry in entries for stem in _own(entry)}
    counts = Counter(stem for _, stem in by_slot)
    return _with_families(frozenset(s for s, n in counts.items() if n >= _TOPIC_KEYS) - _PLAIN)


def added_words(text: str, entries: Sequence[Entry]) -> Stems:
    """The words that neither the acts nor plain talk account for."""
    return _stems(words_of(text)) - _licensed(tuple(entries))


@lru_cache(_CACHED)
def _licensed(entries: tuple[Entry, ...]) -> Stems:
    forces = (_BY_FORCE.get(force_of(entry.key.type), ()) for entry in entries)
    denials = {"not", "n't", "no"} if any(map(_denies, entries)) else set()
    return _PLAIN.union(denials, *forces, *(_with_families(_own(entry)) for entry in entries))


def is_paraphrase(text: str, entries: Sequence[Entry], topic: Stems) -> bool:
    """The text's gaps are numbered through the entries' values, and each is there once."""
    words = words_of(text)
    forces = {force_of(entry.key.type) for entry in entries}
    if _presumes(text, entries, forces):
        return False
    if not added_words(text, entries) <= topic or not _asks_rightly(words, entries, forces):
        return False
    sentences = [words_of(each) for each in _SENTENCE_END.split(text)]
    denials = sum(not _DENIALS.isdisjoint(each) for each in sentences)
    if "close" not in forces and denials != sum(map(_denies, entries)):
        return False
    numbers = (f"{{{number}}}" for number in count())
    unclaimed = [(at, word) for at, each in enumerate(sentences) for word in each]
    for entry in entries:
        gaps = list(islice(numbers, entry.gaps))
        if force_of(entry.key.type) in _FORMULAS:
            continue
        is_told = _keeps_details(entry, gaps, sentences) and _stands_apart(
            entry, gaps, sentences, topic
        )
        if is_told and (_informs(entry) or not gaps):
            is_told = _claim_word(entry, gaps, sentences, unclaimed, topic)
        if not is_told:
            return False
    return _keeps_subjects(words, entries, topic)


def _presumes(text: str, entries: Sequence[Entry], forces: set[str]) -> bool:
    """Whether plain words claim an outcome, a question or a booking of which no act tells."""
    words = Counter(words_of(text))
    added = words - Counter(word for entry in entries for word in words_of(entry.texts[0]))
    said = {word for entry in entries for word in words_of(" ".join(entry.texts))}
    new = words.keys() - said
    is_answer = _ANSWER.search(text) and not any(_ANSWER.search(e.texts[0]) for e in entries)
    return bool(
        is_answer
        or ("report" not in forces and _OUTCOMES & new)
        or (_BEGUN & said and _FINISHED & new)
        or (forces <= {"inform", "report"} and added["your"])
    )


def _denies(entry: Entry) -> bool:
    return not _DENIALS.isdisjoint(words_of(entry.texts[0]))


def _asks_rightly(words: list[str], entries: Sequence[Entry], forces: set[str]) -> bool:
    asks = "?" in words
    questions = [entry for entry in entries if analyse(entry.trees[0]).asks]
    if questions and sum(word in _QUESTION_WORDS for word in words) > len(questions):
        return False
    if "confirm" in forces:
        return asks or not LISTS["confirming"].isdisjoint(words)
    if any(analyse(e.trees[0]).asks and force_of(e.key.type) != "offer" for e in entries):
        return asks
    return not asks or not forces.isdisjoint(("offer", *_ASKING))


def _keeps_details(entry: Entry, gaps: list[str], sentences: list[list[str]]) -> bool:
    """Whether the words that tell the act from the phrasebook's others are still there."""
    words, original = [word for each in sentences for word in each], words_of(entry.texts[0])
    said, everything = _stems(original), _with_families(_stems(words))
    named = _stems(name_words(entry.key.slot)) - _PLAIN if not gaps or _informs(entry) else set()
    # With a word fewer, a denial denies more.
    named = said - _PLAIN - _REPORTING if _denies(entry) else named
    if not said & (_KEPT | named) <= everything or not _keeps_values(original, gaps, words):
        return False
    hedges = {modal for modal, verb in pairwise(original) if verb == "be"} & _HEDGES
    if not hedges <= set(words):
        return False  # "should be" is not "will be"
    # A value stays out of another act's denial.
    places = [each for each in sentences if not set(gaps).isdisjoint(each)]
    return all(_DENIALS.isdisjoint(each) != _denies(entry) for each in places)


def _stands_apart(entry: Entry, gaps: list[str], sentences: list[list[str]], topic: Stems) -> bool:
    """Another act's words would narrow a count ("3 flights with Delta") or explain a failure."""
    is_count = force_of(entry.key.type) == "count"
    if not is_count and (_informs(entry) or not _denies(entry)):
        return True
    allowed = _licensed((entry,)) | (topic - _with_families(frozenset(KINDS)))
    own = [word for each in sentences if set(gaps or _DENIALS).intersection(each) for word in each]
    return _stems(own) <= allowed and all(word in gaps for word in own if word[0] == "{")


def _informs(entry: Entry) -> bool:
    return force_of(entry.key.type) == "inform"


def _claim_word(
    entry: Entry,
    gaps: list[str],
    sentences: list[list[str]],
    unclaimed: list[tuple[int, str]],
    topic: Stems,
) -> bool:
    """Takes a word that stands for this act alone, from a sentence of the same polarity."""
    marks = _with_families(_marks(entry, topic))
    is_outcome = force_of(entry.key.type) == "report" and not _denies(entry)
    is_outcome = is_outcome and not _OUTCOMES.isdisjoint(words_of(entry.texts[0]))
    for place, word in unclaimed:
        sentence = sentences[place]
        fits = word in _OUTCOMES if is_outcome else _stem(word) in marks
        if fits and {*gaps} <= {*sentence} and _DENIALS.isdisjoint(sentence) != _denies(entry):
            unclaimed.remove((place, word))
            return True
    return False


def _keeps_subjects(words: list[str], entries: Sequence[Entry], topic: Stems) -> bool:
    """ "The flight" and "the return flight" are two things, and neither is just "it"."""
    told = (entry for entry in entries if force_of(entry.key.type) in ("inform", "report"))
    subjects = (analyse(next(realizer.sentences(entry.trees[0]))).subject for entry in told)
    nouns = {
        realizer.spelling(each): _stem(each.lexeme)
        for each in subjects
        if each and each.category == "noun"
    }
    for noun, times in Counter(nouns.values()).items():
        family = _with_families(frozenset([noun]))
        is_understood = len(entries) == 1 and noun in topic and max(map(len, nouns)) <= 2
        if sum(_stem(word) in family for word in words) < times and not is_understood:
            return False
    return True


def _marks(entry: Entry, topic: Stems) -> Stems:
    """The words of which a paraphrase needs one: the most particular that the act has."""
    own = _own(entry) - _DENIALS
    slot = _stems(name_words(entry.key.slot)) - _PLAIN
    named = own - _PLAIN
    return (slot - topic) | (named - topic) or named or own


def _keeps_values(original: list[str], gaps: list[str], words: list[str]) -> bool:
    """Each value keeps its unit ("{} miles", "per night") and its direction."""
    everything = _with_families(_stems(words))
    places = [at for at, word in enumerate(original) if word == "{}"]
    for at, gap in zip(places, gaps, strict=True):
        before = words[max(words.index(gap) - 1, 0)]
        if at and (original[at - 1], before) in _OPPOSITES:
            return False
        unit, after = original[at + 1 : at + 2], words[words.index(gap) + 1 :][:1]
        if not _stems(unit) - _PLAIN <= everything:
            return False
        if unit != after and _stems(unit) == _stems(after):
            return False  # "{} rooms" has become "{} room"
    return all(_stem(unit) in everything for per, unit in pairwise(original) if per == "per")
