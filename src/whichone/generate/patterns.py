"""A turn's pattern: all that its plans depend on, which leaves out the text of its values."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from whichone.errors import InputError
from whichone.generate.acts import Act
from whichone.generate.entries import Entry, Shape
from whichone.generate.events import events
from whichone.generate.phrasebook import Phrasebook
from whichone.generate.plans import SentencePlan
from whichone.generate.traits import traits_of
from whichone.generate.trees import Event

MAX_ACTS = 100
_CACHED_PARTS = 4096

Acts = Iterable[Act | str | Mapping[str, object]]


class Part(NamedTuple):
    """One act of a pattern."""

    entry: Entry
    shape: Shape


Pattern = tuple[Part, ...]


def pattern_of(acts: Acts, phrasebook: Phrasebook) -> tuple[Pattern, list[str]]:
    """The acts' pattern, and their values in order."""
    if isinstance(acts, str | Mapping) or not isinstance(acts, Iterable):
        raise InputError("give a list of acts")
    parts: list[Part] = []
    values: list[str] = []
    numbers: dict[str, int] = {}
    for count, act in enumerate(map(Act.of, acts)):
        if count == MAX_ACTS:
            raise InputError(f"a turn has at most {MAX_ACTS} acts")
        entry, first = phrasebook.entry(act), len(values)
        own = act.values if entry.gaps else ()
        shape = tuple(
            [(numbers.setdefault(v, at), *traits_of(v)) for at, v in enumerate(own, first)]
        )
        values += own
        if entry.options.most and entry.gaps == 1 and parts and parts[-1].entry is entry:
            parts[-1] = parts[-1]._replace(shape=parts[-1].shape + shape)
        else:
            parts.append(Part(entry, shape))
    if not parts:
        raise InputError("a turn needs at least one act")
    return tuple(parts), values


def leaves_of(pattern: Pattern) -> list[tuple[SentencePlan, ...]]:
    """The paraphrases of each act, marked with the event that it tells of."""
    return list(map(_leaves, pattern, events([part.entry for part in pattern])))


@lru_cache(_CACHED_PARTS)
def _leaves(part: Part, event: Event) -> tuple[SentencePlan, ...]:
    leaves = part.entry.leaves(part.shape)
    return tuple(leaf.replace(tree=leaf.tree.replace(event=event)) for leaf in leaves)
