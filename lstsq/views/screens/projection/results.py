"""The answer, typeset beside the picture."""

from collections.abc import Sequence

from lstsq.core import Number, Scalar, Value, square_root
from lstsq.views.engine import Context
from lstsq.views.parts.controls import page_link
from lstsq.views.parts.readouts import answers, decimals_switch, result, style_of
from lstsq.views.typeset import Html, Tinted, el, equals, formulas, write


def _verdict(ctx: Context) -> Html:
    solution = ctx.solution
    unique = solution.rank == solution.A.shape[1]
    reach = "unsolvable" if not solution.consistent else "solvable" if solution.exact else "solvable_rounded"
    see_all = None if unique else page_link(ctx, "all-solutions", ctx.say("results.see_all"))
    count = el("p", ctx.say("results.one" if unique else "results.many"), " ", see_all)
    return el("div.verdict", el("p", ctx.say(f"results.{reach}")), count, role="status")


def results(ctx: Context) -> Html:
    solution, style = ctx.solution, style_of(ctx)
    shown = answers(solution)

    def vector(name: str, symbol: str, values: Sequence[Number], role: str, lights: str | None = None) -> Html:
        column = formulas.column(values, style, role)
        return result(name, values, ctx.say(f"results.{name}"), symbol, equals(column), column, lights=lights)

    def error(name: str, title: str, symbol: str, value: Scalar, known: Value) -> Html:
        shown = write(known, style)
        return result(name, [value], ctx.say(f"results.{title}"), symbol, equals(shown), Tinted("residual", [shown]))

    rank = el("div.formula", formulas.html(f"rank A = {solution.rank}"))
    return el(
        "section.results",
        el("h2.unseen", ctx.say("results.title")),
        _verdict(ctx),
        el(
            "div.values",
            vector("x", "x̂", shown.x, "projection"),
            el(
                "div.scalars",
                el("div.result", el("h3", ctx.say("results.rank")), rank, data_result="rank", data_value=solution.rank),
                error("residual-norm", "norm", "‖r‖", solution.residual_norm, square_root(shown.squared_error)),
                error("squared-error", "square", "‖r‖²", shown.squared_error, shown.squared_error),
            ),
            vector("projection", "Ax̂", shown.projection, "projection", "projection"),
            vector("residual", "r", shown.residual, "residual", "r"),
            tabindex=0 if max(solution.A.shape) > 4 else None,
        ),
        decimals_switch(ctx, solution.exact is not None),
    )
