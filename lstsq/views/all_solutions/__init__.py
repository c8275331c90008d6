"""The All solutions page: what if AᵀA has no inverse?"""

from lstsq.inputs.requests import Request
from lstsq.views import chrome, contours, grid, picture
from lstsq.views.all_solutions import b_space, explanation, x_space
from lstsq.views.all_solutions.actions import ACTIONS
from lstsq.views.all_solutions.readouts import describe, readouts
from lstsq.views.all_solutions.situation import Situation, situation
from lstsq.views.all_solutions.steering import steering
from lstsq.views.context import Context, PageView
from lstsq.views.controls import switch
from lstsq.views.markup import Html, el, group
from lstsq.views.notation import sup

_LIGHT_CELLS = 36


def _x_figure(ctx: Context, now: Situation) -> Html:
    drawn, description = x_space.sketch(ctx, now), describe(ctx, now)
    land, view, titles, plane = drawn.land, drawn.view, drawn.titles, drawn.land.dimension == 2
    if plane and ctx.flag("surface"):
        figure = contours.surface(land, view, titles, drawn.shapes, equal=drawn.equal, like=drawn.like)
        canvas, hint = ctx.chart("landscape", figure, description), "surface"
    else:
        scene = contours.scene(
            land,
            view,
            titles,
            description,
            [*contours.level_labels(land, view), *drawn.shapes],
            drawn.handles,
            equal=drawn.equal,
            is_math=titles[0].startswith("x"),
            click="free-drag" if drawn.handles else "",
            like=drawn.like,
        )
        canvas, hint = ctx.draw("landscape", scene), "drag" if now.choice else "contours" if plane else "curve"
    names = {"first": titles[0], "second": titles[-1], "space": f"ℝ{sup(now.problem.columns)}"}
    return el(
        "figure.picture",
        el("div.tools", switch(ctx, "surface", ctx.say("solutions.surface")) if plane else None),
        canvas,
        el("p.hint", ctx.say(f"solutions.hint.{hint if drawn.shapes else 'beyond'}")),
        el("figcaption", ctx.say(f"solutions.caption.{drawn.kind}", **names)),
    )


def render(ctx: Context) -> dict[str, Html]:
    now = situation(ctx)
    return {
        "heading": chrome.heading(ctx, presentable=True),
        "grid": grid.editor(ctx),
        "verdict": explanation.verdict(ctx, now),
        "subspaces": explanation.subspaces(ctx.language, now.problem.rows, now.problem.columns, now.solution.rank),
        "examples": grid.gallery(ctx),
        "x-space": group(el("h2", ctx.say("solutions.x_space")), _x_figure(ctx, now)),
        "b-space": group(el("h2", ctx.say("solutions.b_space")), b_space.figure(ctx, now)),
        "steering": steering(ctx, now),
        "readouts": readouts(ctx, now),
        "details": explanation.details(ctx, now),
    }


def _is_heavy(request: Request) -> bool:
    """Each new problem is row-reduced, which takes a while once there are many cells."""
    return any(sum(map(request.state.get(key, "").count, ",;")) >= _LIGHT_CELLS for key in ("A", "_A"))


PAGE = PageView(
    render,
    actions=ACTIONS,
    options=("swing", "free", "surface", "decimals", *picture.OPTIONS),
    is_heavy=_is_heavy,
)
