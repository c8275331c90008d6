"""The vocabulary of pictures. A scene is plain data that either painter, live SVG or Plotly, can show."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lstsq.topics.tidy import ticks
from lstsq.views.typeset import notation
from lstsq.views.typeset.numbers import decimal

Shape = dict[str, Any]
Scene = dict[str, Any]


def shape(kind: str, points: ArrayLike, role: str, part: str = "", label: str = "", **style: Any) -> Shape:
    """One thing to draw, at points with two or three coordinates, in the colour of `role`.

    kind: "arrow" (tail, tip), "line" (through all points), "segments" (two by two), "area" (a polygon), "dots",
        "square" (on a segment, square on the screen) or "label" (at a point).
    label: mathematics, placed near the last point. `words="…"` gives plain text instead, and `middle=True` puts
        either beside the middle of the shape.
    style: width (of a line or dot; 1 is thin and 4 bold), dash, opacity, hollow (dots), link and lights (pointing at
        something that `lights` a word highlights everything with that word in its `link`).
    """
    drawn = {"kind": kind, "points": np.asarray(points, dtype=float).tolist(), "role": role, "part": part, **style}
    if label:
        drawn["label"], drawn["svg"] = label, notation.to_svg(label)
    return drawn


def handle(name: str, at: ArrayLike, role: str, label: str, do: str, step: Sequence[float], **more: Any) -> Shape:
    """A point that can be dragged. It sends `{do, handle: name, at, along, held}`: the pointer's ray in the scene.

    `step` is how far an arrow key moves it, across and up. With `remove="action"`, Delete or a double click sends
    that action. `link` and `lights` are as for shapes.
    """
    point = np.asarray(at, dtype=float).tolist()
    return {"name": name, "at": point, "role": role, "label": label, "do": do, "step": list(step), **more}


def axis(title: str, low: float, high: float, *, is_math: bool = False, marks: int = 7) -> dict[str, Any]:
    """An axis of a plot. Its "ticks" are [value, text] pairs, and may be replaced."""
    values = [[float(value), str(decimal(value, 15))] for value in ticks(low, high, marks)]
    drawn = {"range": [low, high], "ticks": values, "title": title}
    return drawn | {"svg": notation.to_svg(title)} if is_math else drawn


def plot(
    x: dict[str, Any],
    y: dict[str, Any],
    shapes: Iterable[Shape],
    description: str,
    *,
    handles: Iterable[Shape] = (),
    equal: bool = False,
    click: str = "",
) -> Scene:
    """A flat scene between two axes. `equal` gives both one scale; `click` is an action for clicks on empty space."""
    return {
        "flat": True,
        "axes": [x, y],
        "equal": equal,
        "shapes": list(shapes),
        "handles": list(handles),
        "click": click,
        "description": description,
    }
