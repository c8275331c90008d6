"""The left-hand picture: the error over the space of x, as a bowl with one lowest point or a trough with many."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from lstsq.core.rationals import to_floats
from lstsq.core.solution import Array
from lstsq.topics import landscape
from lstsq.topics.family import family
from lstsq.topics.geometry import length, unit
from lstsq.topics.landscape import Landscape, Window
from lstsq.topics.swing import END, Swing
from lstsq.views import contours
from lstsq.views.all_solutions.situation import Choice, Situation
from lstsq.views.context import Context
from lstsq.views.notation import sub
from lstsq.views.scene import Shape, handle, shape

_ASPECT = 1.2
_CIRCLE = np.array([np.cos(np.linspace(0, 2 * np.pi, 61)), np.sin(np.linspace(0, 2 * np.pi, 61))]).T
_KEY_NOTCHES = 2  # an arrow key must get clear of the pull of a marked solution
_IN_VIEW = 2.5  # the window holds x̂ until its last entry has grown this many times


@dataclass(frozen=True, eq=False)
class Sketch:
    """A landscape and what is marked on it. `kind` names its caption; `like` is the landscape before the swing."""

    kind: str
    land: Landscape
    view: Window
    titles: list[str]
    equal: bool
    like: Landscape | None
    shapes: list[Shape] = field(default_factory=list)
    handles: list[Shape] = field(default_factory=list)

    def dot(self, u: Array, role: str, part: str, label: str = "", **style: object) -> list[Shape]:
        """Nothing for a point outside the window, whose label would point nowhere."""
        return [shape("dots", contours.spots(self.land, self.view, u), role, part, label, **style)] * self.view.holds(u)

    def chord(self, point: Array, along: Array) -> Array:
        """The ends of the part of a line that lies in the window; none if it passes by."""
        with np.errstate(all="ignore"):
            low, high = np.sort(
                [(self.view.middle + side * self.view.half - point) / along for side in (-1, 1)], axis=0
            )
        start, stop = float(np.nanmax([*low, -np.inf])), float(np.nanmin([*high, np.inf]))
        return point + np.outer([start, stop], along) if -np.inf < start < stop < np.inf else np.empty((0, len(point)))

    def line(self, point: Array, along: Array, role: str, part: str, label: str = "", **style: object) -> Shape:
        return shape("line", contours.spots(self.land, self.view, self.chord(point, along)), role, part, label, **style)


def _is_even(swing: Swing) -> bool:
    """Whether the two unknowns are of like size, so that the bowl can be read at equal scales."""
    return not swing.factor or 0.1 <= abs(swing.factor) <= 10


def _swing_axes(swing: Swing) -> list[int]:
    return sorted({swing.onto, swing.problem.columns - 1})


def _line_ends(land: Landscape, shortest: Array, along: Array, reach: float) -> list[Array]:
    with np.errstate(all="ignore"):
        return [land.place(shortest) + side * 0.8 * reach * along for side in (-1, 1)]


@lru_cache(maxsize=32)
def _unswung(swing: Swing) -> tuple[Landscape, list[Array]]:
    """The bowl before the swing, and the points that stay in view throughout."""
    n = swing.problem.columns
    land = landscape.landscape(swing.solution, landscape.axes(n, *_swing_axes(swing)))
    points = [np.zeros(land.dimension), land.place(swing.escape(_IN_VIEW))]
    problem, end = swing.at(END)
    if n <= 2 and _is_even(swing) and end.rank < n:
        along = unit(np.array([-float(swing.factor), 1.0]))[-n:]
        points += _line_ends(land, end.x, along, family(problem, end).reach)
    return land, points


def _bowl_window(ctx: Context, swing: Swing) -> Window:
    ctx.set("_trough", "")
    return contours.steady_window(ctx, "_bowl", *_unswung(swing), _ASPECT if _is_even(swing) else None)


def _bowl(ctx: Context, now: Situation, swing: Swing) -> Sketch:
    n, axes, (before, _) = now.problem.columns, _swing_axes(swing), _unswung(swing)
    land, view = landscape.landscape(now.solution, before.directions), _bowl_window(ctx, swing)
    kind = "parabola" if n == 1 else "bowl" if n == 2 else "bowl_slice"
    sketch = Sketch(kind, land, view, [f"x{sub(j + 1)}" for j in axes], _is_even(swing), before)
    if not (land.drawable and before.drawable):
        return sketch
    start, here = before.centre, land.centre
    if now.position and length(here - start):
        ends = [start, here] if view.holds(here) else [start, *sketch.chord(start, unit(here - start))[1:]]
        if n > 1:
            sketch.shapes.append(shape("line", ends, "projection", "trail", width=2, dash=True))
            sketch.shapes.extend(sketch.dot(start, "projection", "start", width=4, hollow=True))
        if not view.holds(here):
            tip = contours.spots(land, view, [0.25 * start + 0.75 * ends[-1], 0.03 * start + 0.97 * ends[-1]])
            sketch.shapes.append(shape("arrow", tip, "projection", "runaway", "x̂", width=4, middle=True))
    sketch.shapes.extend(sketch.dot(here, "projection", "x", "x̂", width=7))
    return sketch


def _trough_window(ctx: Context, now: Situation, choice: Choice) -> tuple[Window, Landscape | None]:
    """At the end of a swing the bowl's own window goes on, so that the bowl is seen to become the trough."""
    land, family = choice.trough.land, choice.family
    if now.swing and len(choice.x) <= 2 and _is_even(now.swing):
        view = _bowl_window(ctx, now.swing)
        if ctx.dragging or view.holds(now.x):
            return view, _unswung(now.swing)[0]
    ctx.set("_bowl", "")
    along = choice.trough.along if now.solution.rank else np.ones(land.dimension)
    ends = _line_ends(land, to_floats(family.shortest), along, family.reach)
    points = [np.zeros(land.dimension), land.place(now.x), *ends]
    return contours.steady_window(ctx, "_trough", land, points, _ASPECT), None


