"""The space of x as a picture: the error's contours (a parabola for one unknown), live or as a Plotly surface."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lstsq.core.solution import Array
from lstsq.topics import landscape
from lstsq.topics.landscape import Landscape, Window
from lstsq.views.drawing.plotly_scene import Figure, as_text, chart_axis, layout
from lstsq.views.drawing.scene import Scene, Shape, axis, plot, shape
from lstsq.views.engine.context import Context
from lstsq.views.engine.state import Numbers
from lstsq.views.typeset.notation import sup
from lstsq.views.typeset.numbers import decimal
from lstsq.views.typeset.palette import colour

_CURVE = np.linspace(-1, 1, 61)[:, None]
_MESH = np.linspace(-1, 1, 41)
_LABEL_ENDS = np.array([[-0.9, -0.6], [0.6, -0.9], [0.9, 0.6], [-0.6, 0.9]])


@lru_cache(maxsize=256)
def _recalled(kept: tuple[float, ...], k: int) -> Window | None:
    """The same object for the same numbers, so that what was drawn for it can be used again."""
    if len(kept) != 2 * k + 1 or min(kept[k:]) <= 1e-306 or max(map(abs, kept)) >= 1e306:
        return None
    middle, half = np.array(kept[:k]), np.array(kept[k:-1])
    return Window(middle, half, kept[-1]) if (half > 1e-12 * np.abs(middle)).all() else None


def steady_window(
    ctx: Context,
    key: Numbers,
    land: Landscape,
    points: ArrayLike = (),
    aspect: float | None = None,
    *,
    follow: bool = False,
) -> Window:
    """A window on `points` that is remembered under a private key. It holds still during a drag, and in actions.

    With `follow`, it moves after all when a drag takes the lowest point out of it.
    """
    before = _recalled(ctx[key], land.dimension)
    still = ctx.dragging and before and (before.holds(land.centre) or not follow)
    view = before if before and still else landscape.window(land, points, aspect=aspect, before=before)
    ctx.remember(key, (*view.middle.tolist(), *view.half.tolist(), view.step))
    return view


def spots(land: Landscape, view: Window, u: ArrayLike) -> Array:
    """Where rows of coordinates are drawn: as they are in a plane, and on the parabola for a line."""
    points = np.clip(np.nan_to_num(np.reshape(u, (-1, land.dimension))), -1e305, 1e305)
    return points if land.dimension == 2 else np.column_stack([points, landscape.heights(land, view, points)])


def contour_through(land: Landscape, view: Window, u: ArrayLike, role: str, part: str = "own-contour") -> list[Shape]:
    """The points whose error is the same as at u."""
    if land.dimension == 1:
        height = float(landscape.heights(land, view, u))
        return [shape("line", [[end, height] for end in view.range(0)], role, part, width=1.4, dash=True)]
    outlines = landscape.contours(land, view, [float(land.gaps(u))])
    return [shape("line", outline, role, part, width=1.8) for outline in outlines]


def _error_title(land: Landscape, view: Window) -> str:
    power = landscape.height_power(land, view)
    return "‖b − Ax‖²" + f" / 10{sup(power)}" * bool(power)


@lru_cache(maxsize=64)
def level_labels(land: Landscape, view: Window) -> list[Shape]:
    """The error on every other contour, along a line from the lowest point: on it the gap grows evenly."""
    if land.dimension == 1 or not land.drawable or landscape.height_power(land, view):
        return []
    ends = view.middle + view.half * _LABEL_ENDS
    gaps = land.gaps(ends)
    end, widest = ends[gaps.argmax()], float(gaps.max())
    places = [end + (1 - gap / widest) * (land.centre - end) for gap in landscape.rings(view)[1::2] if gap < widest]
    return [
        shape("dots", [u], "space", "level", words=str(decimal(float(height))), width=1.8, minor=True)
        for u, height in zip(places, landscape.heights(land, view, np.reshape(places, (-1, 2))), strict=True)
        if view.holds(u)
    ]


@lru_cache(maxsize=64)
def _ground(land: Landscape, view: Window) -> list[Shape]:
    outlines = landscape.contours(land, view, landscape.rings(view))
    return [shape("area", outline, "space", "contour", width=1) for outline in outlines]


def _top(land: Landscape, view: Window, u: Array, like: Landscape | None) -> float:
    """The greatest height at u, of this landscape or of one whose scale it is to be seen on."""
    top = float(landscape.heights(land, view, u).max()) if land.drawable else 0.0
    if like and like.drawable and landscape.height_power(like, view) == landscape.height_power(land, view):
        top = max(top, float(landscape.heights(like, view, u).max()))
    return top or 1.0


def scene(
    land: Landscape,
    view: Window,
    titles: Sequence[str],
    description: str,
    shapes: Iterable[Shape] = (),
    handles: Iterable[Shape] = (),
    *,
    equal: bool = False,
    is_math: bool = True,
    click: str = "",
    like: Landscape | None = None,
) -> Scene:
    """The landscape with `shapes` on top. `titles` name its coordinates; `equal` wants a window with an aspect.

    A parabola is drawn on the vertical scale of the landscape `like`, so that the two can be compared.
    """
    across = axis(titles[0], *view.range(0), is_math=is_math, marks=6)
    if land.dimension == 2:
        up = axis(titles[1], *view.range(1), is_math=is_math, marks=6)
        ground = _ground(land, view)
    else:
        u = view.middle + view.half * _CURVE
        curve, room = spots(land, view, u), 1.08 if (like or land).R.any() else 1.6
        up = axis(_error_title(land, view), 0.0, room * _top(land, view, u, like), marks=6)
        ground = [shape("line", curve, "space", "parabola", width=3)] if land.drawable else []
    equal = equal and land.dimension == 2
    return plot(across, up, [*ground, *shapes], description, handles=handles, equal=equal, click=click)


def surface(
    land: Landscape,
    view: Window,
    titles: Sequence[str],
    shapes: Iterable[Shape] = (),
    *,
    equal: bool = False,
    like: Landscape | None = None,
) -> Figure:
    """A plane's landscape as a Plotly surface, with options as for `scene`. Dots and lines are laid on it."""
    mesh = view.middle + view.half * np.stack(np.meshgrid(_MESH, _MESH), axis=-1)
    z = landscape.heights(land, view, mesh) if land.drawable else np.zeros(mesh.shape[:2])
    top = _top(land, view, mesh, like)
    bowl = {
        "type": "surface",
        "name": "landscape",
        # WebGL has single precision, so the window is drawn from −1 to 1 and the ticks carry the true values.
        "x": _MESH.round(3).tolist(),
        "y": _MESH.round(3).tolist(),
        "z": (z / top).round(4).tolist(),
        "colorscale": [[0, colour("sheet")], [1, colour("space")]],
        "opacity": 0.72,
        "showscale": False,
        "hoverinfo": "skip",
        "lighting": {"ambient": 0.9, "diffuse": 0.25, "specular": 0},
        "contours": {name: {"highlight": False} for name in "xyz"},
    }
    lines = [ring | {"kind": "line"} for ring in _ground(land, view)]
    laid = [_laid(land, view, top, drawn) for drawn in [*lines, *shapes] if drawn["kind"] in ("dots", "line")]
    x, y = (_surface_axis(titles[i], *view.range(i), -1.0) for i in range(2))
    stage = {
        "xaxis": x,
        "yaxis": y,
        "zaxis": _surface_axis(_error_title(land, view), 0.0, top, 0.0),
        "aspectmode": "manual",
        "aspectratio": {"x": 1, "y": float(view.half[1] / view.half[0]) if equal else 1, "z": 0.7},
        "camera": {"eye": _eye(like or land, view), "center": {"x": 0, "y": 0, "z": -0.18}},
        "hovermode": False,
    }
    return {"data": [bowl, *laid], "layout": layout(scene=stage, margin=dict.fromkeys("lrtb", 0))}


