"""Parts an order from the talk around it.

A turn made only of cues and the home's words needs no more. Any other goes to the learned reader,
which tells whether it is a request, and which words are asides, verbs or conditions.
"""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby, pairwise

from whichone.homeassistant.find.directory import Directory
from whichone.homeassistant.read.changes import CHANGING
from whichone.homeassistant.read.cues import NO_MARK, Mark, UnclearError
from whichone.homeassistant.read.mentions import mention_of
from whichone.homeassistant.read.orders import Mention
from whichone.meaning.utterances import Utterance
from whichone.pipeline import Pipeline
from whichone.policy.readiness import hindrance
from whichone.read.tagging.frames import Frame
from whichone.words.spelling import FUNCTION_WORDS

_ACTIONS = {"turn_on": "on", "turn_off": "off", "open": "open", "close": "close"}
_OF_PLACES = frozenset("outside inside under above first second third fourth".split())
_JOINING = frozenset({"and", "pause", "except"})
_LIMITING = ("except", "keep", "later", "not")


def is_nameable(mark: Mark) -> bool:
    """Whether it may be a word of a misheard or absent name."""
    return mark.text not in FUNCTION_WORDS or mark.text in _OF_PLACES


class Sifter:
    def __init__(self, pipeline: Pipeline, directory: Directory) -> None:
        self._pipeline, self._directory = pipeline, directory

    def sifted(self, marks: list[Mark], in_names: frozenset[int]) -> tuple[list[Mark], Mention]:
        """The marks of the order, and the things that the asides spoke of."""
        clausal = {*_clausal(marks)}
        if not (clausal or any(map(self.is_strange, marks)) or self._fits_nothing(marks)):
            return marks, Mention()
        pairs = [at for at in in_names if at and at + 1 in in_names]
        frame = self._pipeline.frame([word for mark in marks for word in mark.words], pairs)
        kept: list[Mark] = []
        dropped: list[Mark] = []
        for is_aside, run in groupby(
            zip(self._asides(marks, frame), marks, strict=True), lambda p: p[0]
        ):
            group = [mark for _, mark in run]
            is_talk = any(self.is_strange(m) or m.words[0] in clausal for m in group)
            if is_aside and is_talk and not _is_limiting(group):
                dropped += group
                kept += [mark for mark in group if mark.has("pause")][:1]
            else:
                kept += group
        self._check(kept, frame, is_whole=len(kept) == len(marks) and not clausal)
        return [self._as_verb(mark, kept, frame) for mark in kept], self._topic(dropped)

    def _fits_nothing(self, marks: list[Mark]) -> bool:
        """Words that the home has may still be other talk, if they are of no one thing."""
        runs = groupby(marks, lambda mark: _JOINING.isdisjoint(mark.roles))
        mentions = [tuple([m.roles["word"] for m in run if m.is_word]) for _, run in runs]
        return any(words and not self._directory.fits(words) for words in mentions)

    def _topic(self, asides: list[Mark]) -> Mention:
        """The longest run of words that is true of something here."""
        by_kind = groupby(asides, lambda mark: mark.is_word and not self.is_strange(mark))
        runs = [list(run) for is_known, run in by_kind if is_known]
        mentions = [mention_of(run[at:]) for run in runs for at in range(len(run))]
        fitting = [each for each in mentions if self._directory.fits(each.words)]
        topic = max(fitting, key=lambda each: len(each.words), default=Mention())
        return topic._replace(is_doubtful=True)

    def is_strange(self, mark: Mark) -> bool:
        if mark.is_word:
            return not self._directory.knows(mark.roles["word"])
        return "not" in mark.roles or "later" in mark.roles

    def _asides(self, marks: list[Mark], frame: Frame) -> Iterator[bool]:
        """[mark]. Between two commas, talk with no verb of a request is an aside as a whole."""
        asides, verbs = set(frame.asides), {w for step in frame.steps for w in step.words("verb")}
        pieces = [list(run) for _, run in groupby(marks, lambda mark: mark.has("pause"))]
        for at, piece in enumerate(pieces):
            strange = list(filter(self.is_strange, piece))
            later = [mark for each in pieces[at + 1 :] for mark in each]
            is_talk = any(not is_nameable(m) and asides.issuperset(m.words) for m in strange)
            # "The kids left the light on, turn it off"
            is_talk |= bool(strange) and any(mark.has("it") for mark in later)
            words = [word for mark in piece for word in mark.words]
            is_talk &= len(pieces) > 2 and verbs.isdisjoint(words)
            is_talk &= not any(word in frame.condition for word in words)
            is_cry = piece == strange[:1] and not at and any(m.has("verb") for m in later)
            purpose = self._purpose(piece, frame)
            for mark in piece:
                yield is_talk or is_cry or mark in purpose or asides.issuperset(mark.words)

    def _purpose(self, piece: list[Mark], frame: Frame) -> list[Mark]:
        """The end of "put it on for the children"."""
        tail = list(dropwhile(lambda mark: mark.text != "for", piece))
        is_free = all(
            m.has("filler", "article") or (m.is_word and self.is_strange(m)) for m in tail
        )
        is_timed = any(word in frame.condition for mark in tail for word in mark.words)
        return tail if is_free and not is_timed else []

    def _check(self, kept: list[Mark], frame: Frame, is_whole: bool) -> None:
        force = frame.force
        strange = list(filter(self.is_strange, kept))
        unread = [m for m in strange if not is_nameable(m)]
        when = [w.span for m in strange for w in m.words if m.has("later") or w in frame.condition]
        if any(mark.has("not") for mark in strange):
            force = "refusal"
        elif force != "refusal" and is_whole and not unread and kept[0].has("verb"):
            force = "request"  # the reader has never met this home's names, and they may throw it
        if reason := hindrance(Utterance(force, condition=when[0] if when else None), ()):
            raise UnclearError(reason)
        if unread:
            raise UnclearError("unread_words")

    def _as_verb(self, mark: Mark, marks: list[Mark], frame: Frame) -> Mark:
        """A verb that no cue has, with the reader's action if nothing else gives one."""
        steps = [step for step in frame.steps if mark.words[0] in step.words("verb")]
        if not (steps and self.is_strange(mark)) or any(each.has("verb") for each in marks):
            return mark
        if any(each.has(*CHANGING) for each in marks) or steps[0].action not in _ACTIONS:
            return Mark({"verb": ""}, mark.words)
        return Mark({"verb": "", "act": _ACTIONS[steps[0].action], "doubt": ""}, mark.words)


def _clausal(marks: Sequence[Mark]) -> Iterator[object]:
    """The words that may be of a remark, though each is known: "the game's starting"."""
    for mark, following in pairwise([*marks, NO_MARK]):
        is_contraction = "owner" in mark.roles and following.has("verb", "act", "way", "article")
        is_bare_state = "state" in mark.roles and mark.words[0].text in ("is", "are", "'s")
        is_gerund = "verb" in mark.roles and mark.text.endswith("ing")
        if (
            is_contraction
            or is_gerund
            or (is_bare_state and not any(m.has("ensure") for m in marks))
        ):
            yield mark.words[0]


def _is_limiting(aside: list[Mark]) -> bool:
    """An aside that forbids, excepts or puts off a change is no aside."""
    pieces = (list(run) for _, run in groupby(aside, lambda mark: mark.has("pause", "and")))
    telling = ([m for m in piece if not m.has("filler", "same")] for piece in pieces)
    is_adjunct = aside[0].has("near", "to", "by") or aside[0].text == "on"  # "on my way out"
    return is_adjunct or any(piece[0].has(*_LIMITING) for piece in telling if piece)
