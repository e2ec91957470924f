"""Points of the standard scene in its layout, which is centred and perhaps turned, and back."""

import numpy as np

from whichone.arrays import Floats
from whichone.formats.turns import Point
from whichone.ground.context import Context
from whichone.scene.layout import FLAT


class Alignment:
    """The turn and shift from the standard scene to its layout, by two things' places in both."""

    def __init__(self, context: Context) -> None:
        layout = context.layout
        rows = np.flatnonzero(layout.placed[: layout.count])
        spans = (layout.centre[rows, FLAT] - layout.centre[rows[0], FLAT]) @ [1, 1j]
        farthest = int(abs(spans).argmax())
        first, last = (np.array(context.things[row].position) for row in rows[[0, farthest]])
        span = spans[farthest]
        turn = (complex(*last[FLAT]) - complex(*first[FLAT])) / span if span else 1
        self._turn = np.array([[turn.real, turn.imag, 0], [-turn.imag, turn.real, 0], [0, 0, 1]])
        self._shift = first - layout.centre[rows[0]] @ self._turn

    def inward(self, point: Point) -> Floats:
        return (point - self._shift) @ self._turn.T

    def outward(self, centre: Floats) -> Point:
        x, y, z = ((centre @ self._turn + self._shift).round(4) + 0.0).tolist()
        return x, y, z
