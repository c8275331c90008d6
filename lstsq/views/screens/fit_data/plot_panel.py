"""The data plot as the page shows it: with its equation, its switches, and the score of My line."""

from fractions import Fraction

from lstsq.core import Scalar, to_float
from lstsq.views.engine import Context
from lstsq.views.parts.controls import button, setting, switch
from lstsq.views.parts.readouts import answers, distance_bar, readable
from lstsq.views.screens.fit_data import data_plot, equation, keys, my_line, plane
from lstsq.views.screens.fit_data.my_line import Mine
from lstsq.views.screens.fit_data.spaces import panel
from lstsq.views.screens.fit_data.study import Study
from lstsq.views.typeset import Child, Html, Role, decimal, el

_ONE_LINE = 56  # characters


def _score(ctx: Context, found: Study, mine: Mine) -> Html:
    """The best error is shown from the start, as the mark to aim for."""
    best = answers(found.fit.solution, 0).squared_error

    def bar(key: str, role: Role, error: Scalar) -> Html:
        share = min(to_float(Fraction(error)) / (to_float(Fraction(mine.squared_error)) or 1.0), 1.0)
        return distance_bar(ctx.say(key), role, decimal(error), share)

    toggle = setting(keys.SHOW_BEST, "" if mine.revealed else "1")
    label = ctx.say("fit.mine.hide" if mine.revealed else "fit.mine.show")
    ending = el("span.found", ctx.say("fit.mine.found")) if mine.is_best else button(label, toggle)
    bars = bar("fit.mine.yours", "own", mine.squared_error), bar("fit.mine.best", "residual", best)
    return el("div.score", bars, ending, **readable("own-error", [mine.squared_error]))


def _caption(ctx: Context, found: Study, movable: bool) -> Child:
    fit = found.fit
    if len(found.shown) < fit.rows_used:
        return data_plot.thinning_note(ctx, found)
    if found.kind in ("plane", "fitted"):
        return ctx.say(f"fit.plot.caption_{found.kind}")
    if movable and not keys.is_guarded(ctx):
        return ctx.say("fit.plot.hint" if found.takes_points else "fit.plot.hint_heights")
    return ctx.say("fit.plot.caption")


def plot_panel(ctx: Context, found: Study, mine: Mine | None, movable: bool, stated: tuple[Html, str]) -> Html:
    fit, role = found.fit, "projection"
    if mine and not mine.is_best:
        stated, role = equation.equation(ctx, fit, [decimal(entry, 15) for entry in mine.x]), "own"
    tools = []
    if found.kind == "plane":
        values = {"rows": f"{fit.rows_used:,}", "y": fit.y, "x": ", ".join(found.quantities), "equation": stated[1]}
        values |= {"b": data_plot.listed(fit.solution.b), "residual": data_plot.listed(fit.solution.residual)}
        canvas = ctx.chart("plane", plane.figure(found), ctx.text("fit.plot.description", **values))
    else:
        canvas = ctx.draw("data", data_plot.data_scene(ctx, found, mine, movable, stated[1]))
        tools.append(switch(ctx, keys.SQUARES, ctx.say("fit.plot.squares")))
    if mine or my_line.grips(found):
        tools.append(switch(ctx, keys.MINE, ctx.say("fit.mine.line" if found.is_straight else "fit.mine.curve")))
    if movable and keys.is_measured(ctx):
        tools.append(switch(ctx, keys.UNLOCKED, ctx.say("fit.plot.unlock")))
    warning = None
    if fit.dependencies:
        warning = button(
            ctx.say("fit.dependent.short"), None, "link.solutions", data_do="show", data_target="dependent"
        )
    # Judged without the numbers, so that a drag does not resize the plot.
    is_long = len(fit.y) + sum(len(name) + 9 for name in fit.terms) + 18 * bool(warning) > _ONE_LINE
    line = el(
        "div.stated.long" if is_long else "div.stated", el(f"p.equation.{role}", stated[0], title=stated[1]), warning
    )
    said = _caption(ctx, found, movable) if not mine or len(found.shown) < fit.rows_used else None
    caption = [_score(ctx, found, mine) if mine else None, said]
    return panel(ctx.say("fit.plot.title"), tools, [line, canvas], caption)
