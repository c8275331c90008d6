"""The pictures: the problem, the learner's own attempt, and the projection once they have found it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lstsq.core import Array, Solution
from lstsq.topics.guess import steepest
from lstsq.topics.pictures import unsolved
from lstsq.topics.pictures.diagram import Vectors
from lstsq.views.drawing import Space, axis, plot, shape, space_shapes
from lstsq.views.engine import Context, Op
from lstsq.views.engine.keys import LANGUAGE, SPACE
from lstsq.views.parts import picture
from lstsq.views.screens.practice import attempts
from lstsq.views.screens.practice.keys import CAMERA
from lstsq.views.screens.practice.marking import Marking, mark
from lstsq.views.screens.practice.sheet import Sheet
from lstsq.views.typeset import Html, Role, el, listed, sub


def _staged(ctx: Context, vectors: Vectors, also: Sequence[Array], *, blind: bool, side_on: int | None) -> Space:
    """The usual picture takes its basis, camera, centre and patch of Col A from the projection.

    Until the learner has found that, `Space` is given the origin as its point, and a state that is not sent back.
    """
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


def _space(sheet: Sheet, marking: Marking) -> tuple[Space, list[Array]]:
    """The space, and the points for which it has room. The walk to the foot follows an x̂ that the learner knows."""
    key = sheet.key
    near = [attempt for attempt in attempts.attempts(key, marking) if attempt.is_near]
    also = [attempt.point for attempt in near]
    side_on = next((steepest(key.solution, attempt.point)[0] for attempt in near if attempt.label == "Ax"), None)
    vectors, nowhere = Vectors.of(key.solution), np.zeros(len(key.columns))
    if marking.shows_foot:
        x = marking.found_x or (key.exact.basic if marking.is_open else None)
        vectors = replace(vectors, x=np.array(x, dtype=float) if x else nowhere)
    else:
        vectors = vectors.at(nowhere)
        also += unsolved.around_the_foot(vectors)
    return _staged(sheet.ctx, vectors, also, blind=not marking.shows_foot, side_on=side_on), also


def _given(ctx: Context, solution: Solution) -> str:
    columns = ", ".join(f"a{sub(j + 1)} = ({listed(a)})" for j, a in enumerate(solution.A.T.tolist()))
    return ctx.text("practice.picture.description", columns=columns, b=listed(solution.b.tolist()))


def space_figure(sheet: Sheet, marking: Marking) -> Html:
    ctx, (space, also), found = sheet.ctx, _space(sheet, marking), marking.shows_foot
    tried = list(attempts.attempts(sheet.key, marking))
    layers = space_shapes.LAYERS - {"path"} if tried else space_shapes.LAYERS
    shapes, steps = space_shapes.standard(space, layers if found else space_shapes.GIVEN, also=also)
    shapes += [drawn for attempt in tried for drawn in attempts.shapes(space, marking, attempt)]
    said = [remark for attempt in tried for remark in attempts.remarks(space, sheet.key, marking, attempt)]
    said = said or [("found" if found else "waiting", {})]
    words = [ctx.text(f"practice.picture.{name}", **values) for name, values in said]
    description = " ".join([(picture.describe if marking.is_open else _given)(ctx, sheet.key.solution), *words])
    scene = space.scene(shapes, description) | {"cameraKey": CAMERA.name}
    hint = [[ctx.say(f"practice.picture.{name}", **values), " "] for name, values in said]
    return picture.framed(ctx, scene, hint, picture.caption(space, steps), blind=not found, do="practice-camera")


def aim(ctx: Context, action: Op) -> None:
    marking = mark(sheet := Sheet(ctx))
    ctx.reset(CAMERA)
    if marking.shows_foot and action.text("preset") != "reset":
        space, _ = _space(sheet, marking)
        picture.preset(space, action)
        ctx[CAMERA] = space.ctx[space.keys.aimed]


def data_figure(sheet: Sheet, marking: Marking) -> Html:
    """For a line fit: the points, and each line with its vertical errors."""
    ctx, t, y = sheet.ctx, sheet.key.solution.A[:, 1], sheet.key.solution.b
    ends = np.array([t.min() - 0.6, t.max() + 0.6])
    lines: dict[Role, Array | None] = {
        "own": attempts.drawable(marking.missed_x),
        "projection": sheet.key.solution.x if marking.is_open or marking.found_x else None,
    }
    shapes, words = [], [ctx.text("practice.picture.points", t=listed(t.tolist()), y=listed(y.tolist()))]
    for role, x in lines.items():
        if x is not None:
            errors = np.column_stack([t, y, t, x[0] + x[1] * t]).reshape(-1, 2)
            shapes.append(shape("segments", errors, "own" if role == "own" else "residual", f"{role}-errors", width=2))
            shapes.append(shape("line", np.column_stack([ends, x[0] + x[1] * ends]), role, f"{role}-line", width=3))
            words.append(ctx.text(f"practice.picture.{role}_line", intercept=listed(x[:1]), slope=listed(x[1:])))
    shapes.append(shape("dots", np.column_stack([t, y]), "b", "points", width=5.5))
    across, up = axis("t", *ends.tolist(), is_math=True), axis("y", y.min() - 3, y.max() + 3, is_math=True, marks=6)
    return el("figure.data", ctx.draw("data", plot(across, up, shapes, " ".join(words))))
