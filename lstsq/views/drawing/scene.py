"""The vocabulary of pictures. A scene is plain data that either painter, live SVG or Plotly, can show."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NotRequired, TypedDict, Unpack, final

import numpy as np
from numpy.typing import ArrayLike

from lstsq.core.dense import Array
from lstsq.core.symbols import spell
from lstsq.topics import tidy
from lstsq.topics.geometry import is_right, unit
from lstsq.views.typeset import notation
from lstsq.views.typeset.numbers import decimal
from lstsq.views.typeset.palette import Role

Kind = Literal[
    "arrow",  # from a tail to a tip
    "line",  # through all the points
    "segments",  # two by two
    "area",  # a polygon
    "dots",
    "square",  # on a segment, and square on the screen
    "label",  # at a point
]
Tick = tuple[float, str]


class Linked(TypedDict, total=False):
    """Pointing at something that `lights` a word highlights everything with that word in its `link`."""

    link: str
    lights: str


class Style(Linked, total=False):
    width: float  # of a line or dot: 1 is thin and 4 bold
    dash: bool
    opacity: float
    hollow: bool  # of dots
    words: str  # plain text, in place of a label
    middle: bool  # the label stands beside the middle of the shape, not near its last point
    minor: bool  # the label is small, and is left out where there is no room
    factor: float  # the vector is drawn at this many times its length


class Named(TypedDict, total=False):
    label: str
    svg: str


class Shape(Style, Named):
    kind: Kind
    points: list[list[float]]
    role: Role
    part: str


class HandleOptions(Linked, total=False):
    remove: str  # the action that Delete or a double click sends
    guarded: bool  # a finger does not move it, since it may only be scrolling


class Handle(HandleOptions):
    """A point that can be dragged. It sends `{do, handle: name, at, along, held}`: the pointer's ray in the scene."""

    name: str
    at: list[float]
    role: Role
    label: str
    do: str
    step: list[float]  # how far an arrow key moves it, across and up


class Axis(TypedDict):
    range: tuple[float, float]
    ticks: Sequence[Tick]
    title: str
    svg: NotRequired[str]


class _Scene(TypedDict):
    flat: bool
    shapes: list[Shape]
    handles: list[Handle]
    description: str


@final
class Plot(_Scene):
    """A flat scene between two axes."""

    axes: tuple[Axis, Axis]
    equal: bool  # both axes have one scale
    click: str  # the action for a click on empty space


class CameraData(TypedDict):
    up: list[float]
    toward: list[float]
    zoom: float


@final
class SpaceScene(_Scene):
    """A scene seen through a camera. `centre`, `radius` and `frame` are those of its `Stage`."""

    camera: CameraData
    cameraKey: str  # where in the state the visitor's turning of it goes
    centre: list[float]
    radius: float
    frame: list[float]
    focus: list[float]  # the point on which zooming closes in
    sheet: NotRequired[list[float]]  # the normal of a plane through 0, behind which shapes are paler


Scene = Plot | SpaceScene


def shape(kind: Kind, points: ArrayLike, role: Role, part: str = "", label: str = "", **style: Unpack[Style]) -> Shape:
    """One thing to draw, at points with two or three coordinates, in the colour of `role`. `label` is mathematics."""
    places = np.asarray(points, dtype=float).tolist()
    named: Named = {"label": spell(label), "svg": notation.to_svg(label)} if label else {}
    return {"kind": kind, "points": places, "role": role, "part": part, **style, **named}


def right_angle(corner: Array, first: Array, second: Array, size: float, role: Role = "residual") -> list[Shape]:
    """The mark between two directions, or nothing if their angle is not a right one."""
    u, v = unit(first), unit(second)
    if not (u.any() and v.any() and is_right(u, v)):
        return []
    u, v = corner + size * u, size * v
    return [shape("line", [u, u + v, corner + v], role, "right-angle", width=1.6)]


def handle(
    name: str, at: ArrayLike, role: Role, label: str, do: str, step: Sequence[float], **more: Unpack[HandleOptions]
) -> Handle:
    point = [*np.asarray(at, dtype=float).tolist(), 0.0][:3]
    return {**more, "name": name, "at": point, "role": role, "label": label, "do": do, "step": list(map(float, step))}


@lru_cache(maxsize=256)
def _round_ticks(low: float, high: float, marks: int) -> tuple[Tick, ...]:
    return tuple([(float(value), str(decimal(value, 15))) for value in tidy.ticks(low, high, marks)])


def axis(
    title: str, low: float, high: float, *, is_math: bool = False, marks: int = 7, ticks: Sequence[Tick] | None = None
) -> Axis:
    """Unless it is given its `ticks`, an axis has at most about `marks` of them, at round values."""
    ends = float(low), float(high)
    drawn: Axis = {"range": ends, "ticks": _round_ticks(*ends, marks) if ticks is None else ticks, "title": title}
    if is_math:
        drawn["title"], drawn["svg"] = spell(title), notation.to_svg(title)
    return drawn


def plot(
    x: Axis,
    y: Axis,
    shapes: Iterable[Shape],
    description: str,
    *,
    handles: Iterable[Handle] = (),
    equal: bool = False,
    click: str = "",
) -> Plot:
    return Plot(
        flat=True,
        axes=(x, y),
        equal=equal,
        shapes=list(shapes),
        handles=list(handles),
        click=click,
        description=description,
    )
