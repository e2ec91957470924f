"""What the marks of a clause say of the things meant."""

from collections.abc import Sequence

from whichone.homeassistant.read.changes import CHANGING
from whichone.homeassistant.read.cues import Mark, roles_in, value_of
from whichone.homeassistant.read.orders import Mention


def mention_of(marks: Sequence[Mark]) -> Mention:
    roles = roles_in(marks)
    places = [at for at, mark in enumerate(marks) if mark.is_word]
    said = marks[places[0] : places[-1] + 1] if places else ()
    words = tuple(mark.roles["word"] for mark in marks if "word" in mark.roles)
    start = next((at for at, mark in enumerate(marks) if mark.has("word", "one", "near")), 0)
    rest = [mark for mark in marks[start:] if mark in said or not mark.has(*CHANGING)]
    head = ["the", "one"] if any(mark.has("near") for mark in rest[:1]) else ["the"]
    is_bare_all = not words and [m.text for m in marks if m.has("all", "it", "count")] == ["all"]
    return Mention(
        words,
        " ".join(mark.text for mark in said).replace(" 's", "'s") or " ".join(words),
        " ".join([*head, *(mark.text for mark in rest)]),
        tuple(word.text for mark in marks for word in mark.words),
        is_all="all" in roles,
        is_plural="them" in roles,
        is_single="single" in roles,
        is_sweep="sweep" in roles or is_bare_all,
        is_bare="article" not in roles,
        how_many=2
        if any(m.text == "both" for m in marks)
        else float(value_of("count", marks) or 0),
        reference="other" if "other" in roles else "it" * ("it" in roles and not words),
        scope=next((role for role in ("here", "there", "home") if role in roles), ""),
        state="" if "ensure" in roles else value_of("state", marks),
        is_doubtful="beside" in roles,  # the thing named may be only a landmark
    )
