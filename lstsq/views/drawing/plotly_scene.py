"""The second painter: a scene as a Plotly figure, in plain data."""

import math
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import numpy as np

from lstsq.core import Array, length
from lstsq.topics.geometry import cross, perpendicular_to, unit
from lstsq.topics.pictures.viewpoint import Camera
from lstsq.views.engine.scenes import Axis, Plot, Scene, Shape, SpaceScene
from lstsq.views.typeset.notation import to_italics
from lstsq.views.typeset.palette import colour

Figure = dict[str, Any]  # or a part of one, in Plotly's own schema

_MATH_FONT = "Cambria, Times New Roman, Liberation Serif, serif"
_EYE = 4.0
_REACH = 3.0  # half the side of the cube, in radii; Plotly cuts off what lies outside
_ASPECT = 2.3 * _REACH  # of the cube, at which the stage about fills an orthographic view


def as_text(text: str) -> str:
    """Text that Plotly shows as typed, rather than reading tags, templates or TeX in it."""
    return escape(text, quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def layout(**more: object) -> Figure:
    """The layout that every chart starts from."""
    return {
        "paper_bgcolor": colour("paper"),
        "plot_bgcolor": colour("paper"),
        "font": {"color": colour("ink"), "size": 14, "family": "Lstsq Sans, sans-serif"},
        "margin": {"l": 56, "r": 12, "t": 12, "b": 48},
        "showlegend": False,
        "uirevision": "kept",
        **more,
    }


def chart_axis(axis: Axis) -> Figure:
    ticks = {"tickvals": [at for at, _ in axis["ticks"]], "ticktext": [as_text(text) for _, text in axis["ticks"]]}
    lines = {"gridcolor": colour("rule"), "zerolinecolor": colour("muted"), "linecolor": colour("rule")}
    return {"title": {"text": as_text(axis["title"])}, "range": list(axis["range"]), **ticks, **lines}


def _coordinates(points: Array, flat: bool) -> dict[str, list[float | None]]:
    columns = [[None if math.isnan(value) else value for value in column] for column in points.T.tolist()]
    return dict(zip("xy" if flat else "xyz", columns, strict=False))


def _head(tail: Array, tip: Array, size: float, ink: str) -> Figure:
    """An arrowhead as a small cone."""
    along = unit(tip - tail)
    size = min(size, 0.6 * length(tip - tail))
    side = perpendicular_to([along])
    angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)[:, None]
    rim = tip - size * along + 0.32 * size * (np.cos(angles) * side + np.sin(angles) * cross(along, side))
    return _mesh(np.vstack([tip, rim, rim[:1]]), ink, 1.0)


def _mesh(points: Array, ink: str, opacity: float) -> Figure:
    """A fan of triangles from the first point."""
    count = len(points) - 2
    fan = {"i": [0] * count, "j": list(range(1, count + 1)), "k": list(range(2, count + 2))}
    look = {"color": ink, "opacity": opacity, "lighting": {"ambient": 1, "diffuse": 0, "specular": 0}}
    return {"type": "mesh3d", **_coordinates(points, False), **fan, **look}


def _traces(shape: Shape, points: Array, flat: bool, radius: float) -> list[Figure]:
    kind, ink, width, opacity = shape["kind"], colour(shape["role"]), shape.get("width", 2), shape.get("opacity", 1)
    scatter: Figure = {"type": "scatter" if flat else "scatter3d", "opacity": opacity}
    if kind == "area":
        ink = colour("sheet") if shape["role"] == "space" else ink
        if not flat:
            return [_mesh(points, ink, 0.32 * opacity)]
        fill = {"mode": "none", "fill": "toself", "fillcolor": ink, "opacity": 0.32 * opacity}
        return [scatter | _coordinates(points, flat) | fill]
    if kind == "dots":
        symbol = "circle-open" if shape.get("hollow") else "circle"
        marker = {"color": ink, "size": width * (2 if flat else 1), "symbol": symbol}
        return [scatter | _coordinates(points, flat) | {"mode": "markers", "marker": marker}]
    if kind == "label":
        return []
    line = {"color": ink, "width": width * (1 if flat else 1.8)}
    stroke, in_pieces = points, kind == "segments"
    if shape.get("dash") and flat:
        line["dash"] = "dash"
    elif shape.get("dash") and len(points) == 2:  # WebGL's own dashes come out sparse and uneven
        dashes = int(min(11 * length(points[1] - points[0]) / radius, 100)) + 1
        stroke, in_pieces = np.linspace(points[0], points[1], 2 * dashes), True
    if in_pieces:
        stroke = np.insert(stroke, range(2, len(stroke), 2), np.nan, axis=0)
    traces = [scatter | _coordinates(stroke, flat) | {"mode": "lines", "line": line}]
    if kind == "arrow" and flat:
        head = {"symbol": "arrow", "angleref": "previous", "size": [0, 7 + 2.5 * width], "color": ink}
        traces[0] |= {"mode": "lines+markers", "marker": head | {"opacity": 1, "line": {"width": 0}}}
    elif kind == "arrow" and (points[0] != points[1]).any():
        traces.append(_head(points[0], points[1], radius * (0.03 + 0.012 * width), ink))
    return traces


