"""A short turn that changes how the last request is done: "no, your left", "same with the pan"."""

from typing import cast

from whichone.meaning.requests import Amendment, AmendmentKind
from whichone.read.acts.cues import cues, plain_symbols_for
from whichone.read.semantics.mentions import whose
from whichone.words.text import Word


def split_amendment(words: list[Word], text: str) -> tuple[Amendment | None, list[Word]]:
    """What the words would be to a request that came before, and those that may describe."""
    row = plain_symbols_for(words)
    kind, end = cues("amendments").at(row, 0)
    if not kind:
        return None, words
    numbers = [at for at in range(end) if "NUMBER" in row[at]]
    amendment = Amendment(
        cast(AmendmentKind, kind),
        "".join(whose(tuple(word.text for word in words[:end]))),
        text[words[numbers[0]].span[0] : words[end - 1].span[1]] if numbers else "",
    )
    return amendment, words[end:] if kind == "likewise" else words
