"""The Projection page: which point of Col A is closest to b?"""

from lstsq.views.drawing import Space, space_shapes
from lstsq.views.engine import Context, Flag, Number, Op, Owner, PageView
from lstsq.views.engine.keys import OWN_X, PAINTER, PROBLEM, SPACE, WRITING
from lstsq.views.parts import chrome, grid, own_x, picture
from lstsq.views.parts.controls import stepper, switch
from lstsq.views.screens.projection.results import results
from lstsq.views.typeset import Html, el, group

# While presenting, a clicker builds the picture up in these steps.
_REVEALS: tuple[tuple[space_shapes.Layer, ...], ...] = (
    ("axes", "columns"),
    ("column-space",),
    ("b",),
    ("projection", "path"),
    ("residual", "right-angle"),
)

KEYS = Owner()
OWN = Flag(KEYS, "own")
REVEAL = Number(KEYS, "reveal", len(_REVEALS), 1, len(_REVEALS))


def render(ctx: Context) -> dict[str, Html]:
    step = ctx[REVEAL] if ctx.presenting else len(_REVEALS)
    parts = {part for reveal in _REVEALS[:step] for part in reveal}
    guess = own_x.current(ctx) if ctx[OWN] else None
    space = own_x.space_for(ctx, guess) if guess else Space(ctx)
    shapes, steps = space_shapes.standard(
        space, parts - {"path"} if guess else parts, also=[guess.point] if guess else []
    )
    handles = picture.grid_handles(space, b="b" in parts)
    if guess:
        shapes += space_shapes.attempt(space, guess.point)
        handles += own_x.own_handles(space, guess)
    hint = ctx.say(f"own.hint_{own_x.way_to_move(ctx, guess)}") if guess else picture.hint(space)
    return {
        "heading": chrome.heading(ctx, presentable=True),
        "grid": grid.editor(ctx),
        "examples": stepper(ctx, "reveal", step, len(_REVEALS)) if ctx.presenting else grid.gallery(ctx, is_open=True),
        "picture": picture.picture(space, shapes, steps, handles, hint),
        "own": el("section.own-x", switch(ctx, OWN, ctx.say("own.title")), own_x.panel(ctx, guess) if guess else None),
        "results": results(ctx) if "projection" in parts else group(),
    }


def _reveal(ctx: Context, action: Op) -> None:
    """The steps go round, so that one click takes the whole picture back to its start."""
    ctx[REVEAL] = (ctx[REVEAL] + action.integer("by", -1, 1) - 1) % len(_REVEALS) + 1


PAGE = PageView(
    render,
    layout={"side": ["grid", "examples"], "main": ["picture"], "aside": ["own", "results"]},
    owners=(PROBLEM, PAINTER, OWN_X, KEYS, WRITING, SPACE),
    actions=picture.ACTIONS | own_x.ACTIONS | {"reveal": _reveal},
)
