"""Makes many sentences of the written ones, by swapping their parts, framing and joining them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random

from whichone.files import bundled
from whichone.learn.reading.markup import OTHER_MATTERS, Marked, Piece, aside
from whichone.tuning import tuned
from whichone.words import wordnet
from whichone.words.inflection import plural
from whichone.words.nouns import default_nouns
from whichone.words.spelling import FUNCTION_WORDS

_FRAMES = {
    table: {key: [frame.strip() for frame in text.split("|")] for key, text in entries.items()}
    for table, entries in bundled(__file__, "frames.toml").items()
}
_TIMES = [aside(time).words for time in _FRAMES["times"]["plain"]]
_ODDS = tuned(__file__, "odds.toml")
_JOINTS = ("and", "and", "then", "and then", ",", ".", ", then", ". next", "and also", "")
_PAUSES, _ARTICLES, _HESITATIONS = (",", "."), ("the", "a", "an"), ("uh", "um", "er", "like")
_NAMING = ("theme", "goal", "source", "tool")
_CHAT = ("remark", "comment")


class Variations:
    """`phrases` are further descriptions, which may stand as themes."""

    def __init__(
        self, sentences: Sequence[Marked], phrases: list[tuple[str, ...]], rng: Random
    ) -> None:
        self._rng, self._parts = rng, defaultdict[object, list[tuple[str, ...]]](list)
        self._kinds = defaultdict[str, list[Marked]](list)
        for each in sentences:
            self._kinds[each.kinds[0]].append(each)
            for piece in each.pieces:
                self._parts[_class_of(piece, each)].append(piece.words)
        self._phrases = phrases
        self._nouns = default_nouns()
        self._things = sorted(self._nouns.household)
        self._chat = [each for kind in _CHAT for each in self._kinds[kind] if _is_chat(each)]

    def of(self, sentence: Marked) -> Marked:
        edits: list[tuple[Callable[[Marked], Marked], float]] = []
        if sentence.has_steps:
            edits += [(self._with_other_parts, _ODDS.parts), (self._with_chat, _ODDS.chat)]
        if sentence.kinds == ("request",):
            edits += [(self._with_request, _ODDS.joined), (self._framed, _ODDS.framed)]
            edits += [(self._with_condition, _ODDS.condition), (self._withdrawn, _ODDS.withdrawn)]
        if sentence.kinds == ("description",):
            edits += [(self._described_further, _ODDS.joined), (self._introduced, _ODDS.introduced)]
        for edit, odds in (*edits, (self._padded, _ODDS.padded)):
            sentence = edit(sentence) if self._happens(odds) else sentence
        return self._as_heard(sentence)

    def _happens(self, odds: float) -> bool:
        return self._rng.random() < odds

    def _with_other_parts(self, sentence: Marked) -> Marked:
        def other(piece: Piece) -> Piece:
            kind = _class_of(piece, sentence)
            if kind is None or not self._happens(_ODDS.each_part):
                return piece
            is_phrase = kind == "thing" and self._phrases and self._happens(_ODDS.phrase)
            pool = self._phrases if is_phrase else self._parts[kind]
            return piece._replace(words=self._rng.choice(pool))

        return sentence._replace(pieces=tuple(map(other, sentence.pieces)))

    def _with_chat(self, sentence: Marked) -> Marked:
        chat, pause = self._rng.choice(self._chat).pieces, aside(self._rng.choice(_PAUSES))
        first, second = self._rng.sample([chat, sentence.pieces], 2)
        return sentence._replace(pieces=(*first, pause, *second))

    def _with_request(self, sentence: Marked) -> Marked:
        further = self._with_other_parts(self._rng.choice(self._kinds["request"]))
        if not _is_command(further):
            return sentence
        steps = 1 + max(piece.step for piece in sentence.pieces)
        moved = [piece._replace(step=piece.step + steps) for piece in further.pieces]
        last = [piece for piece in sentence.pieces if piece.deed and piece.words][-1]
        is_alike = (last.part, last.deed) == ("goal", moved[-1].deed) and moved[-1].part == "goal"
        if is_alike and not any(piece.step for piece in further.pieces):
            # "...and the bowl on the shelf"
            gapped = (piece for piece in moved if piece.part in ("theme", "goal"))
            return sentence._replace(pieces=(*sentence.pieces, aside("and"), *gapped))
        return sentence._replace(
            pieces=(*sentence.pieces, aside(self._rng.choice(_JOINTS)), *moved)
        )

    def _framed(self, sentence: Marked) -> Marked:
        if not _is_command(sentence):
            return sentence
        (kind,) = self._rng.choices([*vars(_ODDS.frames)], [*vars(_ODDS.frames).values()])
        # "Don't open the door, close the window" does ask for something.
        is_single = not any(piece.step for piece in sentence.pieces)
        is_single &= all(piece.deed or len(piece.words) < 2 for piece in sentence.pieces)
        is_single &= sentence.words[0] not in ("take", "have") or kind != "remark"  # "I'll take it"
        return self._within(sentence, "command", kind if is_single else "request")

    def _with_condition(self, sentence: Marked) -> Marked:
        said = [piece for piece in sentence.pieces if piece.deed]
        is_first = self._happens(_ODDS.condition_first)
        is_plain = self._happens(_ODDS.plain_time) or not self._parts["condition"]
        words = self._rng.choice(_TIMES if is_plain else self._parts["condition"])
        when = said[0 if is_first else -1]._replace(part="condition", words=words)
        pieces = (when, aside(","), *sentence.pieces) if is_first else (*sentence.pieces, when)
        return sentence._replace(pieces=pieces) if sentence.has_steps else sentence

    def _withdrawn(self, sentence: Marked) -> Marked:
        return self._within(sentence, "request", "refusal") if sentence.has_steps else sentence

    def _described_further(self, sentence: Marked) -> Marked:
        more = self._rng.choice(self._kinds["description"]).pieces
        return sentence._replace(pieces=(*sentence.pieces, aside(self._rng.choice(_PAUSES)), *more))

    def _introduced(self, sentence: Marked) -> Marked:
        pool = self._phrases if self._happens(_ODDS.phrase) else self._parts["thing"]
        phrase = self._rng.choice(pool or [tuple(sentence.words)])
        phrase = phrase[len(phrase) > 1 and self._happens(_ODDS.no_article) :]
        bare = sentence._replace(pieces=(Piece("aside", phrase),))
        return bare if self._happens(_ODDS.bare) else self._within(bare, "description", "phrase")

    def _padded(self, sentence: Marked) -> Marked:
        return self._within(sentence, "any", "padding")

    def _within(self, sentence: Marked, table: str, key: str) -> Marked:
        before, after = map(aside, self._rng.choice(_FRAMES[table][key]).split("{}"))
        kinds = (key,) if table in ("command", "request") else sentence.kinds
        return Marked(kinds, (before, *sentence.pieces, after))

    def _as_heard(self, sentence: Marked) -> Marked:
        """With other nouns, and as a recogniser or a hasty typist may give it."""
        dropped = _PAUSES * self._happens(_ODDS.no_pauses) + _ARTICLES * self._happens(_ODDS.terse)
        is_indefinite = self._happens(_ODDS.indefinite)
        is_here = not set(OTHER_MATTERS).intersection(sentence.kinds)

        def heard(word: str, part: str) -> list[str]:
            word = "a" if word == "the" and part in _NAMING and is_indefinite else word
            singular = self._nouns.singular(word)
            is_noun = part != "verb" and singular in self._nouns.household and is_here
            if is_noun and wordnet.word_classes(singular) == "n" and self._happens(_ODDS.noun):
                other = self._rng.choice(self._things)
                return (other if singular == word else plural(other)).split()
            if part != "verb" and word not in FUNCTION_WORDS and self._happens(_ODDS.strange):
                return (
                    [self._rng.choice(self._things).partition(" ")[0]]
                    if part in _NAMING
                    else [word]
                )
            if len(word) > 3 and self._happens(_ODDS.typo):
                at = self._rng.randrange(1, len(word))
                return [word[:at] + word[at + 1 :]]
            hesitation = [self._rng.choice(_HESITATIONS)] * self._happens(_ODDS.hesitation)
            return [] if word in dropped else [word, *hesitation]

        pieces = [
            piece._replace(words=tuple(w for word in piece.words for w in heard(word, piece.part)))
            for piece in sentence.pieces
        ]
        pieces += [aside(".")] * (not dropped and self._happens(_ODDS.full_stop))
        return sentence._replace(pieces=tuple(pieces))


def _class_of(piece: Piece, sentence: Marked) -> object:
    """Pieces of one class can stand in for each other. None can for one with no class."""
    if not piece.deed or not piece.words:
        return None
    if piece.part == "condition":
        return piece.part
    if piece.part == "verb":
        shape = [each.part for each in sentence.pieces if each.deed and each.step == piece.step]
        is_free = shape.count("verb") == 1 and _is_command(sentence) and not piece.step
        return (piece.deed, *shape) if is_free else None
    if piece.part == "theme" and sentence.kinds == ("request",):
        return "thing" if piece.words[0] in ("the", "my", "a", "that", "all") else piece.deed
    return piece.part, piece.deed, len(piece.words) > 1 and piece.words[0] not in _ARTICLES


def _is_command(sentence: Marked) -> bool:
    first = next(piece for piece in sentence.pieces if piece.words)
    return first.part == "verb" and not first.words[0].endswith("ing")


def _is_chat(sentence: Marked) -> bool:
    """Whether it could stand beside a request, and leave that one."""
    words = sentence.words
    is_plain = {"to", "said", "says", "not", "will", "if", "when"}.isdisjoint(words)
    return (
        is_plain and words[0] in ("i", "the", "it", "my", "we", "that", "this") and len(words) < 9
    )
