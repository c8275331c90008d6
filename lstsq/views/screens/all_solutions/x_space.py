"""The left-hand picture: the error over the space of x, as contours or as a surface."""

from lstsq.views.drawing import contours
from lstsq.views.engine import Context
from lstsq.views.parts import switch
from lstsq.views.screens.all_solutions import bowl, trough
from lstsq.views.screens.all_solutions.keys import SURFACE
from lstsq.views.screens.all_solutions.readouts import describe
from lstsq.views.screens.all_solutions.situation import Situation
from lstsq.views.screens.all_solutions.sketch import Sketch
from lstsq.views.typeset import Html, el, sup

_ON_SURFACE = ("solutions", "shortest", "textbook", "x", "start", "trail")  # right angles would be bent there


def _sketch(ctx: Context, now: Situation) -> Sketch:
    if now.choice:
        return trough.sketch(ctx, now, now.choice)
    assert now.swing
    return bowl.sketch(ctx, now, now.swing)


def figure(ctx: Context, now: Situation) -> Html:
    drawn, description = _sketch(ctx, now), describe(ctx, now)
    ground, titles = drawn.ground, drawn.titles
    plane, is_math = ground.land.dimension == 2, drawn.is_math
    if plane and ctx[SURFACE]:
        marks = [mark for mark in drawn.shapes if mark["part"] in _ON_SURFACE]
        surface = contours.surface(ground, titles, marks, equal=drawn.equal, is_math=is_math, like=drawn.like)
        canvas, hint = ctx.chart("landscape", surface, description), "surface"
    else:
        scene = contours.scene(
            ground,
            titles,
            description,
            [*contours.level_labels(ground), *drawn.shapes],
            drawn.handles,
            equal=drawn.equal,
            is_math=is_math,
            click="free-drag" if drawn.handles else "",
            like=drawn.like,
        )
        canvas, hint = ctx.draw("landscape", scene), "drag" if now.choice else "contours" if plane else "curve"
    names = {"first": titles[0], "second": titles[-1], "space": f"ℝ{sup(now.problem.columns)}"}
    return el(
        "figure.picture",
        el("div.tools", switch(ctx, SURFACE, ctx.say("solutions.surface")) if plane else None),
        canvas,
        el("p.hint", ctx.say(f"solutions.hint.{hint if drawn.shapes else 'beyond'}")),
        el("figcaption", ctx.say(f"solutions.caption.{drawn.kind}", **names)),
    )
