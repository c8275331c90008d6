"""The left-hand picture before it is painted: a contour map, and marks in its coordinates."""

from dataclasses import dataclass
from typing import Unpack

from lstsq.core import Array
from lstsq.topics.pictures.contour_map import ContourMap
from lstsq.topics.pictures.landscape import Landscape
from lstsq.views.drawing import Handle, Shape, Style, contours
from lstsq.views.typeset import Role

ASPECT = 1.2  # of a window with equal scales


@dataclass(frozen=True)
class Sketch:
    """`kind` names the caption, and `like` is the bowl before its swing. Out of range, there are no shapes."""

    kind: str
    ground: ContourMap
    titles: list[str]
    equal: bool
    like: Landscape | None
    shapes: list[Shape]
    handles: list[Handle]
    is_math: bool = True  # of the titles


def dot(ground: ContourMap, u: Array, role: Role, part: str, label: str = "", **style: Unpack[Style]) -> list[Shape]:
    """Nothing for a point outside the window, whose label would point nowhere."""
    return [contours.dot(ground, u, role, part, label, **style)] if ground.view.holds(u) else []


def slider_ends(shortest: Array, along: Array, reach: float) -> list[Array]:
    """Points that a window must hold, so that with its margin it shows as far as the slider goes."""
    return [shortest + side * 0.8 * reach * along for side in (-1, 1)]
