"""The sliders and buttons under the left-hand picture."""

from lstsq.core import rounded
from lstsq.topics.solutions.swing import END, Swing
from lstsq.views.drawing.space_shapes import multiple
from lstsq.views.engine import Context
from lstsq.views.parts.controls import button, number_slider, op, slider
from lstsq.views.parts.readouts import style_of
from lstsq.views.screens.all_solutions.actions import end_cells
from lstsq.views.screens.all_solutions.readouts import swung_column
from lstsq.views.screens.all_solutions.situation import Chosen, Situation
from lstsq.views.typeset import Html, el, formulas, group, sub, write

_DIGITS = 3  # of a rounded value beside its slider


def swing_names(swing: Swing) -> dict[str, str]:
    """For sentences: the last column, and what it becomes."""
    target = "−" * (swing.factor < 0) + multiple(abs(swing.factor), swing.onto) if swing.factor else "0"
    return {"last": f"a{sub(swing.problem.columns)}", "target": target}


def _swinging(ctx: Context, now: Situation, swing: Swing) -> Html:
    label = ctx.say("solutions.swing" if swing.factor else "solutions.shrink", **swing_names(swing))
    percent = f"{now.position}%"
    return el("div.solutions", slider(label, op("swing"), now.position, 0, END, percent, percent))


def _free_sliders(ctx: Context, chosen: Chosen) -> Html:
    family, style, rows = chosen.family, style_of(ctx).with_points()._replace(digits=_DIGITS), []
    for index, (j, scale) in enumerate(zip(family.free, family.scales, strict=True)):
        value, name = chosen.x[j], formulas.html(f"x{sub(j + 1)}")
        shown = write(value if family.exact or value != scale.best else rounded(value), style)
        label = ctx.say("solutions.free", name=name) if len(family.free) == 1 else name
        rows.append(number_slider(label, op("free-slide", index=index), scale.notch(value), scale.notches, shown))
    return el("div.free.own", rows)


def _jumps(ctx: Context, chosen: Chosen) -> Html:
    marks = {"shortest": chosen.family.shortest, "textbook": chosen.family.basic}
    buttons = [
        button(ctx.say(f"solutions.to_{name}"), op("free-jump", to=name), name, aria_pressed=chosen.x == x)
        for name, x in marks.items()
    ]
    return el("div.row.jumps", buttons)


def steering(ctx: Context, now: Situation) -> Html:
    """The swing comes first at every position, so that its slider stays under the pointer."""
    swinging = _swinging(ctx, now, now.swing) if now.swing else None
    if now.chosen:
        return el("div.steering", swinging, _jumps(ctx, now.chosen), _free_sliders(ctx, now.chosen))
    finish = button(ctx.say("solutions.finish"), op("swing", value=END), "primary")
    return el("div.steering", swinging, el("div.row", finish), swung_column(ctx, now))


def keeping(ctx: Context, now: Situation) -> Html:
    """At the end of a swing: the way back, and a way to keep the new column."""
    if not (now.swing and now.position == END):
        return group()
    can_keep = not ctx.stale and end_cells(ctx.grid, now.swing)
    keep = button(ctx.say("solutions.keep"), op("swing-keep")) if can_keep else None
    return el("div.row", keep, button(ctx.say("solutions.back"), op("swing", value=0)))
