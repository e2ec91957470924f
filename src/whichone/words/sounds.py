"""A rough pronunciation from spelling, and the slips that a listener or recogniser makes.

A sound is one character. Long vowels are capitals; so are the sounds that take two letters:
C for "ch", N "ng", S "sh", T "th", W "ow" and Y "oy".
"""

import re
from collections.abc import Iterator
from functools import lru_cache

_CACHED_WORDS = 8192
_SILENT_E = r"(?=(?:[bcdfgklmnpstvz]|th)e[sd]?$|[bdfgkpt]les?$)"
# At each letter, the first rule that matches applies.
_RULES = (
    (r"^[kg]n", "n"),
    (r"mb$", "m"),
    (r"^wr", "r"),
    (r"^wh", "w"),
    (r"t?ch", "C"),
    (r"sh|ti(?=on)", "S"),
    (r"th", "T"),
    (r"ph", "f"),
    (r"ng", "N"),
    (r"qu", "kw"),
    (r"x", "ks"),
    (r"c(?=[eiy])", "s"),
    (r"ck|c|q", "k"),
    (r"dge|ge$", "j"),
    (r"eigh|a[iy]|a(?=(?:re|ste)s?$)", "A"),
    (r"igh|[iy]" + _SILENT_E + "|i(?=res?$)", "I"),
    (r"ee|ea|ie|e" + _SILENT_E, "E"),
    (r"a" + _SILENT_E, "A"),
    (r"oa|oe$|o" + _SILENT_E, "O"),
    (r"oo(?=r)|a[uw]|ou(?=ght)|a(?=lls?$)", "o"),
    (r"oo|ew|ue$|ui|u" + _SILENT_E, "U"),
    (r"o[uw](?:e(?=[lr]))?", "W"),
    (r"o[iy]", "Y"),
    (r"(?<=[^aeiou])y", "i"),
    (r"(?<=..[^aeiou])(?:le|[aeo]l)(?=s?$)", "l"),
    (r"(?<=[aeiouy].)e(?=[sd]?$)|(?<=[aeiouy]..)e(?=[sd]?$)|(?<=[aeiou]y)e(?=d$)|gh(?=t|$)", ""),
)
_SPELLING = "|".join(f"({pattern})" for pattern, _ in _RULES)  # compiled on first use
_DOUBLED = re.compile(r"(.)\1")

# Sounds that are heard for each other anywhere in a word.
_NEIGHBOURS = "T/t T/f C/S s/z a/e i/E O/W Er/Ar ul/Wl ul/Ol ul/Ul"
# These are hard to tell apart too, except at the start of a word.
_LATER_NEIGHBOURS = "t/d p/b k/g f/v"
# A last stop after another consonant often goes unsaid.
_ENDINGS = (("n", "nt"), ("m", "mp"), ("s", "st"), ("s", "sk"))


@lru_cache(_CACHED_WORDS)
def pronounce(word: str) -> str:
    """The same string for most words that sound the same: "lite" and "light"."""
    sounds = re.sub(_SPELLING, lambda match: _RULES[(match.lastindex or 1) - 1][1], word)
    return _DOUBLED.sub(r"\1", sounds)


def slips(sounds: str) -> Iterator[str]:
    """The pronunciations that are one easy mishearing away."""
    for at, sound in enumerate(sounds):
        for heard, meant in (_LATER_SWAPS if at else _FIRST_SWAPS).get(sound, ()):
            if sounds.startswith(heard, at):
                yield sounds[:at] + meant + sounds[at + len(heard) :]
    for short, full in _ENDINGS:
        if sounds.endswith(short):
            yield sounds.removesuffix(short) + full
        elif sounds.endswith(full):
            yield sounds.removesuffix(full) + short


def _by_first_sound(pairs: str) -> dict[str, list[tuple[str, str]]]:
    swaps: dict[str, list[tuple[str, str]]] = {}
    for one, other in (pair.split("/") for pair in pairs.split()):
        swaps.setdefault(one[0], []).append((one, other))
        swaps.setdefault(other[0], []).append((other, one))
    return swaps


_FIRST_SWAPS = _by_first_sound(_NEIGHBOURS)
_LATER_SWAPS = _by_first_sound(f"{_NEIGHBOURS} {_LATER_NEIGHBOURS}")
