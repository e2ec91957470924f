"""Works out which thing a speaker means."""

from importlib import import_module
from typing import TYPE_CHECKING

from whichone.errors import InputError, WhichoneError
from whichone.examples import example

if TYPE_CHECKING:
    from whichone.dialogue.conversation import Conversation
    from whichone.dialogue.describe import describe
    from whichone.dialogue.interpretation import Interpretation
    from whichone.dialogue.resolution import Candidate, Resolution
    from whichone.dialogue.resolver import Resolver, interpret, resolve
    from whichone.dialogue.steps import Role, Step
    from whichone.generate.acts import Act
    from whichone.generate.phrasebook import Phrasebook
    from whichone.generate.planner import Planner
    from whichone.generate.wordings import Wordings
    from whichone.scene import Image, Listener, Pointing, Scene, Thing, Viewer
    from whichone.speech.transcript import Transcript

__all__ = [
    "Act",
    "Candidate",
    "Conversation",
    "Image",
    "InputError",
    "Interpretation",
    "Listener",
    "Phrasebook",
    "Planner",
    "Pointing",
    "Resolution",
    "Resolver",
    "Role",
    "Scene",
    "Step",
    "Thing",
    "Transcript",
    "Viewer",
    "WhichoneError",
    "Wordings",
    "describe",
    "example",
    "interpret",
    "resolve",
]

# Imported on first use, so that the command starts quickly.
_HOMES = {
    "dialogue.conversation": ("Conversation",),
    "dialogue.describe": ("describe",),
    "dialogue.resolution": ("Candidate", "Resolution"),
    "dialogue.resolver": ("Resolver", "interpret", "resolve"),
    "dialogue.steps": ("Role", "Step"),
    "dialogue.interpretation": ("Interpretation",),
    "generate.acts": ("Act",),
    "generate.phrasebook": ("Phrasebook",),
    "generate.planner": ("Planner",),
    "generate.wordings": ("Wordings",),
    "scene": ("Image", "Listener", "Pointing", "Scene", "Thing", "Viewer"),
    "speech.transcript": ("Transcript",),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"whichone.{module}"), name)
    raise AttributeError(f"module 'whichone' has no attribute {name!r}")
