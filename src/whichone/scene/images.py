"""The picture that a scene's boxes are in."""

from collections.abc import Mapping
from typing import Any

import msgspec

from whichone.errors import located
from whichone.scene import fields
from whichone.scene.fields import Box, Pixels

_MOST_FRACTION = 1.5  # a box on a scale of 0 to 1 may overhang the picture
_LEAST_PIXELS = 2  # a picture no larger is itself on that scale


class Image(msgspec.Struct, frozen=True):
    """The size, in pixels, of the picture that the things' boxes are in."""

    width: Pixels
    height: Pixels


def checked_image(image: Any, bgr: bool) -> tuple[Image | None, Any]:
    """Its size, and its pixels if it has any."""
    if image is None:
        return None, None
    with located("image"):
        is_flat = isinstance(image, (tuple, list)) or getattr(image, "ndim", None) == 1
        if is_flat and len(image) == len(Image.__struct_fields__):
            image = Image(*image)
        if isinstance(image, (Image, Mapping)):
            return fields.read(image, Image), None
        from whichone.formats.pixels import read_pixels  # scenes with none skip NumPy's import

        pixels = read_pixels(image, bgr)
        height, width, _ = pixels.shape
        return Image(float(width), float(height)), pixels


def names_a_file(image: object) -> bool:
    if isinstance(image, Mapping):
        values = image.values()  # YAML gives numbers as text
        return all(isinstance(v, str) and not v.replace(".", "", 1).isdecimal() for v in values)
    return isinstance(image, str)


def box_problem(boxes: Mapping[str, Box], image: Image) -> tuple[str, str] | None:
    """The id of a box that cannot be in this picture's pixels, and why."""
    width, height = image.width, image.height
    picture = f"`image`, which is {width:g} wide and {height:g} high"
    for id_, (x1, y1, x2, y2) in boxes.items():
        if x1 > width or y1 > height or x2 < 0 or y2 < 0:
            return id_, f"it lies outside the {picture}"
    are_fractions = boxes and all(max(box) <= _MOST_FRACTION for box in boxes.values())
    if are_fractions and max(width, height) > _LEAST_PIXELS:
        return next(iter(boxes)), f"the boxes run from 0 to 1; give pixels of the {picture}"
    return None
