"""The space of x as a picture: the error's contours (a parabola for one unknown), live or as a Plotly surface."""

import math
from collections.abc import Iterable, Sequence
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
from lstsq.views.engine.scenes import Handle, Plot, Shape, Style
from lstsq.views.typeset import Role, decimal, sup
from lstsq.views.typeset.palette import colour

_CURVE = np.linspace(-1, 1, 61)[:, None]
_MESH = np.linspace(-1, 1, 41)[:, None]


def steady_map(
    ctx: Context,
    key: Numbers,
    land: Landscape,
    points: ArrayLike = (),
    aspect: float | None = None,
    *,
    follow: bool = False,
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


def contour_through(ground: ContourMap, u: Array, role: Role, part: str = "own-contour") -> list[Shape]:
    """The points whose error is the same as at u."""
    if ground.land.dimension == 1:
        height = float(ground.heights(u))
        return [shape("line", [[end, height] for end in ground.view.ranges[0]], role, part, width=1.4, dash=True)]
    return [shape("line", outline, role, part, width=1.8) for outline in ground.outlines([float(ground.land.gaps(u))])]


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


def scene(
    ground: ContourMap,
    titles: Sequence[str],
    description: str,
    shapes: Iterable[Shape] = (),
    handles: Iterable[Handle] = (),
    *,
    equal: bool = False,
    is_math: bool = True,
    click: str = "",
    like: Landscape | None = None,
) -> Plot:
    """The landscape with `shapes` on top. `titles` name its coordinates; `equal` wants a window with an aspect.

    A parabola is drawn on the vertical scale of the landscape `like`, so that the two can be compared.
    """
    land, view = ground.land, ground.view
    axes = [axis(title, *ends, is_math=is_math, marks=6) for title, ends in zip(titles, view.ranges, strict=False)]
    if land.dimension == 2:
        under = _rings(ground)
    else:
        u, room = view.middle + view.half * _CURVE, 1.08 if (like or land).R.any() else 1.6
        axes.append(axis(_error_title(ground), 0.0, room * ground.top(u, like), marks=6))
        under = [shape("line", ground.spots(u), "space", "parabola", width=3)] if land.drawable else []
    equal = equal and land.dimension == 2
    return plot(axes[0], axes[1], [*under, *shapes], description, handles=handles, equal=equal, click=click)


def surface(
    ground: ContourMap,
    titles: Sequence[str],
    shapes: Iterable[Shape] = (),
    *,
    equal: bool = False,
    is_math: bool = True,
    like: Landscape | None = None,
) -> Figure:
    """A plane's landscape as a Plotly surface, with options as for `scene`. Dots and lines are laid on it."""
    land, view = ground.land, ground.view
    u, v = (view.middle + view.half * _MESH).T
    mesh = np.stack(np.meshgrid(u, v), axis=-1)
    floor = [axis(title, *ends, is_math=is_math, marks=5) for title, ends in zip(titles, view.ranges, strict=True)]
    box = Box([*floor, axis(_error_title(ground), 0.0, ground.top(mesh, like), marks=5)])
    heights = ground.heights(mesh) if land.drawable else np.zeros(mesh.shape[:2])
    bowl = box.sheet("landscape", u, v, heights, "sheet", "space", 0.72)
    marks = [drawn for drawn in shapes if drawn["kind"] in ("dots", "line")]
    laid = [_laid(ground, box, drawn) for drawn in [*_rings(ground), *marks]]
    # From the front and nearly along the valley, so that its near wall does not hide its floor.
    angle = (ContourMap(like or land, view).valley() + 0.1) % math.pi - math.pi + 0.25
    eye = round(1.75 * math.cos(angle), 2), round(1.75 * math.sin(angle), 2), 1.05
    figure = box.figure([bowl, *laid], (1, view.size(1) / view.size(0) if equal else 1, 0.7), eye, 0.18)
    figure["layout"]["scene"]["hovermode"] = False
    return figure


def _laid(ground: ContourMap, box: Box, drawn: Shape) -> Figure:
    points, role, width = np.reshape(drawn["points"], (-1, 2)), drawn["role"], drawn.get("width", 2)
    if drawn["kind"] != "dots":
        return box.line(drawn["part"], ground.draped(points), role, min(2 * width, 5))
    dots = box.dots(drawn["part"], ground.laid(points), role, max(width, 7), hollow=drawn.get("hollow", False))
    text, font = as_text(drawn.get("label") or drawn.get("words", "")), {"color": colour(role), "size": 16}
    return dots | {"mode": "markers+text", "textposition": "top center", "text": text, "textfont": font}
