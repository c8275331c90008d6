"""The picture of the space of b as a page shows it: scene, handles, camera buttons and a caption."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from lstsq.core import InputError, Solution, length, square_root
from lstsq.topics.pictures import viewpoint
from lstsq.topics.tidy import stepped
from lstsq.views.drawing import Handle, Shape, Space, handle, space_shapes, to_plotly
from lstsq.views.engine import Action, Context, Op, per_language
from lstsq.views.engine.keys import PLOTLY
from lstsq.views.engine.scenes import SpaceScene
from lstsq.views.parts.controls import button, op, setting, toggle
from lstsq.views.parts.entries import entry_text
from lstsq.views.parts.readouts import answers
from lstsq.views.typeset import Child, Html, decimal, el, formulas, group, listed, sub, sup

_SHAPES = ("point", "line", "plane", "space")


def has_rings(ctx: Context) -> bool:
    """Whether anything can be dragged. Plotly has no handles, and a faded picture is not of the grid's problem."""
    return not (ctx[PLOTLY] or ctx.stale)


def grid_handles(space: Space, *, b: bool = True, columns: bool = True) -> list[Handle]:
    """Handles on the tips of b and the columns, which write to the grid."""
    ctx, picture = space.ctx, space.diagram
    if not has_rings(ctx):
        return []
    # A key press must change the largest entry of the move by more than half a step, or it would round away.
    stride, least = 0.6 * math.sqrt(max(3, len(picture.basis))), 0.04 * space.radius_seen
    handles = []
    for j, a in picture.columns.items() if columns else ():
        factor, label = space.stage.factors[j], ctx.text("picture.handle", name=f"a{sub(j + 1)}")
        step = max(stride * float(space.step(j)) * factor, least)
        handles.append(handle(f"column-{j + 1}", a * factor, "column", label, "move", (step, step)))
    if b:
        step = max(stride * float(space.step()), least)
        handles.append(handle("b", picture.target, "b", ctx.text("picture.handle", name="b"), "move", (step, step)))
    return handles


def _move(ctx: Context, action: Op) -> None:
    if ctx.stale:
        return
    space, grid = Space(ctx), ctx.grid
    column = {f"column-{j + 1}": j for j in range(grid.columns)}.get(action.text("handle"))
    at = space.pointed_at(action.point("at"))
    target = space.diagram.basis @ at / (1.0 if column is None else space.stage.factors[column])
    if not np.abs(target).max() < 1e300:
        raise InputError("picture.too_far")
    step, j = space.step(column), grid.columns if column is None else column
    values = ctx.problem.b if column is None else [row[column] for row in ctx.problem.A]
    moved = [stepped(value, entry, step) for value, entry in zip(values, target.tolist(), strict=True)]
    texts = [row[j] if value is None else entry_text(value) for row, value in zip(grid.cells, moved, strict=True)]
    ctx.grid = grid.with_column(j, texts)
    if column is not None:
        ctx[space.keys.column] = column


def preset(space: Space, action: Op) -> None:
    """Carry out a press of one of the camera buttons."""
    name = action.text("preset")
    space.aim(viewpoint.PRESETS.get(name, viewpoint.clearest)(space.diagram), by_visitor=name != "reset")


ACTIONS: dict[str, Action] = {"move": _move, "camera": lambda ctx, action: preset(Space(ctx), action)}


def caption(space: Space, steps: Sequence[str] = ()) -> Html:
    """One line on what is shown."""
    ctx, picture, rank = space.ctx, space.diagram, space.diagram.vectors.rank
    rows = len(picture.basis)
    shape = "all" if rank == rows else "many" if rank > 2 else _SHAPES[rank]
    said: list[Child] = [ctx.say(f"picture.is_{shape}", space=f"ℝ{sup(rows)}", rank=rank)]
    if picture.kind != "literal":
        said += [" ", ctx.say(f"picture.{picture.kind}")]
    if steps:
        said += [" ", ctx.say("picture.grid", steps=formulas.html(", ".join(steps)))]
    return group(said)


def hint(space: Space) -> Html:
    if not has_rings(space.ctx):
        return group()
    if not space.ctx.dragging and 0 < length(space.diagram.residual) * space.camera.zoom < 0.05 * space.stage.radius:
        return space.ctx.say("picture.hint_zoom")
    return space.ctx.say("picture.hint_flat" if space.diagram.flat else "picture.hint")


def describe(ctx: Context, solution: Solution) -> str:
    """The picture in words, with its numbers."""
    shown, rows = answers(solution, most=6), len(solution.b)
    b, projection = (listed(vector) + ", …" * (rows > len(vector)) for vector in (shown.b, shown.projection))
    distance = decimal(square_root(shown.squared_error))
    return ctx.text("picture.description", rank=solution.rank, rows=rows, b=b, projection=projection, distance=distance)


def standard_scene(space: Space, solution: Solution) -> SpaceScene:
    return space.scene(space_shapes.standard(space)[0], describe(space.ctx, solution))


def camera_buttons(ctx: Context, presets: Iterable[str], do: str = "camera") -> list[Html]:
    return [button(ctx.say(f"picture.view_{name}"), op(do, preset=name), "quiet") for name in (*presets, "reset")]


@per_language(None)
def _tools(ctx: Context, flat: bool, plotly: bool, blind: bool, do: str) -> Html:
    painter = toggle(setting(PLOTLY), ctx.say("picture.plotly_flat" if flat else "picture.plotly"), plotly)
    return el("div.tools", camera_buttons(ctx, () if flat or blind else ("edge", "residual"), do), painter)


def framed(
    ctx: Context, scene: SpaceScene, hint: Child, said: Html, *, blind: bool = False, do: str = "camera"
) -> Html:
    """A scene with its tools and its caption. One that is `blind` lacks the views that show where the residual is."""
    canvas = ctx.chart("space", to_plotly(scene), scene["description"]) if ctx[PLOTLY] else ctx.draw("space", scene)
    tools = _tools(ctx, scene["flat"], ctx[PLOTLY], blind, do)
    return el("figure.picture", tools, canvas, el("p.hint", hint), el("figcaption", said))


def picture(
    space: Space,
    shapes: Iterable[Shape],
    steps: Sequence[str] = (),
    handles: Sequence[Handle] = (),
    hint: Child = None,
    description: str = "",
) -> Html:
    """The whole figure. The page must use the keys of `PAINTER`, and answer "camera" as `ACTIONS` does.

    Without a `description`, it is described as the grid's solution.
    """
    scene = space.scene(shapes, description or describe(space.ctx, space.ctx.solution), handles)
    return framed(space.ctx, scene, hint, caption(space, steps))
