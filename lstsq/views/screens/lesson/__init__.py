"""The Lesson page: the whole argument on the live scene, one step at a time."""

import math

from lstsq.topics.pictures import viewpoint
from lstsq.views.drawing import Space
from lstsq.views.engine import Context, Number, Op, PageView, per_language
from lstsq.views.engine.keys import OWN_X, PAINTER, PROBLEM, SPACE
from lstsq.views.parts import chrome, grid, own_x, picture
from lstsq.views.parts.controls import button, op, stepper
from lstsq.views.screens.lesson.slides import KEYS, SLIDES
from lstsq.views.typeset import Html, el, group

_NAMES = list(SLIDES)

STEP = Number(KEYS, "step", 1, 1, len(_NAMES))
AIMED_STEP = Number(KEYS, "_step", 0, 1, len(_NAMES))  # the one for which the camera was set


def _aim(ctx: Context) -> None:
    """Each step has its own camera. One that came in the link is left alone until the step changes."""
    step, before, is_aimed = ctx[STEP], ctx[AIMED_STEP], SPACE.aimed in ctx or SPACE.flat in ctx
    ctx[AIMED_STEP] = step
    has_camera = SPACE.aimed in ctx or SPACE.chosen in ctx or ctx.problem.rows < 3
    if not (has_camera if before == step else is_aimed and not before):
        space, (_, elevation) = Space(ctx), SLIDES[_NAMES[step - 1]]
        space.aim(viewpoint.clearest(space.diagram, math.radians(elevation)))


@per_language(None)
def _progress(ctx: Context, step: int) -> Html:
    def mark(number: int) -> Html:
        label, current = ctx.text("lesson.go_to", step=number), number == step and "step"
        return button(None, op("step-to", step=number), "mark", aria_label=label, aria_current=current)

    return group(el("div.progress", map(mark, range(1, len(_NAMES) + 1))), stepper(ctx, "step", step, len(_NAMES)))


def render(ctx: Context) -> dict[str, Html]:
    step = ctx[STEP]
    slide = SLIDES[_NAMES[step - 1]][0](ctx)
    heading = chrome.heading(ctx, slide.title, _progress(ctx, step), presentable=True)
    return {
        "heading": group(heading, el("p.telling", slide.telling, aria_live="polite")),
        "grid": grid.editor(ctx),
        "work": el("div.work", el("p.card.task", el("strong", ctx.say("lesson.try")), " ", slide.task), slide.work),
        "examples": grid.gallery(ctx),
        "picture": picture.picture(slide.space, slide.shapes, handles=slide.handles),
    }


def _turn(ctx: Context, action: Op) -> None:
    ctx[STEP] = min(max(ctx[STEP] + action.integer("by", -1, 1), 1), len(_NAMES))


PAGE = PageView(
    render,
    layout={"side": ["grid", "work", "examples"], "main": ["picture"]},
    owners=(PROBLEM, KEYS, PAINTER, OWN_X, SPACE),
    actions={
        **picture.ACTIONS,
        **own_x.ACTIONS,
        "step": _turn,
        "step-to": lambda ctx, action: ctx.set(STEP, action.integer("step", 1, len(_NAMES))),
    },
    settle=_aim,
)
