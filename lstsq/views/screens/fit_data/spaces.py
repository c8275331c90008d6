"""The same fit in the space of b, and in the space of its coefficients."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lstsq.core import Array, spell
from lstsq.inputs.tables import brief
from lstsq.topics.guess import is_near
from lstsq.topics.pictures import landscape
from lstsq.topics.pictures.diagram import Vectors
from lstsq.views.drawing import Shape, Space, Style, contours, handle, shape, space_shapes
from lstsq.views.drawing.contours import Sketch
from lstsq.views.engine import Action, Context, Op
from lstsq.views.parts import picture
from lstsq.views.parts.controls import select, setting
from lstsq.views.screens.fit_data import keys
from lstsq.views.screens.fit_data.data_plot import listed
from lstsq.views.screens.fit_data.equation import term_name
from lstsq.views.screens.fit_data.my_line import Mine
from lstsq.views.screens.fit_data.study import Study, study
from lstsq.views.typeset import Child, Html, decimal, el, formulas, sub, sup

_LONGEST_TITLE = 24


def _entries(space: Space, found: Study) -> list[Shape]:
    """Where the axes are the rows, the residual as a walk along them: each leg is one point's vertical error."""
    residual = space.diagram.residual
    if space.diagram.kind != "literal" or np.count_nonzero(residual) < 2:
        return []
    corners = space.diagram.point + np.tri(4, 3, -1) * residual
    style: Style = {"width": 2, "opacity": 0.6, "middle": True, "minor": True}
    return [
        shape("line", ends, "residual", "residual-entry", f"r{sub(i + 1)}", **(style | {"link": word, "lights": word}))
        for i, (ends, word) in enumerate(zip(pairwise(corners), found.words, strict=False))
        if residual[i]
    ]


def space_for(ctx: Context, found: Study, near: Sequence[Array] = ()) -> Space:
    return Space(ctx, Vectors.of(found.geometry), keys=keys.CAMERAS, through=near, also=near)


def column_space(ctx: Context, found: Study, mine: Mine | None, movable: bool) -> Html:
    solution, fit = found.geometry, found.fit
    point = solution.A @ mine.floats if mine and not mine.is_best else None
    near = [point] if point is not None and is_near(solution, point) else []
    space = space_for(ctx, found, near)
    revealed = not mine or mine.revealed
    layers = space_shapes.LAYERS - {"path"} if revealed else space_shapes.GIVEN
    shapes, _ = space_shapes.standard(space, layers, also=near)
    for drawn in shapes:
        if drawn["part"].startswith("axis-"):
            drawn["link"] = found.words[int(drawn["part"].removeprefix("axis-")) - 1]
    if point is not None:
        shapes += space_shapes.attempt(space, point, triangle=revealed)
    elif not mine:
        shapes += _entries(space, found)
    handles = []
    if movable and space.diagram.kind == "literal":
        step, label = space.stage.radius / 15, ctx.text("picture.handle", name="b")
        tip, guarded = space.diagram.target, keys.is_guarded(ctx)
        handles.append(handle("b", tip, "b", label, "move-b", (step, step), lights="b", guarded=guarded))
    values = {"rank": solution.rank, "rows": f"{fit.rows_used:,}", "b": listed(fit.solution.b)}
    values |= {"projection": listed(fit.solution.projection), "distance": decimal(solution.residual_norm)}
    description = ctx.text("picture.description" if revealed else "fit.space.hidden", **values)
    tools = picture.camera_buttons(ctx, [] if space.diagram.flat else ["edge"])
    caption = ctx.say(f"fit.space.{space.diagram.kind}", space=f"ℝ{sup(fit.rows_used)}", rank=solution.rank)
    canvas = ctx.draw("space", space.scene(shapes, description, handles))
    return panel(ctx.say("fit.space.title"), tools, canvas, caption)


def panel(title: Child, tools: Child, body: Child, caption: Child = None) -> Html:
    head = el("div.head", el("h2", title), el("div.tools", tools))
    return el("figure.pane", head, body, el("figcaption", caption) if caption else None)


def _chosen_terms(ctx: Context, count: int) -> list[int]:
    if count <= 2:
        return list(range(count))
    first, second = (min(ctx[key], count - 1) for key in keys.AXES)
    return [first, second if second != first else (first + 1) % count]


def _term_choice(ctx: Context, found: Study, axis: int, chosen: int) -> Html:
    names = [spell(f"x{sub(j + 1)} ") + term_name(ctx, term) for j, term in enumerate(found.fit.model)]
    options = {str(j): brief(name) for j, name in enumerate(names)}
    return select(setting(keys.AXES[axis]), options, str(chosen), aria_label=ctx.text(f"fit.bowl.axis_{axis}"))


def bowl(ctx: Context, found: Study, mine: Mine | None) -> Html:
    """With more than two terms, the slice through the best coefficients, or through the guess."""
    solution, count = found.geometry, len(found.fit.terms)
    chosen = _chosen_terms(ctx, count)
    guess = mine.floats if mine and not mine.is_best else None
    land = landscape.landscape(solution, landscape.axes(count, *chosen), guess)
    own = [] if guess is None else [land.place(guess)]
    ground = contours.steady_map(ctx, keys.BOWL, land, own)
    shapes, handles = [], []
    if (not mine or mine.revealed) and (count <= 2 or not own):
        best = contours.dot(ground, land.place(solution.x), "projection", "best", "x̂", width=6, link="projection")
        shapes += [*contours.trough_floor(ground), best]
    for place in own:
        shapes += [*contours.contour_through(ground, place), contours.dot(ground, place, "own", "own", "x", width=6)]
    if mine and count <= 2:
        at, steps = ground.spots(land.place(mine.floats))[0], [*(ground.view.half / 10).tolist(), 0][:2]
        handles.append(handle("guess", at, "own", ctx.text("fit.mine.point"), "move-coefficients", steps))
    titles = [brief(term_name(ctx, found.fit.model[j]))[:_LONGEST_TITLE] for j in chosen]
    description = ctx.text("fit.bowl.description", terms=", ".join(titles))
    if not mine or mine.revealed:
        description += " " + ctx.text("fit.bowl.lowest", x=listed(solution.x))
    titles = [spell(f"x{sub(j + 1)}: ") + title for j, title in zip(chosen, titles, strict=True)]
    scene = Sketch(ground, titles, shapes, handles, is_math=False).scene(description)
    tools = [_term_choice(ctx, found, axis, j) for axis, j in enumerate(chosen)] if count > 2 else None
    caption = ctx.say("fit.bowl.slice_mine" if own else "fit.bowl.slice") if count > 2 else None
    title = [ctx.say("fit.bowl.title"), " ", None if tools else formulas.html("‖b − Ax‖²")]
    return panel(title, tools, ctx.draw("errors", scene), caption)


def _camera(ctx: Context, action: Op) -> None:
    found = study(ctx)
    if found.drawable:
        picture.preset(space_for(ctx, found), action)


ACTIONS: dict[str, Action] = {"camera": _camera}
