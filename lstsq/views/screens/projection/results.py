"""The answer, typeset beside the picture."""

from collections.abc import Sequence

from lstsq.core import Number, Scalar, Value, square_root
from lstsq.views.engine import Context
from lstsq.views.engine.keys import DECIMALS
from lstsq.views.parts import answers, page_link, result, style_of, switch
from lstsq.views.typeset import Html, Tinted, el, equals, formulas, write


def verdict(ctx: Context) -> Html:
    solution = ctx.solution
    unique = solution.rank == solution.A.shape[1]
    reach = "unsolvable" if not solution.consistent else "solvable" if solution.exact else "solvable_rounded"
    return el(
        "div.verdict",
        el("p", ctx.say(f"results.{reach}")),
        el("p", ctx.say("results.one" if unique else "results.many"), " ", None if unique else _see_all(ctx)),
        role="status",
    )


def _see_all(ctx: Context) -> Html:
    return page_link(ctx, "all-solutions", ctx.say("results.see_all"))


def results(ctx: Context) -> Html:
    solution, style = ctx.solution, style_of(ctx)
    shown = answers(solution)

    def vector(name: str, symbol: str, values: Sequence[Number], role: str, lights: str | None = None) -> Html:
        column = formulas.column(values, style, role)
        return result(name, values, ctx.say(f"results.{name}"), symbol, equals(column), column, lights=lights)

    def error(name: str, title: str, symbol: str, value: Scalar, known: Value) -> Html:
        written = write(known, style)
        return result(
            name, [value], ctx.say(f"results.{title}"), symbol, equals(written), Tinted("residual", [written])
        )

    rank = el("div.formula", formulas.html(f"rank A = {solution.rank}"))
    return el(
        "section.results",
        el("h2.unseen", ctx.say("results.title")),
        verdict(ctx),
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
        switch(ctx, DECIMALS, ctx.say("results.decimals"))
        if solution.exact
        else el("p.note", ctx.say("results.float")),
    )
