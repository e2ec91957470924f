"""Every matcher, by the name that the grammar uses."""

from enum import IntEnum
from typing import NamedTuple

from whichone.ground.matchers import appearance, groups, location, places, tabletop, viewpoint
from whichone.ground.matchers.people import from_each_view, held, nearer_first
from whichone.ground.matchers.query import Test
from whichone.ground.matchers.relations import RELATIONS
from whichone.ground.nodes import COLOUR, LEXICAL, LOCATION, SIZE
from whichone.meaning.concepts import Constraint


class Phase(IntEnum):
    """When a matcher runs. Those of earlier phases decide who a later one's rivals are."""

    ABSOLUTE = 0  # "red"
    GRADED = 1  # "big", "near the door"
    GROUP = 2  # "of the two on the left"
    SELECTIVE = 3  # "tallest", "second from the left"


class Matcher(NamedTuple):
    test: Test
    attribute: int
    phase: Phase


def _named(names: str, *matcher: object) -> dict[str, Matcher]:
    return dict.fromkeys(names.split(), Matcher._make(matcher))


_ABSOLUTE, _GRADED, _GROUP, _SELECTIVE = Phase
_POSITIVE, _SUPERLATIVE = map(" ".join, zip(*appearance.SIZES, strict=True))

MATCHERS: dict[str, Matcher] = {
    **_named("colour", appearance.colour, COLOUR, _ABSOLUTE),
    **_named("same_colour", appearance.same_colour, COLOUR, _ABSOLUTE),
    **_named("attribute", appearance.attribute, LEXICAL, _ABSOLUTE),
    **_named("round square oblong", appearance.shape, SIZE, _ABSOLUTE),
    **_named("stacked", places.stacked, LOCATION, _ABSOLUTE),
    **_named("held", held, LOCATION, _ABSOLUTE),
    **_named("here", places.here, LOCATION, _ABSOLUTE),
    **_named(" ".join(viewpoint.HEADINGS), from_each_view(viewpoint.heading), LOCATION, _ABSOLUTE),
    **_named(_POSITIVE, appearance.size, SIZE, _GRADED),
    **_named(" ".join(appearance.COMPARED), appearance.size_comparison, SIZE, _GRADED),
    **_named(" ".join(RELATIONS), location.relation, LOCATION, _GRADED),
    **_named("near next_to", nearer_first(location.relation), LOCATION, _GRADED),
    **_named("above under", tabletop.over_or_under, LOCATION, _GRADED),
    **_named(
        "edge_of end_of corner_of", tabletop.far_or_near(location.relation), LOCATION, _GRADED
    ),
    **_named("between closer_than", location.two_landmarks, LOCATION, _GRADED),
    **_named("is either", location.identity, LEXICAL, _GRADED),
    **_named("left_of right_of", tabletop.far_or_near(viewpoint.beside), LOCATION, _GRADED),
    **_named(
        "front_of behind", nearer_first(from_each_view(viewpoint.fore_and_aft)), LOCATION, _GRADED
    ),
    **_named("corner", tabletop.corner, LOCATION, _GRADED),
    **_named("centre", places.centre, LOCATION, _GRADED),
    **_named("grouped", groups.grouped, LOCATION, _GROUP),
    **_named(_SUPERLATIVE, appearance.size_rank, SIZE, _SELECTIVE),
    **_named("darkest lightest", appearance.shade_rank, COLOUR, _SELECTIVE),
    **_named("closest farthest", location.distance_rank, LOCATION, _SELECTIVE),
    **_named("left right", from_each_view(viewpoint.side), LOCATION, _SELECTIVE),
    **_named("nth", from_each_view(viewpoint.nth), LOCATION, _SELECTIVE),
    **_named("odd", groups.odd, LEXICAL, _GROUP),
    **_named("front back", from_each_view(viewpoint.depth_rank), LOCATION, _SELECTIVE),
    **_named("top bottom", tabletop.elevation, LOCATION, _SELECTIVE),
    **_named("middle", places.middle, LOCATION, _SELECTIVE),
    **_named("end", tabletop.end, LOCATION, _SELECTIVE),
    **_named("alone", places.alone, LOCATION, _SELECTIVE),
    **_named("nearest furthest", from_each_view(places.distance_from_viewer), LOCATION, _SELECTIVE),
}


def is_selective(constraint: Constraint) -> bool:
    """Whether it picks by rank, as "tallest" does, and so is always true of something."""
    return MATCHERS[constraint.matcher].phase is Phase.SELECTIVE
