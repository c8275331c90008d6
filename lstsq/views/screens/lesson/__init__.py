"""The Lesson page: the whole argument on the live scene, one step at a time."""

import math

from lstsq.topics.pictures import viewpoint
from lstsq.views.drawing import Space
from lstsq.views.engine import Context, Number, Op, PageView
from lstsq.views.engine.keys import OWN_X, PAINTER, PROBLEM, SPACE
from lstsq.views.parts import button, chrome, grid, op, own_x, picture, stepper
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


def _progress(ctx: Context, step: int) -> Html:
    marks = [
        button(
            None,
            op("step-to", step=number),
            "mark",
            aria_label=ctx.text("lesson.go_to", step=number),
            aria_current="step" if number == step else None,
        )
        for number in range(1, len(_NAMES) + 1)
    ]
    return group(el("div.progress", marks), stepper(ctx, "step", step, len(_NAMES)))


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


def _go(ctx: Context, step: int) -> None:
    ctx[STEP] = min(max(step, 1), len(_NAMES))


def _turn(ctx: Context, action: Op) -> None:
    _go(ctx, ctx[STEP] + action.integer("by", -1, 1))


PAGE = PageView(
    render,
    layout={"side": ["grid", "work", "examples"], "main": ["picture"]},
    owners=(PROBLEM, KEYS, PAINTER, OWN_X, SPACE),
    actions={
        **picture.ACTIONS,
        **own_x.ACTIONS,
        "step": _turn,
        "step-to": lambda ctx, action: _go(ctx, action.integer("step", 1, len(_NAMES))),
    },
    settle=_aim,
)