def _outward(scene: SpaceScene, shape: Shape) -> tuple[float, float]:
    """The direction on the screen, right and up, in which a label is clear of its shape and of the picture's middle."""
    points, camera = np.array(shape["points"]), scene["camera"]
    screen = Camera(np.array(camera["up"]), np.array(camera["toward"])).screen
    along, out = (unit(screen @ v) for v in (points[-1] - points[0], points.mean(axis=0) - scene["focus"]))
    if shape.get("middle"):
        side = np.array([along[1], -along[0]])
        along = side if (side @ out if shape.get("minor") else side[0]) > 0 else -side
    x, y = along.tolist() if shape["kind"] != "area" and along.any() else (0.0, 1.0)
    return x, y


def _annotation(shape: Shape, points: Array, flat: bool, outward: tuple[float, float]) -> Figure:
    at = points.mean(axis=0) if shape.get("middle") else points[0 if shape["kind"] == "area" else -1]
    size = 13 if "words" in shape else 16 if shape.get("minor") else 22
    font = {"color": colour(shape["role"]), "size": size} | ({} if "words" in shape else {"family": _MATH_FONT})
    text = to_italics(shape["label"]) if "label" in shape else as_text(shape["words"])
    place = dict(zip("xy" if flat else "xyz", at.tolist(), strict=False))
    x, y = outward
    side = "left" if x > 0.4 else "right" if x < -0.4 else "center"
    return place | {"text": text, "font": font, "showarrow": False, "xanchor": side, "xshift": 4 * x, "yshift": 14 * y}


def _stretch(scene: Plot) -> float:
    """How many units across are as long on the screen as one unit up, in a plot whose proportions are held fixed."""
    across, up = (axis["range"][1] - axis["range"][0] for axis in scene["axes"])
    return 1.0 if scene["equal"] else 0.6 * across / up


def _square(shape: Shape, stretch: float) -> Shape:
    (x, low), (_, high) = (point[:2] for point in shape["points"])
    right = x + abs(high - low) * stretch
    return shape | {"kind": "area", "points": [[x, low], [x, high], [right, high], [right, low]]}


def _painted(
    shapes: Iterable[Shape], flat: bool, radius: float, scale: float, outward: Callable[[Shape], tuple[float, float]]
) -> tuple[list[Figure], list[Figure]]:
    """The traces and the annotations."""
    data, notes = [], []
    for shape in shapes:
        points = np.array(shape["points"]) / scale
        if not points.size:
            continue
        named = {"name": shape["part"], "hoverinfo": "skip"}
        data += [trace | named for trace in _traces(shape, points, flat, radius / scale)]
        if "label" in shape or "words" in shape:
            notes.append(_annotation(shape, points, flat, outward(shape)))
    return data, notes


def _plot(scene: Plot) -> Figure:
    stretch, has_squares = _stretch(scene), any(shape["kind"] == "square" for shape in scene["shapes"])
    shapes = [_square(shape, stretch) if shape["kind"] == "square" else shape for shape in scene["shapes"]]
    data, notes = _painted(shapes, True, 1.0, 1.0, lambda _: (0.7, 0.7))
    x, y = (chart_axis(axis) | {"automargin": True} for axis in scene["axes"])
    if scene["equal"] or has_squares:
        y |= {"scaleanchor": "x", "scaleratio": stretch}
    return {"data": data, "layout": layout(xaxis=x, yaxis=y, annotations=notes)}


def _space(scene: SpaceScene) -> Figure:
    """Coordinates are the scene's own, except beyond the range of WebGL, where a power of ten divides them all."""
    flat, radius = scene["flat"], scene["radius"]
    scale = 1.0 if 1e-15 < radius < 1e15 else 10.0 ** round(math.log10(radius))
    data, notes = _painted(scene["shapes"], flat, radius, scale, lambda shape: _outward(scene, shape))
    reach = (1.1 if flat else _REACH) * radius / scale
    x, y, z = ({"visible": False, "range": [c / scale - reach, c / scale + reach]} for c in scene["centre"])
    margin = dict.fromkeys("lrtb", 0)
    if flat:
        y["scaleanchor"] = "x"
        return {"data": data, "layout": layout(xaxis=x, yaxis=y, annotations=notes, margin=margin)}
    camera = scene["camera"]
    view = {
        "xaxis": x,
        "yaxis": y,
        "zaxis": z,
        "annotations": notes,
        "aspectmode": "manual",
        "aspectratio": dict.fromkeys("xyz", _ASPECT * camera["zoom"]),
        "dragmode": "orbit",
        "hovermode": False,
        "camera": {
            "eye": {name: _EYE * value for name, value in zip("xyz", camera["toward"], strict=True)},
            "up": dict(zip("xyz", camera["up"], strict=True)),
            "projection": {"type": "orthographic"},
        },
    }
    meta = {"cameraKey": scene["cameraKey"], "aspect": _ASPECT}
    return {"data": data, "layout": layout(scene=view, margin=margin, meta=meta)}


def to_plotly(scene: Scene) -> Figure:
    return _plot(scene) if "axes" in scene else _space(scene)
