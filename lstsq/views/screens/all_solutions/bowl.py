"""The space of x while there is one solution: its bowl, and x̂ running away as the last column swings."""

from functools import lru_cache
from typing import Unpack

import numpy as np

from lstsq.core import Array, length
from lstsq.topics.geometry import unit
from lstsq.topics.pictures import landscape
from lstsq.topics.pictures.contour_map import ContourMap
from lstsq.topics.pictures.landscape import Landscape
from lstsq.topics.solutions.family import family
from lstsq.topics.solutions.swing import END, Swing
from lstsq.views.drawing import Shape, Style, contours, shape
from lstsq.views.drawing.contours import Sketch
from lstsq.views.engine import Context
from lstsq.views.screens.all_solutions.keys import BOWL, TROUGH
from lstsq.views.screens.all_solutions.situation import Situation
from lstsq.views.typeset import Role, sub

ASPECT = 1.2  # of a window with equal scales
_IN_VIEW = 2.5  # the window holds x̂ until its last entry has grown this many times


def dot(ground: ContourMap, u: Array, role: Role, part: str, label: str = "", **style: Unpack[Style]) -> list[Shape]:
    """Nothing for a point outside the window, whose label would point nowhere."""
    return [contours.dot(ground, u, role, part, label, **style)] if ground.view.holds(u) else []


def slider_ends(shortest: Array, along: Array, reach: float) -> list[Array]:
    """Points that a window must hold, so that with its margin it shows as far as the slider goes."""
    return [shortest + side * 0.8 * reach * along for side in (-1, 1)]


def _is_even(swing: Swing) -> bool:
    """Whether the two unknowns are of like size, so that the bowl can be read at equal scales."""
    return not swing.factor or 0.1 <= abs(float(swing.factor)) <= 10


def keeps_window(swing: Swing) -> bool:
    """Whether the trough at the end of the swing is seen in the bowl's own window, so that one becomes the other."""
    return swing.problem.columns <= 2 and _is_even(swing)


def _axes(swing: Swing) -> list[int]:
    """The unknowns that the swing changes."""
    return sorted({swing.onto, swing.problem.columns - 1})


@lru_cache(maxsize=32)
def _unswung(swing: Swing) -> tuple[Landscape, list[Array]]:
    """The bowl before the swing, and the points that stay in view throughout."""
    n = swing.problem.columns
    land = landscape.landscape(swing.solution, landscape.axes(n, *_axes(swing)))
    points = [np.zeros(land.dimension), land.place(swing.escape(_IN_VIEW))]
    if keeps_window(swing) and n == 2:
        problem, end = swing.at(END)
        points += slider_ends(end.x, unit(np.array([-float(swing.factor), 1.0])), family(problem, end).reach)
    return land, points


def first_map(ctx: Context, swing: Swing) -> ContourMap:
    """The bowl before the swing, in one window for the whole of it."""
    ctx.remember(TROUGH, ())
    land, points = _unswung(swing)
    aspect = ASPECT if _is_even(swing) else None
    return contours.steady_map(ctx, BOWL, land, points, aspect, follow=True)


def _trail(ground: ContourMap, start: Array, here: Array) -> list[Shape]:
    """The way that x̂ has come, ending in an arrow once it has left the window."""
    gone = not ground.view.holds(here)
    end = [start, *ground.chord(start, unit(here - start))][-1] if gone else here
    shapes = []
    if len(start) == 2:
        shapes += [shape("line", [start, end], "projection", "trail", width=2, dash=True)]
        shapes += dot(ground, start, "projection", "start", width=4, hollow=True)
    if gone:
        tip = ground.spots([0.25 * start + 0.75 * end, 0.03 * start + 0.97 * end])
        shapes.append(shape("arrow", tip, "projection", "runaway", "x̂", width=4, middle=True))
    return shapes


def sketch(ctx: Context, now: Situation, swing: Swing) -> tuple[str, Sketch]:
    """The name of its caption, and the sketch. Out of range, that has no shapes."""
    first = first_map(ctx, swing)
    n, before = now.problem.columns, first.land
    land = landscape.landscape(now.solution, before.directions) if now.position else before
    ground, shapes = ContourMap(land, first.view), []
    if land.drawable and before.drawable:
        shapes += _trail(ground, before.centre, land.centre) if length(land.centre - before.centre) else []
        shapes += dot(ground, land.centre, "projection", "x", "x̂", width=7)
    kind = "parabola" if n == 1 else "bowl" if n == 2 else "bowl_slice"
    return kind, Sketch(ground, [f"x{sub(j + 1)}" for j in _axes(swing)], shapes, equal=_is_even(swing), like=before)
