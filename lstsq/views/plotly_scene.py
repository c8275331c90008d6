"""The second painter: a scene as a Plotly figure, in plain data."""

import math
import re
from html import escape
from typing import Any

import numpy as np

from lstsq.core.solution import Array
from lstsq.topics.geometry import cross, length, perpendicular_to, unit
from lstsq.views.palette import colour
from lstsq.views.scene import Scene, Shape

Figure = dict[str, Any]

_MATH_FONT = "Cambria, Times New Roman, Liberation Serif, serif"
_ITALIC = re.compile(r"(?<![&\w])[Aa-z]{1,2}\u0302?(?![a-z;])")  # single letters, not words or entities
_EYE = 2.0
_ASPECT = 3.5  # of the cube, at which the stage about fills an orthographic view


def as_text(text: str) -> str:
    """Text that Plotly shows as typed, rather than reading tags, templates or TeX in it."""
    return escape(text, quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def layout(**more: Any) -> dict[str, Any]:
    """The layout that every chart starts from."""
    return {
        "paper_bgcolor": colour("paper"),
        "plot_bgcolor": colour("paper"),
        "font": {"color": colour("ink"), "size": 14, "family": "Source Sans, sans-serif"},
        "margin": {"l": 56, "r": 12, "t": 12, "b": 48},
        "showlegend": False,
        "uirevision": "kept",
        **more,
    }


def chart_axis(title: str, **more: Any) -> dict[str, Any]:
    lines = {"gridcolor": colour("rule"), "zerolinecolor": colour("muted"), "linecolor": colour("rule")}
    return {"title": {"text": as_text(title)}, "automargin": True, **lines, **more}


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
    scatter = {"type": "scatter" if flat else "scatter3d", "opacity": opacity}
    if kind == "area":
        ink = colour("sheet") if shape["role"] == "space" else ink
        if not flat:
            return [_mesh(points, ink, 0.32 * opacity)]
        fill = {"mode": "none", "fill": "toself", "fillcolor": ink, "opacity": 0.32 * opacity}
        return [scatter | _coordinates(points, flat) | fill]
    if kind == "dots":
        marker = {"color": ink, "size": width * (2 if flat else 1), "symbol": "circle" + "-open" * ("hollow" in shape)}
        return [scatter | _coordinates(points, flat) | {"mode": "markers", "marker": marker}]
    if kind == "label":
        return []
    if kind == "segments":
        points = np.insert(points, range(2, len(points), 2), np.nan, axis=0)
    line = {
        "color": ink,
        "width": width * (1 if flat else 1.8),
        "dash": ("dash" if flat else "longdash") if shape.get("dash") else "solid",
    }
    traces = [scatter | _coordinates(points, flat) | {"mode": "lines", "line": line}]
    if kind == "arrow" and flat:
        head = {"symbol": "arrow", "angleref": "previous", "size": [0, 7 + 2.5 * width], "color": ink}
        traces[0] |= {"mode": "lines+markers", "marker": head | {"opacity": 1, "line": {"width": 0}}}
    elif kind == "arrow" and (points[0] != points[1]).any():
        traces.append(_head(points[0], points[1], radius * (0.03 + 0.012 * width), ink))
    return traces


def _annotation(shape: Shape, points: Array, flat: bool) -> Figure:
    at = points.mean(axis=0) if shape.get("middle") else points[0 if shape["kind"] == "area" else -1]
    size = 13 if "words" in shape else 16 if shape.get("minor") else 22
    font = {"color": colour(shape["role"]), "size": size} | ({} if "words" in shape else {"family": _MATH_FONT})
    text = _ITALIC.sub(r"<i>\g<0></i>", as_text(shape["label"])) if "label" in shape else as_text(shape["words"])
    place = dict(zip("xy" if flat else "xyz", at.tolist(), strict=False))
    return place | {"text": text, "font": font, "showarrow": False, "xanchor": "left", "xshift": 4, "yshift": 10}


def to_plotly(scene: Scene) -> Figure:
    """Coordinates are the scene's own, except beyond the range of WebGL, where a power of ten divides them all."""
    flat, radius = scene["flat"], scene.get("radius", 1.0)
    scale = 1.0 if 1e-15 < radius < 1e15 else 10.0 ** round(math.log10(radius))
    data, notes = [], []
    for shape in scene["shapes"]:
        points = np.array(shape["points"]) / scale
        if not points.size:
            continue
        named = {"name": shape["part"], "hoverinfo": "skip"}
        data += [trace | named for trace in _traces(shape, points, flat, radius / scale)]
        if "label" in shape or "words" in shape:
            notes.append(_annotation(shape, points, flat))
    if "axes" in scene:
        x, y = (_plot_axis(axis) for axis in scene["axes"])
        y |= {"scaleanchor": "x"} if scene["equal"] else {}
        return {"data": data, "layout": layout(xaxis=x, yaxis=y, annotations=notes)}
    reach = (1.1 if flat else 1.7) * radius / scale
    x, y, z = ({"visible": False, "range": [c / scale - reach, c / scale + reach]} for c in scene["centre"])
    margin = dict.fromkeys("lrtb", 0)
    if flat:
        return {
            "data": data,
            "layout": layout(xaxis=x, yaxis=y | {"scaleanchor": "x"}, annotations=notes, margin=margin),
        }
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
    return {
        "data": data,
        "layout": layout(scene=view, margin=margin, meta={"cameraKey": scene["cameraKey"], "aspect": _ASPECT}),
    }


def _plot_axis(axis: dict[str, Any]) -> dict[str, Any]:
    values, texts = [value for value, _ in axis["ticks"]], [as_text(text) for _, text in axis["ticks"]]
    return chart_axis(axis["title"], range=axis["range"], tickvals=values, ticktext=texts)
