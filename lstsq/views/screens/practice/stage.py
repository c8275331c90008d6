"""The space of b for a practice problem, set up so that it does not give the answer away.

The usual picture takes its basis, camera, centre and patch of Col A from the projection. Until the learner has found
that, `Space` is given a stand-in that was never solved for b, and a state of its own that is not sent back.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lstsq.core.solution import Array, Solution
from lstsq.inputs.solving import solve
from lstsq.topics import viewpoint
from lstsq.topics.geometry import Diagram, away_from, cross, length, unit
from lstsq.topics.practice.problems import PracticeProblem
from lstsq.views.drawing.space import Space
from lstsq.views.engine.context import Context
from lstsq.views.engine.keys import SPACE
from lstsq.views.screens.practice.keys import CAMERA

_REACH = 0.85  # of ‖b‖; with its margin the patch then holds the foot, wherever that is


def unsolved(problem: PracticeProblem) -> Solution:
    """A and b, with the origin where the projection would be."""
    b = np.array(problem.b, dtype=float)
    return replace(solve(problem.A, [0] * len(b)), b=b, residual=b, consistent=False)


def around_the_foot(solution: Solution) -> list[Array]:
    """Points of Col A that frame the quarter over which b stands, out to the same distance wherever the foot is."""
    directions = np.linalg.qr(solution.A[:, solution.pivots])[0].T
    return [math.copysign(_REACH * length(solution.b), way @ solution.b) * way for way in directions]


def _blind_camera(picture: Diagram, side_on: int | None) -> viewpoint.Camera:
    """Col A lies level, and up is the coordinate axis that has b most clearly above it.

    The column `side_on`, or else b, runs across the screen: a slant toward the viewer would look like a right angle.
    """
    ways = [away_from(side * axis, picture.span) for axis in np.eye(3) for side in (-1, 1)]
    up = max((unit(way) for way in ways if length(way) > 0.3), key=lambda way: float(way @ picture.b))
    if side_on is None:
        return viewpoint.clearest(replace(picture, projection=picture.b, residual=up))
    a = picture.columns[side_on]
    level = cross(unit(math.copysign(1, a @ picture.b) * a), up)
    return viewpoint.Camera(up, math.cos(viewpoint.ELEVATION) * level + math.sin(viewpoint.ELEVATION) * up)


def space_for(ctx: Context, solution: Solution, also: Sequence[Array], *, blind: bool, side_on: int | None) -> Space:
    """With four rows the basis starts from b, so that none of its directions is the residual's."""
    basis = np.linalg.qr(np.column_stack([solution.b, solution.A[:, solution.pivots]]))[0]
    own = Context.speaking(ctx.language)
    own[SPACE.basis] = tuple(basis.ravel().tolist())
    space = Space(own, solution, also=also)
    if blind and not space.picture.flat:
        space.aim(_blind_camera(space.picture, side_on))
        space = Space(own, solution, also=also)
    if CAMERA in ctx:  # the stage stays as it is, so that turning the picture does not rescale it
        own[SPACE.aimed] = own[SPACE.flat] = ctx[CAMERA]
        space.camera = Space(own, solution).camera
    return space
