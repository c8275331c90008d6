"""The space of x when there are many solutions: the trough, its marked solutions, and the chosen one."""

import numpy as np

from lstsq.core import Array, length, per_notation, to_floats
from lstsq.topics.geometry import unit
from lstsq.topics.pictures.contour_map import ContourMap
from lstsq.topics.pictures.landscape import Landscape
from lstsq.topics.solutions.trough import Trough
from lstsq.views.drawing import Shape, contours, handle, right_angle, shape
from lstsq.views.drawing.contours import Sketch
from lstsq.views.engine import Context
from lstsq.views.screens.all_solutions import bowl
from lstsq.views.screens.all_solutions.bowl import ASPECT, dot, slider_ends
from lstsq.views.screens.all_solutions.keys import BOWL, TROUGH
from lstsq.views.screens.all_solutions.situation import Chosen, Situation

_CIRCLE = np.exp(np.linspace(0, 2j * np.pi, 61)).view(float).reshape(-1, 2)
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
_KEY_NOTCHES = 2  # an arrow key must get clear of the pull of a marked solution


def _map(ctx: Context, now: Situation, trough: Trough) -> tuple[ContourMap, Landscape | None]:
    """The map, and the bowl before the swing if it shares that one's window."""
    if now.swing and bowl.keeps_window(now.swing):
        first = bowl.first_map(ctx, now.swing)
        if ctx.dragging or first.view.holds(now.x):
            return ContourMap(trough.land, first.view), first.land
    ctx.remember(BOWL, ())
    land, family = trough.land, trough.family
    along = trough.along if now.solution.rank else np.ones(land.dimension)
    ends = slider_ends(land.place(to_floats(family.shortest)), along, family.reach)
    points = [np.zeros(land.dimension), land.place(now.x), *ends]
    return contours.steady_map(ctx, TROUGH, land, points, ASPECT, follow=True), None


def _upward(along: Array) -> Array:
    """Square to the line of solutions."""
    return np.array([along[1], -along[0]] if along[0] < 0 else [-along[1], along[0]])


def _subspaces(ground: ContourMap, shortest: Array, along: Array) -> list[Shape]:
    """Null A and Row A, and why the solution in Row A is the shortest: its circle only touches the line."""
    origin, size, radius = np.zeros(2), 0.115 * float(ground.view.half[1]), length(shortest)
    apart = radius > 1e-3 * size
    shapes = [
        shape("line", ground.chord(origin, _upward(along)), "column", "row-space", "Row A", width=1.6, dash=True),
        *right_angle(shortest, -(unit(shortest) if apart else _upward(along)), along, size, "ink"),
    ]
    if apart:
        shapes += [
            shape("line", ground.chord(origin, along), "solutions", "null-space", "Null A", width=1.6, dash=True),
            shape("line", radius * _CIRCLE, "projection", "circle", width=1, opacity=0.55),
            shape("line", [origin, shortest], "projection", "to-shortest", width=2.5),
            *dot(ground, origin, "ink", "origin", "0", width=3),
        ]
    return shapes


@per_notation(64)
def _marks(trough: Trough, ground: ContourMap, textbook: str) -> tuple[list[Shape], list[Shape]]:
    """What stays while x moves along the line: the shapes beneath its own, and those above."""
    family, view, along = trough.family, ground.view, trough.along
    shortest, basic = (trough.land.place(to_floats(x)) for x in (family.shortest, family.basic))
    if not (trough.land.drawable and view.holds(shortest)):
        return [], []
    level, plane = len(family.free) == len(family.basic), len(along) == 2
    if level and plane:
        under = [shape("area", view.middle + view.half * _CORNERS, "solutions", "solutions", "Null A", opacity=0.5)]
    else:
        name = "x̂ + Null A" if any(family.shortest) else "Null A"
        under = _subspaces(ground, shortest, along) if plane else []
        under.append(
            shape("line", ground.spots(ground.chord(shortest, along)), "solutions", "solutions", name, width=5)
        )
    over = dot(ground, basic, "ink", "textbook", width=8, hollow=True) if trough.holds_basic else []
    if over:  # the name stands far enough from the line to be clear of it
        spot = [basic + 0.07 * view.half[0] * _upward(along)] if plane else ground.spots(basic) * [1, 0.94]
        over.append(shape("label", spot, "ink", "textbook-name", words=textbook))
    if trough.holds_basic or not level:
        over += dot(ground, shortest, "projection", "shortest", "x⁺", width=6.5)
    return under, over


def _key_steps(trough: Trough, rank: int) -> list[float]:
    """How far the arrow keys move the handle, across and up."""
    with np.errstate(all="ignore"):
        if rank:
            steps = np.where(abs(trough.along) > 0.05, trough.notch_length / abs(trough.along), 0.0)
        else:
            steps = np.resize(to_floats([scale.step for scale in trough.family.scales[:2]]), 2)
        return list(np.fmin(_KEY_NOTCHES * steps, 1e300).tolist())


def sketch(ctx: Context, now: Situation, chosen: Chosen) -> tuple[str, Sketch]:
    trough, n, rank = chosen.trough, len(chosen.x), now.solution.rank
    (ground, like), here = _map(ctx, now, trough), trough.land.place(now.x)
    under, over = _marks(trough, ground, ctx.text("solutions.textbook"))
    shapes, handles = [], []
    if under:
        measured = n > 1 and ground.view.holds(here) and (rank > 0 or trough.holds_basic)
        from_origin = [shape("line", [np.zeros(2), here], "own", "to-x", width=2.5)] if measured else []
        shapes = [*under, *from_origin, *over, *dot(ground, here, "own", "x", "x", width=4.5)]
        at, label = ground.spots(here)[0], ctx.text("solutions.handle")
        handles = [handle("x", at, "own", label, "free-drag", _key_steps(trough, rank))]
    titles, is_math = ["x₁", "x₂"], True
    if not rank:
        kind = "level" if n <= 2 else "level_slice"
    elif n == 2:
        kind = "trough"
    else:
        kind = "trough_slice" if n - rank == 1 else "trough_line"
        titles, is_math = [ctx.text("solutions.along_null"), ctx.text("solutions.along_row")], False
    return kind, Sketch(ground, titles, shapes, handles, equal=True, is_math=is_math, like=like)
