"""Other places at which a theme may end: "put the apple | on the plate | on the table"."""

from collections.abc import Iterator

from whichone.read.acts.cues import cues, plain_symbols_for
from whichone.read.lists import TABLES, WORDS
from whichone.read.tagging.frames import StepFrame
from whichone.words.inflection import is_plural
from whichone.words.text import Word

_MOST_OTHERS = 3


def other_borders(step: StepFrame) -> list[StepFrame]:
    """The step, with its theme giving way to its goal or tool at each other preposition."""
    if not WORDS.wanting.isdisjoint(word.text for word in step.words("verb")) and not step.words(
        "goal"
    ):
        return []  # "I want the mug next to the kettle" says which, and not where to
    found = [
        step._replace(parts={**step.parts, "theme": theme, part: rest})
        for part, actions in TABLES["after_themes"].items()
        if step.action in actions.split() and not step.words("source")
        for theme, rest in _divisions(step, part)
    ]
    return found[:_MOST_OTHERS]


def with_exception_apart(step: StepFrame) -> StepFrame:
    """In "put the cups on the tray except the red one", there is no other tray to choose."""
    for part in ("goal", "source") if _is_choice(step.words("theme")) else ():
        place = step.words(part)
        at, end = _exception_in(place)
        if not at or _is_choice(place[:at]):
            continue
        # "But not near the edge" and "not the other tray" are about the place.
        if place[end].text not in WORDS.goal_openers and place[at - 1].text != place[-1].text:
            said = [place[at].through(place[end - 1], "except"), *place[end:]]
            return step._replace(parts={**step.parts, part: place[:at]}, afterthought=said)
    return step


def _is_choice(words: list[Word]) -> bool:
    return any(each.text in WORDS.choosing or is_plural(each.text) for each in words)


def _exception_in(words: list[Word]) -> tuple[int, int]:
    """Where the words that bring one in start and end; 0 if there are none."""
    table, row = cues("exceptions"), plain_symbols_for(words)
    found = ((at, table.at(row, at)[1]) for at in range(1, len(words)))
    return next(((at, end) for at, end in found if end > at), (0, 0))


def _divisions(step: StepFrame, part: str) -> Iterator[tuple[list[Word], list[Word]]]:
    theme, rest = step.words("theme"), step.words(part)
    openers = WORDS.goal_openers if part == "goal" else WORDS.tool_openers
    whole = step.words("theme", part)
    # "To" and "into" describe nothing, and neither does "me".
    if (
        not theme
        or whole != theme + rest
        or (rest and rest[0].text not in openers | WORDS.deictics)
    ):
        return
    if any(theme[0].span < word.span < whole[-1].span for word in step.words("verb", "value")):
        return
    for at in range(1, len(whole) - 1) if rest or step.action != "take" else ():
        # "Right" binds in "the mug right next to it", but after "my" or "the" it is a side.
        last = whole[at - 1].text
        is_side = last == "right" and at > 1 and whole[at - 2].text in WORDS.articles
        is_opening = whole[at].text in openers and (is_side or last not in WORDS.binding)
        if is_opening and at != len(theme) and whole[0].text not in WORDS.it:
            yield whole[:at], whole[at:]
    if rest[1:] and step.action != "put" and WORDS.it.isdisjoint([whole[0].text, whole[-1].text]):
        yield whole, []
