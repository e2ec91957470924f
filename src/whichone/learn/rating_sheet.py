"""Rating away from the page: a plain sheet of texts, answered with one line of digits a turn."""

import re
from collections.abc import Iterable, Sequence

from whichone.errors import InputError
from whichone.learn.ratings import SCALE, Rating, Ratings, Turn

# Answers come in blocks, so that a skipped reply shows, and shows where.
_BLOCK = 5
_PROBLEMS_SHOWN = 20
_ANSWER = re.compile(r"[\s`*>-]*(\d+-\w+)[`*]*[:\s](.*)")
_INSTRUCTIONS = """\
Each turn below lists ways in which a voice assistant could say the same thing, in random order.
Rate each reply as the next thing said in the dialogue:
  1 unusable, 2 poor, 3 passable, 4 good, 5 as a person would say it.
Equal ratings are fine.

Answer with one line a turn: a copy of the turn's last line, with a digit in place of each
underscore. Keep the spaces: each block of digits belongs to one block of replies.
"""


def write_sheet(ratings: Ratings, turns: Iterable[Turn]) -> str:
    """Shows the context and texts of `turns`, and nothing of their plans or ratings."""
    codes = {turn.id: code for code, turn in _by_code(ratings).items()}
    return "\n".join([_INSTRUCTIONS, *(_section(turn, codes[turn.id]) for turn in turns)])


def read_sheet(sheet: str, ratings: Ratings, judge: str) -> list[Rating]:
    """The ratings in a filled-in sheet, or in its answer lines alone. Any miscount refuses all."""
    turns = _by_code(ratings)
    answers: dict[str, list[int]] = {}
    problems = []
    for number, line in enumerate(sheet.splitlines(), start=1):
        answer = _ANSWER.match(line)
        if not answer or set(answer[2].strip()) <= set("_ "):
            continue
        code, blocks = answer[1], answer[2].strip("`* \t").split()
        try:
            if code not in turns:
                raise InputError("the ratings file has no such turn")
            digits = _digits(blocks, turns[code])
            if answers.setdefault(code, digits) != digits:
                raise InputError("an earlier line answers this turn differently")
        except InputError as error:
            problems.append(f"line {number}, turn {code}: {error}")
    if problems:
        heading = f"nothing was imported; lines to correct: {len(problems)}"
        raise InputError("\n".join([heading, *problems[:_PROBLEMS_SHOWN]]))
    if not answers:
        raise InputError("the sheet has no answers; they are lines like '3-a1f: 43521 25'")
    return [
        Rating(judge, turns[code].id, index, digit)
        for code, digits in answers.items()
        for index, digit in enumerate(digits)
    ]


def unfinished(ratings: Ratings, judge: str) -> list[str]:
    """The sheet's names for the turns that a judge has yet to complete."""
    return [
        code
        for code, turn in _by_code(ratings).items()
        if len(ratings.given(turn, judge)) < len(turn.alternatives)
    ]


def _by_code(ratings: Ratings) -> dict[str, Turn]:
    # The letters catch a slip in the number, and a sheet that was made from another file.
    numbered = enumerate(ratings.turns.values(), start=1)
    return {f"{number}-{turn.id[:3]}": turn for number, turn in numbered}


def _blocks(turn: Turn) -> list[range]:
    indexes = range(len(turn.alternatives))
    return [indexes[start : start + _BLOCK] for start in indexes[::_BLOCK]]


def _section(turn: Turn, code: str) -> str:
    lines = [f"## Turn {code}", *(f"Before: {_one_line(line)}" for line in turn.context), ""]
    for block in _blocks(turn):
        lines += [f"{i + 1:2}. {_one_line(turn.alternatives[i].text)}" for i in block] + [""]
    blanks = " ".join("_" * len(block) for block in _blocks(turn))
    return "\n".join([*lines, f"{code}: {blanks}", ""])


def _one_line(text: str) -> str:
    """A value must not start a line of its own, where it could pass for an answer."""
    return "".join(character if character.isprintable() else " " for character in text)


def _digits(blocks: Sequence[str], turn: Turn) -> list[int]:
    if not all(re.fullmatch(f"[{SCALE[0]}-{SCALE[-1]}]+", block) for block in blocks):
        raise InputError(f"write only digits from {SCALE[0]} to {SCALE[-1]}")
    expected, found = [len(block) for block in _blocks(turn)], [len(block) for block in blocks]
    if found != expected:
        raise InputError(f"the blocks must have {expected} digits, but have {found}")
    return [int(digit) for digit in "".join(blocks)]
