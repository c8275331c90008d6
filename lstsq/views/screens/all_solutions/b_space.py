"""The right-hand picture: in the space of b, the columns weighted by x and laid tip to tail."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from lstsq.core import Array, Solution, length, to_floats
from lstsq.topics.geometry import perpendicular_to, unit
from lstsq.topics.pictures.diagram import Vectors
from lstsq.topics.solutions.family import Family
from lstsq.topics.solutions.swing import END
from lstsq.views.drawing import Shape, Space, shape, space_shapes
from lstsq.views.engine import Context
from lstsq.views.engine.keys import SPACE
from lstsq.views.parts import picture
from lstsq.views.screens.all_solutions.keys import SWING
from lstsq.views.screens.all_solutions.situation import Situation
from lstsq.views.typeset import Html, Role, sub

_LAYERS = space_shapes.LAYERS - {"axes", "path"}
_ROOM = 2.2  # times ‖b‖: the view makes room for corners of a walk up to this far out
_FARTHEST = 1000  # radii: a longer walk is not drawn
_LANE = 0.11  # radii, between steps that are drawn side by side


def _corners(solution: Solution, x: Array) -> Array:
    """The ends of x₁a₁, x₁a₁ + x₂a₂, …, as rows."""
    with np.errstate(all="ignore"):
        return np.cumsum(solution.A.T * x[:, None], axis=0)


@lru_cache(maxsize=32)
def _visited(solution: Solution, family: Family | None) -> list[Array]:
    """Corners that the walk reaches for the marked solutions, and at the ends of the first slider."""
    solutions = [solution.x]
    if family:
        first, *others = family.scales
        ends = [[first.value(side * first.notches), *(scale.best for scale in others)] for side in (-1, 1)]
        solutions += map(to_floats, [family.basic, *map(family.member, ends)])
    room = _ROOM * (length(solution.b) or float(abs(solution.A).max()))
    return [corner for x in solutions for corner in _corners(solution, x)[:-1] if length(corner) <= room]


def _in_view(now: Situation) -> list[Array]:
    if now.swing:  # one view for the whole swing
        return [*_visited(now.swing.solution, None), now.swing.solution.projection]
    return _visited(now.solution, now.chosen and now.chosen.family)


def choose_first_camera(ctx: Context) -> None:
    """A link may open in mid swing. The camera should suit the problem before it."""
    if ctx[SWING] and SPACE.aimed not in ctx and SPACE.chosen not in ctx and ctx.problem.rows >= 3:
        space = Space(ctx)
        space.aim(space.camera)


def space_for(ctx: Context, now: Situation) -> Space:
    last = now.swing.at(END)[1] if now.swing else now.solution
    lanes = [last.projection - 0.2 * length(last.b) * unit(last.residual)] * (last.rank == 1 < len(last.x))
    return Space(ctx, Vectors.of(now.solution), also=[*_in_view(now), *lanes])


def _beside(space: Space, corners: Sequence[Array], role: Role) -> tuple[list[Shape], list[tuple[Array, Array]]]:
    """Steps along one line would hide each other, so each gets a lane beside it. Returns the ties, and the steps."""
    line, residual = space.diagram.span[0], space.diagram.residual
    flat_side = np.array([line[1], -line[0], 0.0])
    side = -unit(residual) if residual.any() else flat_side if space.diagram.flat else -perpendicular_to([line])
    lane = side * space.stage.radius * min(_LANE, 3 * _LANE / len(corners))
    steps = [(corners[j] + (j + 1) * lane, corners[j + 1] + (j + 1) * lane) for j in range(len(corners) - 1)]
    ties = [corners[0], *(end for step in steps for end in step), corners[-1]]
    return [shape("segments", ties, role, "tie", width=1, opacity=0.6)], steps


def _walk(space: Space, now: Situation) -> tuple[list[Shape], str]:
    """The steps xⱼaⱼ, and the name of a message on how they are drawn, if they need one."""
    if not now.solution.rank:
        return [], "nowhere"
    if not now.solution.A[:, now.x != 0].any():
        return [], "no_steps"
    with np.errstate(all="ignore"):
        corners = [space_shapes.ORIGIN, *(_corners(now.solution, now.x)[:-1] @ space.diagram.basis)]
    if not all(length(corner) <= _FARTHEST * space.stage.radius for corner in corners):
        return [], "too_long"
    corners.append(space.diagram.point)
    shapes: list[Shape] = []
    steps = list(pairwise(corners))
    note = "shadows" if space.diagram.kind == "slice" else ""
    if now.solution.rank == 1 and len(steps) > 1:
        (shapes, steps), note = _beside(space, corners, now.role), "beside"
    name = "x" if now.chosen else "x̂"
    for j, step in enumerate(steps if len(steps) > 1 else []):
        if now.x[j] and length(step[1] - step[0]) > 1e-9 * space.stage.radius:
            label = f"{name}{sub(j + 1)}a{sub(j + 1)}" if len(steps) <= 4 else ""
            style = space_shapes.LEG | {"width": 3, "dash": not now.chosen}
            shapes.append(shape("arrow", step, now.role, f"step-{j + 1}", label, **style))
    return shapes, note


def _ways(now: Situation) -> str:
    """The name of the message on how many walks reach Ax̂."""
    if not now.chosen:
        return "one"
    return "same" if now.solution.A[:, list(now.chosen.family.free)].any() else "fixed"


def _track(space: Space, now: Situation) -> list[Shape]:
    """The way that the tip of the last column goes."""
    if not now.swing or now.position == END or len(now.x) - 1 not in space.diagram.columns:
        return []
    A, factor = now.swing.solution.A, space.stage.factors[-1]
    ends = [A[:, -1], float(now.swing.factor) * A[:, now.swing.onto]]
    if not all(space.diagram.holds(end) for end in ends):
        return []
    return [
        shape("line", [space.diagram.place(end) * factor for end in ends], "solutions", "track", width=1.6, dash=True)
    ]


def figure(ctx: Context, now: Situation) -> Html:
    space = space_for(ctx, now)
    shapes, _ = space_shapes.standard(space, _LAYERS, now.x, _in_view(now))
    walk, note = _walk(space, now)
    # The handles write to the grid, so they are offered only while the picture is the grid's own.
    handles = [] if now.position else picture.grid_handles(space, columns=not now.chosen)
    said = ctx.say(f"solutions.walk.{note or _ways(now)}")
    shapes += [*_track(space, now), *walk]
    return picture.picture(space, shapes, (), handles, said, picture.describe(ctx, now.solution))
