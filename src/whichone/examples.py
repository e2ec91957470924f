"""The scenes and the phrasebook that come with the package."""

from pathlib import Path

from whichone.errors import InputError, show

SCENES = {
    "kitchen": "A kitchen",
    "tabletop": "A table between two people",
    "home": "A home",
    "picture": "A picture's boxes",
}
PHRASEBOOKS = ("travel",)
NAMES = (*SCENES, *PHRASEBOOKS)
DEFAULT_SCENE = "kitchen"

_FOLDER = Path(__file__).parent / "data" / "examples"


def example(name: str) -> Path:
    """The path of a bundled scene or phrasebook, as in `Scene.load(example("kitchen"))`."""
    if name not in NAMES:
        raise InputError(f"there is no example {show(name)}; choose from {', '.join(NAMES)}")
    return _FOLDER / f"{name}.yaml"


def file_or_example(argument: str) -> Path:
    """What a command's argument names. The user's own file outranks an example of its name."""
    path = Path(argument)
    return example(argument) if argument in NAMES and not path.is_file() else path