def _subspaces(sketch: Sketch, shortest: Array, along: Array) -> list[Shape]:
    """Null A and Row A, and why the solution in Row A is the shortest: its circle only touches the line."""
    origin, across, size = np.zeros(2), np.array([-along[1], along[0]]), 0.08 * float(sketch.view.half[1])
    down = -size * (unit(shortest) if length(shortest) else across)
    shapes = [
        sketch.line(
            origin, across * (-1 if across[1] < 0 else 1), "column", "row-space", "Row A", width=1.6, dash=True
        ),
        shape("line", shortest + np.array([down, down + size * along, size * along]), "ink", "right-angle", width=1.6),
    ]
    if length(shortest) > 1e-3 * size:
        shapes += [
            sketch.line(origin, along, "solutions", "null-space", "Null A", width=1.6, dash=True),
            shape("line", length(shortest) * _CIRCLE, "projection", "circle", width=1, opacity=0.55),
        ]
    return shapes


def _textbook(ctx: Context, sketch: Sketch, basic: Array, along: Array) -> list[Shape]:
    """The ring, and its name far enough above the line to be clear of it."""
    marks = sketch.dot(basic, "ink", "textbook", width=7, hollow=True)
    if not marks:
        return []
    above = np.array([-along[-1], along[0]]) * np.sign(along[0] or 1) * (len(along) == 2)
    spot = marks[0]["points"] + 0.06 * sketch.view.half[0] * above
    return [*marks, shape("label", spot, "ink", "textbook-name", words=ctx.text("solutions.textbook"))]


def _trough(ctx: Context, now: Situation, choice: Choice) -> Sketch:
    family, trough, n, rank = choice.family, choice.trough, len(choice.x), now.solution.rank
    land, (view, like) = trough.land, _trough_window(ctx, now, choice)
    if not rank:
        kind = "level" if n <= 2 else "level_slice"
    else:
        kind = "trough" if n == 2 else "trough_slice" if len(family.free) == 1 else "trough_line"
    sliced = kind.startswith("trough_")
    titles = [ctx.text("solutions.along_null"), ctx.text("solutions.along_row")] if sliced else ["x₁", "x₂"]
    sketch = Sketch(kind, land, view, titles, True, like)
    here, shortest, basic = (land.place(to_floats(x)) for x in (choice.x, family.shortest, family.basic))
    if not (land.drawable and view.holds(shortest)):
        return sketch
    shapes, along, origin = sketch.shapes, trough.along, np.zeros(land.dimension)
    if rank or n == 1:
        shapes += _subspaces(sketch, shortest, along) if rank else []
        name = "x̂ + Null A" if any(family.shortest) else "Null A"
        shapes.append(sketch.line(shortest, along, "solutions", "solutions", name, width=5))
        with np.errstate(all="ignore"):
            step = np.where(abs(along) > 0.05, _KEY_NOTCHES * trough.notch_length / abs(along), 0.0)
    else:
        outline = view.middle + view.half * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        shapes.append(shape("area", outline, "solutions", "solutions", "Null A", opacity=0.5))
        step = _KEY_NOTCHES * to_floats([scale.step for scale in family.scales[:2]])
    if n > 1 and (rank or not any(choice.x[2:])):
        for end, role, part in [(shortest, "projection", "to-shortest"), (here, "own", "to-x")]:
            shapes += [shape("line", [origin, end], role, part, width=2.5)] * view.holds(end)
    if rank or not any(choice.x[2:]):
        shapes += sketch.dot(origin, "ink", "origin", "0", width=3) if any(family.shortest) else []
        if trough.holds_basic or not rank:
            shapes += _textbook(ctx, sketch, basic, along)
        shapes += sketch.dot(shortest, "projection", "shortest", "x⁺", width=7)
    shapes += sketch.dot(here, "own", "x", "x", width=5)
    at, keys = contours.spots(land, view, here)[0], np.fmin(np.resize(step, 2), 1e300).tolist()
    sketch.handles.append(handle("x", [*at, 0.0], "own", ctx.text("solutions.handle"), "free-drag", keys))
    return sketch


def sketch(ctx: Context, now: Situation) -> Sketch:
    if now.choice:
        return _trough(ctx, now, now.choice)
    assert now.swing
    return _bowl(ctx, now, now.swing)
