"""The space of b for a practice problem, set up so that it does not give the answer away.

The usual picture takes its basis, camera, centre and patch of Col A from the projection. Until the learner has found
that, `Space` is given the origin as its point, and a state of its own that is not sent back.
"""

from collections.abc import Sequence

from lstsq.core import Array
from lstsq.topics.pictures import unsolved
from lstsq.topics.pictures.diagram import Vectors
from lstsq.views.drawing import Space
from lstsq.views.engine import Context
from lstsq.views.engine.keys import LANGUAGE, SPACE
from lstsq.views.screens.practice.keys import CAMERA


def space_for(ctx: Context, vectors: Vectors, also: Sequence[Array], *, blind: bool, side_on: int | None) -> Space:
    own = ctx.with_state({LANGUAGE.name: ctx.language})
    own[SPACE.basis] = tuple(unsolved.basis(vectors).ravel().tolist())
    space = Space(own, vectors, also=also)
    if blind and not space.diagram.flat:
        space.aim(unsolved.camera(space.diagram, side_on))
        space = Space(own, vectors, also=also)
    if CAMERA in ctx:  # the stage stays as it is, so that turning the picture does not rescale it
        own[SPACE.aimed] = own[SPACE.flat] = ctx[CAMERA]
        space.camera = Space(own, vectors).camera
    return space
