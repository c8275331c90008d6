"""The space of x as a picture: the error's contours (a parabola for one unknown), live or as a Plotly surface."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from lstsq.core import Array, spell
from lstsq.topics.pictures import contour_map
from lstsq.topics.pictures.contour_map import ContourMap
from lstsq.topics.pictures.landscape import Landscape
from lstsq.views.drawing.plotly_scene import Figure, as_text
from lstsq.views.drawing.scene import axis, plot, shape
from lstsq.views.drawing.steady import steady
from lstsq.views.drawing.surface import Box
from lstsq.views.engine import Context, Numbers
from lstsq.views.engine.scenes import Axis, Handle, Plot, Shape, Style
from lstsq.views.typeset import Role, decimal, sup
from lstsq.views.typeset.palette import colour

_CURVE = np.linspace(-1, 1, 61)[:, None]
_MESH = np.linspace(-1, 1, 41)[:, None]


def steady_map(
    ctx: Context, key: Numbers, land: Landscape, points: ArrayLike, aspect: float | None = None, *, follow: bool = False
) -> ContourMap:
    """A map that shows `points`. With `follow`, a drag moves it after all when the lowest point would leave it."""
    view = steady(
        ctx,
        key,
        lambda numbers: contour_map.recalled(numbers, land.dimension),
        lambda before: contour_map.window(land, points, aspect=aspect, before=before),
        lambda before: not follow or before.holds(land.centre),
    )
    return ContourMap(land, view)


def dot(ground: ContourMap, u: Array, role: Role, part: str, label: str = "", **style: Unpack[Style]) -> Shape:
    return shape("dots", ground.spots(u), role, part, label, **style)


def contour_through(ground: ContourMap, u: Array) -> list[Shape]:
    """The points whose error is the same as at the visitor's own u."""
    if ground.land.dimension == 1:
        ends = [[end, float(ground.heights(u))] for end in ground.view.ranges[0]]
        return [shape("line", ends, "own", "own-contour", width=1.4, dash=True)]
    outlines = ground.outlines([float(ground.land.gaps(u))])
    return [shape("line", outline, "own", "own-contour", width=1.8) for outline in outlines]


def trough_floor(ground: ContourMap) -> list[Shape]:
    """The line of solutions, where a plane holds one."""
    if ground.land.dimension == 1 or ground.land.R.diagonal().all():
        return []
    return [shape("line", floor, "solutions", "solutions", width=3) for floor in ground.outlines([0.0])]


def _error_title(ground: ContourMap) -> str:
    return spell("‖b − Ax‖²") + f" / 10{sup(ground.power)}" * bool(ground.power)


@lru_cache(maxsize=64)
def level_labels(ground: ContourMap) -> list[Shape]:
    """The error on every other contour."""
    if ground.land.dimension == 1 or not ground.land.drawable or ground.power:
        return []
    places = ground.label_places()
    return [
        shape("dots", [u], "space", "level", words=str(decimal(height)), width=1.8, minor=True)
        for u, height in zip(places, ground.heights(places).tolist(), strict=True)
    ]


@lru_cache(maxsize=64)
def _rings(ground: ContourMap) -> list[Shape]:
    return [shape("area", outline, "space", "contour", width=1) for outline in ground.outlines(ground.rings)]


@dataclass(frozen=True)
class Sketch:
    """A contour map with `shapes` on top, in its coordinates, before it is painted."""

    ground: ContourMap
    titles: Sequence[str]  # of its coordinates
    shapes: Sequence[Shape] = ()
    handles: Sequence[Handle] = ()
    equal: bool = False  # both have one scale, which wants a window with an aspect
    is_math: bool = True  # of the titles
    like: Landscape | None = None  # whose vertical scale it is drawn on, so that the two can be compared

    def _axes(self, marks: int) -> list[Axis]:
        named = zip(self.titles, self.ground.view.ranges, strict=False)
        return [axis(title, *ends, is_math=self.is_math, marks=marks) for title, ends in named]

    def scene(self, description: str, click: str = "") -> Plot:
        ground, land, view, axes = self.ground, self.ground.land, self.ground.view, self._axes(6)
        if land.dimension == 2:
            under = _rings(ground)
        else:
            u, room = view.middle + view.half * _CURVE, 1.08 if (self.like or land).R.any() else 1.6
            axes.append(axis(_error_title(ground), 0.0, room * ground.top(u, self.like), marks=6))
            under = [shape("line", ground.spots(u), "space", "parabola", width=3)] if land.drawable else []
        shapes, equal = [*under, *self.shapes], self.equal and land.dimension == 2
        return plot(axes[0], axes[1], shapes, description, handles=self.handles, equal=equal, click=click)

    def surface(self, parts: Collection[str]) -> Figure:
        """A plane's landscape as a Plotly surface. The dots and lines among these `parts` are laid on it."""
        ground, land, view = self.ground, self.ground.land, self.ground.view
        u, v = (view.middle + view.half * _MESH).T
        mesh = np.stack(np.meshgrid(u, v), axis=-1)
        box = Box([*self._axes(5), axis(_error_title(ground), 0.0, ground.top(mesh, self.like), marks=5)])
        heights = ground.heights(mesh) if land.drawable else np.zeros(mesh.shape[:2])
        bowl = box.sheet("landscape", u, v, heights, "sheet", "space", 0.72)
        marks = [drawn for drawn in self.shapes if drawn["part"] in parts and drawn["kind"] in ("dots", "line")]
        laid = [_laid(ground, box, drawn) for drawn in [*_rings(ground), *marks]]
        # From the front and nearly along the valley, so that its near wall does not hide its floor.
        angle = (ContourMap(self.like or land, view).valley() + 0.1) % math.pi - math.pi + 0.25
        eye = round(1.75 * math.cos(angle), 2), round(1.75 * math.sin(angle), 2), 1.05
        figure = box.figure([bowl, *laid], (1, view.size(1) / view.size(0) if self.equal else 1, 0.7), eye, 0.18)
        figure["layout"]["scene"]["hovermode"] = False
        return figure


def _laid(ground: ContourMap, box: Box, drawn: Shape) -> Figure:
    points, role, width = np.reshape(drawn["points"], (-1, 2)), drawn["role"], drawn.get("width", 2)
    if drawn["kind"] != "dots":
        return box.line(drawn["part"], ground.draped(points), role, min(2 * width, 5))
    dots = box.dots(drawn["part"], ground.laid(points), role, max(width, 7), hollow=drawn.get("hollow", False))
    text, font = as_text(drawn.get("label") or drawn.get("words", "")), {"color": colour(role), "size": 16}
    return dots | {"mode": "markers+text", "textposition": "top center", "text": text, "textfont": font}
