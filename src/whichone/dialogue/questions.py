"""Picks the question whose answer is expected to tell the most."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import log2
from typing import NamedTuple

from whichone.dialogue.describe import Describer, Description, Split
from whichone.dialogue.state import Question, State
from whichone.generate.acts import Act

# A question is worth the bits in its answer, less what it costs the speaker, also in bits.
_EACH_OPTION = 0.45
_REJECTION = 1.0  # hearing "no" or "neither", and being asked again
_OPEN = 1.0  # having to put the answer into their own words
_FREE_SHARE = 0.7  # how much of the doubt a fresh description clears
_MOST_OPTIONS = 3
_MOST_LEFT_OUT = 0.2
_LIKELY = 0.1  # things under this share of the best are not spoken of
_MOST_COMPARED = 50


class Asking(NamedTuple):
    question: Question
    acts: list[Act]


class _Choice(NamedTuple):
    worth: float
    about: str
    word: Callable[[str], Asking | None]  # None if the things cannot be told apart that way


def best_question(state: State, describer: Describer) -> Asking | None:
    """None when every question that could help has been asked."""
    for choice in sorted(_choices(state, describer), key=lambda choice: -choice.worth):
        if choice.about not in state.asked and (asking := choice.word(choice.about)):
            return asking
    return None


def offer(id_: str, state: State, describer: Describer) -> Asking | None:
    """ "Do you mean the green one?", for a thing that nearly fits."""
    about = _about([id_])
    if about in state.asked:
        return None
    description = describer.offer(id_, state.noun)
    question = Question("offer", about, (id_,), description.landmarks)
    return Asking(question, [Act("confirm", "thing", (description.text,))])


def _choices(state: State, describer: Describer) -> Iterator[_Choice]:
    total = sum(state.belief.values())
    belief = {id_: chance / total for id_, chance in state.belief.items()}
    best = max(belief.values())
    likely = [id_ for id_, chance in belief.items() if chance >= _LIKELY * best]
    compared = likely[:_MOST_COMPARED] if len(likely) > 1 else list(belief)[:2]
    for count in range(1, min(_MOST_OPTIONS, len(likely)) + 1):
        ids = likely[:count]
        chances = [belief[id_] for id_ in ids]
        rest = 1 - sum(chances)
        if count > 1 and len(likely) > _MOST_OPTIONS and rest > _MOST_LEFT_OUT:
            continue  # a list that leaves out a likely thing misleads
        worth = _bits([*chances, rest]) - _EACH_OPTION * (count - 1) - _REJECTION * rest
        yield _Choice(worth, _about(ids), partial(_options, ids, compared, state, describer))
    is_first = len(likely) > 2 and not state.asked
    opening = [Act("inform", "count", (describer.count(likely, state.noun),))] if is_first else []
    for split in describer.splits(compared) if len(likely) > 2 else ():
        worth = _bits([sum(belief[id_] for id_ in group) for group in split.groups]) - _OPEN
        yield _Choice(worth, str(split.act), partial(_open, opening, split))
    worth = _FREE_SHARE * min(_bits(belief.values()), 2.0) - _OPEN - 0.3
    for slot in ("thing", "detail"):
        act = Act("request", slot)
        yield _Choice(worth, str(act), partial(_open, opening, Split(act, [], ())))


def _options(
    ids: list[str], among: list[str], state: State, describer: Describer, about: str
) -> Asking | None:
    # Nearest first, so that the wording does not turn on a trifling difference in belief.
    ids = sorted(ids, key=lambda id_: describer.context.precedence[describer.context.rows[id_]])
    options: list[Description] | None = describer.options(ids, among, state.noun)
    if options is None:
        return None
    texts = tuple(option.text for option in options)
    landmarks = tuple(landmark for option in options for landmark in option.landmarks)
    if len(ids) == 1:
        question = Question("confirm", about, tuple(ids), landmarks)
        return Asking(question, [Act("confirm", "thing", texts)])
    return Asking(
        Question("choice", about, tuple(ids), landmarks), [Act("request", "choice", texts)]
    )


def _open(opening: list[Act], split: Split, about: str) -> Asking:
    return Asking(Question("open", about, (), split.landmarks), [*opening, split.act])


def _about(ids: list[str]) -> str:
    return " | ".join(sorted(ids))


def _bits(chances: Iterable[float]) -> float:
    return -sum(chance * log2(chance) for chance in chances if chance > 1e-9)
