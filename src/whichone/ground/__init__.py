"""Utterances and a scene to scores for its things."""

from whichone.files import bundled
from whichone.tuning import tuned

WORDS = bundled(__file__, "words.toml")
PRIORS = tuned(__file__, "priors.toml")
MOVING = ("take", *WORDS["carrying"])  # the actions that take their theme from its place
