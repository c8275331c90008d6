"""The left-hand picture before it is painted: a landscape, a window on it, and marks in its coordinates."""

from dataclasses import dataclass

import numpy as np

from lstsq.core.solution import Array
from lstsq.topics.landscape import Landscape, Window
from lstsq.views.drawing import contours
from lstsq.views.drawing.scene import Shape, shape

ASPECT = 1.2  # of a window with equal scales


@dataclass(frozen=True)
class Canvas:
    land: Landscape
    view: Window

    def spots(self, u: Array | list[Array]) -> Array:
        return contours.spots(self.land, self.view, u)

    def dot(self, u: Array, role: str, part: str, label: str = "", **style: object) -> list[Shape]:
        """Nothing for a point outside the window, whose label would point nowhere."""
        return [shape("dots", self.spots(u), role, part, label, **style)] if self.view.holds(u) else []

    def chord(self, point: Array, along: Array) -> Array:
        """The ends of the part of a line that lies in the window; none if it passes by."""
        view = self.view
        with np.errstate(all="ignore"):
            low, high = np.sort([(view.middle + side * view.half - point) / along for side in (-1, 1)], axis=0)
            start, stop = np.fmax.reduce(low), np.fmin.reduce(high)
            return np.asarray(point + np.outer([start, stop] if -np.inf < start < stop < np.inf else [], along))

    def line(self, point: Array, along: Array, role: str, part: str, label: str, **style: object) -> Shape:
        return shape("line", self.spots(self.chord(point, along)), role, part, label, **style)


@dataclass(frozen=True)
class Sketch:
    """`kind` names the caption, and `like` is the bowl before its swing. Out of range, there are no shapes."""

    kind: str
    canvas: Canvas
    titles: list[str]
    equal: bool
    like: Landscape | None
    shapes: list[Shape]
    handles: list[Shape]


def slider_ends(shortest: Array, along: Array, reach: float) -> list[Array]:
    """Points that a window must hold, so that with its margin it shows as far as the slider goes."""
    return [shortest + side * 0.8 * reach * along for side in (-1, 1)]