def _eye(land: Landscape, view: Window) -> dict[str, float]:
    """From the front and nearly along the valley, so that its near wall does not hide its floor."""
    with np.errstate(all="ignore"):
        R = np.nan_to_num(land.R / np.abs(land.R).max() * (view.half / view.half.max()))
    across, along = np.linalg.svd(R)[2][-1]
    angle = (math.atan2(along, across) + 0.1) % math.pi - math.pi + 0.25
    return {"x": round(1.75 * math.cos(angle), 2), "y": round(1.75 * math.sin(angle), 2), "z": 1.05}


def _surface_axis(title: str, low: float, high: float, start: float) -> dict[str, Any]:
    ticks = axis(title, low, high, marks=5)["ticks"]
    places = [start + (1 - start) * (value - low) / (high - low) for value, _ in ticks]
    texts = [text for _, text in ticks]
    drawn = chart_axis(title, range=[start - 0.02, 1.02], tickvals=places, ticktext=texts, tickfont={"size": 11})
    del drawn["automargin"]  # unknown to 3-D axes
    return drawn | {"zeroline": False, "showspikes": False, "showbackground": False}


def _laid(land: Landscape, view: Window, top: float, drawn: Shape) -> Figure:
    """A shape as a trace on the surface. Lines are subdivided to follow it, and break off at the window's edge."""
    points, ink = np.reshape(drawn["points"], (-1, 2)), colour(drawn["role"])
    if drawn["kind"] == "line" and len(points) > 1:
        along = np.linspace(0, len(points) - 1, (len(points) - 1) * max(2, 160 // len(points)) + 1)
        points = np.column_stack([np.interp(along, range(len(points)), column) for column in points.T])
    with np.errstate(all="ignore"):
        places = np.column_stack([(points - view.middle) / view.half, landscape.heights(land, view, points) / top])
        inside = (np.abs(places[:, :2]).max(axis=1) <= 1.001).tolist()
        columns = [[v if ok else None for v, ok in zip(c, inside, strict=True)] for c in places.round(4).T.tolist()]
    trace = {"type": "scatter3d", "name": drawn["part"], "hoverinfo": "skip", **dict(zip("xyz", columns, strict=True))}
    width = drawn.get("width", 2)
    if drawn["kind"] == "line":
        return trace | {"mode": "lines", "line": {"color": ink, "width": min(2 * width, 5)}}
    marker = {"color": ink, "size": max(width, 7), "symbol": "circle-open" if drawn.get("hollow") else "circle"}
    words = {"text": as_text(drawn.get("label") or drawn.get("words", "")), "textfont": {"color": ink, "size": 16}}
    return trace | {"mode": "markers+text", "marker": marker, "textposition": "top center", **words}
