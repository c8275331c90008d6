"""The left-hand picture: the error over the space of x, as contours or as a surface."""

from dataclasses import replace

from lstsq.views.drawing import contours
from lstsq.views.drawing.contours import Sketch
from lstsq.views.engine import Context
from lstsq.views.parts.controls import switch
from lstsq.views.screens.all_solutions import bowl, trough
from lstsq.views.screens.all_solutions.keys import SURFACE
from lstsq.views.screens.all_solutions.readouts import describe
from lstsq.views.screens.all_solutions.situation import Situation
from lstsq.views.typeset import Html, el, sup

_ON_SURFACE = ("solutions", "shortest", "textbook", "x", "start", "trail")  # right angles would be bent there


def _sketch(ctx: Context, now: Situation) -> tuple[str, Sketch]:
    if now.chosen:
        return trough.sketch(ctx, now, now.chosen)
    assert now.swing
    return bowl.sketch(ctx, now, now.swing)


def figure(ctx: Context, now: Situation) -> Html:
    (kind, drawn), description = _sketch(ctx, now), describe(ctx, now)
    plane, titles = drawn.ground.land.dimension == 2, drawn.titles
    if plane and ctx[SURFACE]:
        canvas, hint = ctx.chart("landscape", drawn.surface(_ON_SURFACE), description), "surface"
    else:
        labelled = replace(drawn, shapes=[*contours.level_labels(drawn.ground), *drawn.shapes])
        scene = labelled.scene(description, click="free-drag" if drawn.handles else "")
        canvas, hint = ctx.draw("landscape", scene), "drag" if now.chosen else "contours" if plane else "curve"
    names = {"first": titles[0], "second": titles[-1], "space": f"ℝ{sup(now.problem.columns)}"}
    return el(
        "figure.picture",
        el("div.tools", switch(ctx, SURFACE, ctx.say("solutions.surface")) if plane else None),
        canvas,
        el("p.hint", ctx.say(f"solutions.hint.{hint if drawn.shapes else 'beyond'}")),
        el("figcaption", ctx.say(f"solutions.caption.{kind}", **names)),
    )
