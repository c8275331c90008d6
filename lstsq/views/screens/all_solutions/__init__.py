"""The All solutions page: what if AᵀA has no inverse?"""

from lstsq.views.engine import Context, PageView, Request, states_in
from lstsq.views.engine.keys import GOOD_MATRIX, MATRIX, PAINTER, PROBLEM, SPACE, WRITING
from lstsq.views.parts import chrome, grid
from lstsq.views.screens.all_solutions import b_space, explanation, x_space
from lstsq.views.screens.all_solutions.actions import ACTIONS
from lstsq.views.screens.all_solutions.keys import KEYS, STEERING
from lstsq.views.screens.all_solutions.readouts import readouts
from lstsq.views.screens.all_solutions.situation import follow_grid, situation
from lstsq.views.screens.all_solutions.steering import steering
from lstsq.views.typeset import Html, el, group

_LIGHT_CELLS = 36


def render(ctx: Context) -> dict[str, Html]:
    now = situation(ctx)
    return {
        "heading": chrome.heading(ctx, presentable=True),
        "grid": grid.editor(ctx),
        "verdict": explanation.verdict(ctx, now),
        "subspaces": explanation.subspaces(ctx, now.problem.rows, now.problem.columns, now.solution.rank),
        "examples": grid.gallery(ctx),
        "x-space": group(el("h2", ctx.say("solutions.x_space")), x_space.figure(ctx, now)),
        "b-space": group(el("h2", ctx.say("solutions.b_space")), b_space.figure(ctx, now)),
        "steering": steering(ctx, now),
        "readouts": readouts(ctx, now),
        "details": explanation.details(ctx, now),
    }


def _settle(ctx: Context) -> None:
    follow_grid(ctx)
    b_space.choose_first_camera(ctx)


def _is_heavy(request: Request) -> bool:
    """Each new problem is row-reduced, which takes a while once there are many cells."""
    texts = (key.read(state) for state in states_in(request) for key in (MATRIX, GOOD_MATRIX))
    return any(sum(map(text.count, ",;")) >= _LIGHT_CELLS for text in texts)


PAGE = PageView(
    render,
    layout={
        "side": ["grid", "verdict", "subspaces", "examples"],
        "main": ["x-space", "steering", "b-space", "readouts"],
        "below": ["details"],
    },
    owners=(PROBLEM, STEERING, KEYS, WRITING, PAINTER, SPACE),
    actions=ACTIONS,
    settle=_settle,
    is_heavy=_is_heavy,
)
