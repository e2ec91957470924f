"""One spelling for the numbers in a name, however they were written or said."""

from collections.abc import Iterable

from whichone.words.text import digits

STOREYS = ("ground", "first", "second", "third", "fourth", "fifth")
_RESPELT = {
    **dict(zip(("1st", "2nd", "3rd", "4th", "5th"), STOREYS[1:], strict=True)),
    # "I", "V" and "X" are left out: they are words and letters more often than numbers.
    **{"ii": "2", "iii": "3", "iv": "4", "vi": "6", "vii": "7", "viii": "8", "ix": "9"},
}


def respell(words: Iterable[str]) -> list[str]:
    """Make "twenty one" 21, "II" 2, "2nd" second, and "fan number two" fan two."""
    kept: list[str] = []
    for said in words:
        word = _RESPELT.get(said, said)
        number, last = digits(word), kept[-1] if kept else ""
        if not number.isdecimal():
            kept.append(word)
        elif last in ("number", "nr") and len(kept) > 1 and kept[-2] != "the":
            kept[-1] = word
        elif word.isalpha() and len(number) == 1 and last.endswith("ty") and digits(last) != last:
            kept[-1] = digits(last)[0] + number
        else:
            kept.append(word)
    return kept
