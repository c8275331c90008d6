"""The makers of shapes, handles, axes and plots."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from lstsq.core import Array, length, spell
from lstsq.topics import tidy
from lstsq.topics.geometry import is_right, unit
from lstsq.views.engine.scenes import Axis, Handle, HandleOptions, Kind, Named, Plot, Shape, Style, Tick
from lstsq.views.typeset import Role, decimal, notation


def shape(kind: Kind, points: ArrayLike, role: Role, part: str = "", label: str = "", **style: Unpack[Style]) -> Shape:
    """One thing to draw, at points with two or three coordinates, in the colour of `role`. `label` is mathematics."""
    places = np.asarray(points, dtype=float).tolist()
    named: Named = {"label": spell(label), "svg": notation.to_svg(label)} if label else {}
    return {"kind": kind, "points": places, "role": role, "part": part, **style, **named}


def right_angle(corner: Array, first: Array, second: Array, size: float, role: Role = "residual") -> list[Shape]:
    """The mark between two directions, or nothing if their angle is not a right one."""
    u, v = unit(first), unit(second)
    if not (length(u) and length(v) and is_right(u, v)):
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
