"""The pictures: the problem, the learner's own attempt, and the projection once they have found it."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from lstsq.core.solution import Array
from lstsq.inputs.requests import Op
from lstsq.topics.geometry import holds, length, unit
from lstsq.topics.practice.entries import Vector
from lstsq.topics.practice.problems import dot
from lstsq.views import picture, space_shapes
from lstsq.views.context import Context
from lstsq.views.controls import button, op, switch
from lstsq.views.formulas import equals
from lstsq.views.markup import Html, el
from lstsq.views.notation import sub
from lstsq.views.numbers import decimal, square_root
from lstsq.views.plotly_scene import to_plotly
from lstsq.views.practice.marking import Marking, mark
from lstsq.views.practice.sheet import Sheet
from lstsq.views.practice.stage import CAMERA, all_around, space_for, unsolved
from lstsq.views.scene import axis, plot, shape
from lstsq.views.space import Space

_GIVEN = ("axes", "column-space", "columns", "b")
_FARTHEST = 8  # times ‖b‖: the view makes room for a point up to here
_DRAWABLE = 10**6


class _Attempt(NamedTuple):
    label: str
    exact: Vector
    point: Array | None  # none if it is too large to draw


def _listed(entries: Iterable[float]) -> str:
    return ", ".join(str(decimal(entry, 4)) for entry in entries)


def _floats(vector: Vector) -> Array | None:
    return np.array(vector, dtype=float) if max(map(abs, vector)) < _DRAWABLE else None


def _attempts(sheet: Sheet, marking: Marking) -> list[_Attempt]:
    points = {"Ax": marking.missed_x and sheet.key.point(marking.missed_x), "p": marking.missed_point}
    return [_Attempt(label, point, _floats(point)) for label, point in points.items() if point]


def _space(sheet: Sheet, marking: Marking) -> tuple[Space, list[Array]]:
    """The space, and the points for which it has room."""
    blind = not marking.shows_foot
    solution = unsolved(sheet.task.problem) if blind else sheet.key.solution
    points = [attempt.point for attempt in _attempts(sheet, marking) if attempt.point is not None]
    also = [point for point in points if length(point) <= _FARTHEST * length(solution.b)]
    also += all_around(solution) if blind else []
    return space_for(sheet.ctx, solution, also, blind=blind), also


def _slant(
    sheet: Sheet, marking: Marking, attempt: _Attempt, is_drawn: bool
) -> Iterator[tuple[str, dict[str, object]]]:
    """What is wrong with the attempt, as messages and their values."""
    key, values = sheet.key, {"name": attempt.label}
    if attempt.label == "p":
        yield "own_point", {}
    if not is_drawn:
        yield "not_drawn", dict(values)
    if attempt.point is None or attempt.label == "p":
        return
    miss = key.miss(attempt.exact)
    leans = [float(unit(a) @ unit(key.solution.b - attempt.point)) for a in key.solution.A.T]
    j = int(np.argmax(np.abs(leans)))
    distance, angle = square_root(dot(miss, miss), True), round(math.degrees(math.acos(leans[j])))
    said: dict[str, object] = {"length": f"{equals(distance)}{distance}", "column": f"a{sub(j + 1)}", "angle": angle}
    if marking.shows_foot:
        best = square_root(key.exact.squared_error, True)
        yield "longer", said | {"best": f"{equals(best)}{best}"}
    else:
        yield "slanted" if angle != 90 else "barely_slanted", said


def space_figure(sheet: Sheet, marking: Marking) -> Html:
    ctx, (space, also), found = sheet.ctx, _space(sheet, marking), marking.shows_foot
    attempts = _attempts(sheet, marking)
    parts = [part for part in space_shapes.PARTS if part != "path" or not attempts] if found else _GIVEN
    shapes, steps = space_shapes.standard(space, parts, also=also)
    said = [("found", {})] if found and not attempts else []
    for label, exact, point in attempts:
        is_drawn = point is not None and holds(space.picture, point)
        if point is not None:
            miss, is_ax = f"b − {label}", label == "Ax"
            shapes += space_shapes.attempt(space, point, triangle=found and is_ax, label=label, miss=miss)
        in_view = is_drawn and any(np.array_equal(point, near) for near in also)  # type: ignore[arg-type]
        said += _slant(sheet, marking, _Attempt(label, exact, point), in_view)
    said = said or [("waiting", {})]
    columns = "; ".join(f"a{sub(j + 1)} = ({_listed(a)})" for j, a in enumerate(space.solution.A.T.tolist()))
    given = ctx.text("practice.picture.description", columns=columns, b=_listed(space.solution.b.tolist()))
    words = [ctx.text(f"practice.picture.{name}", **values) for name, values in said]
    description = " ".join([picture.describe(space) if marking.is_open else given, *words])
    scene = space.scene(shapes, description) | {"cameraKey": CAMERA}
    canvas = ctx.chart("space", to_plotly(scene), description) if ctx.flag("plotly") else ctx.draw("space", scene)
    remarks = [[ctx.say(f"practice.picture.{name}", **values), " "] for name, values in said]
    caption = el("figcaption", picture.caption(space, steps))
    return el("figure.picture", _tools(ctx, space, found), canvas, el("p.hint", remarks), caption)


def _tools(ctx: Context, space: Space, found: bool) -> Html:
    """The views that look at the residual would show where it is."""
    flat = space.picture.flat
    presets = ["edge", "residual", "reset"] if found and not flat else ["reset"]
    buttons = [button(ctx.say(f"picture.view_{name}"), op("practice-camera", preset=name), "quiet") for name in presets]
    return el("div.tools", buttons, switch(ctx, "plotly", ctx.say("picture.plotly_flat" if flat else "picture.plotly")))


def aim(ctx: Context, action: Op) -> None:
    marking = mark(sheet := Sheet(ctx))
    ctx.set(CAMERA, "")
    if marking.shows_foot and action.text("preset") != "reset":
        space, _ = _space(sheet, marking)
        picture.preset(space, action)
        ctx.set(CAMERA, space.ctx.state.get("cam", ""))


def data_figure(sheet: Sheet, marking: Marking) -> Html:
    """For a line fit: the points, and each line with its vertical errors."""
    ctx, t, y = sheet.ctx, sheet.key.solution.A[:, 1], sheet.key.solution.b
    ends = np.array([t.min() - 0.6, t.max() + 0.6])
    lines = {
        "own": _floats(marking.missed_x) if marking.missed_x else None,
        "projection": sheet.key.solution.x if marking.is_open or "x" in marking.found else None,
    }
    shapes, words = [], [ctx.text("practice.picture.points", t=_listed(t.tolist()), y=_listed(y.tolist()))]
    for role, x in lines.items():
        if x is not None:
            errors = np.column_stack([t, y, t, x[0] + x[1] * t]).reshape(-1, 2)
            shapes.append(shape("segments", errors, "own" if role == "own" else "residual", f"{role}-errors", width=2))
            shapes.append(shape("line", np.column_stack([ends, x[0] + x[1] * ends]), role, f"{role}-line", width=3))
            words.append(ctx.text(f"practice.picture.{role}_line", intercept=_listed(x[:1]), slope=_listed(x[1:])))
    shapes.append(shape("dots", np.column_stack([t, y]), "b", "points", width=5.5))
    across, up = axis("t", *ends.tolist(), is_math=True), axis("y", y.min() - 3, y.max() + 3, is_math=True, marks=4)
    return el("figure.data", ctx.draw("data", plot(across, up, shapes, " ".join(words))))
