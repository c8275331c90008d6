"""What a frame says of a picture. A scene is plain data that either painter, live SVG or Plotly, can show."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict, final

from lstsq.views.typeset import Role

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
