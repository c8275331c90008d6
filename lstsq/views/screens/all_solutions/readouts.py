"""The numbers under the pictures: what moves, and what stays still."""

from collections.abc import Sequence
from fractions import Fraction

from lstsq.core import Number, Scalar, Solution, denoise, known, length, rounded, square_root, to_float
from lstsq.topics.guess import measure
from lstsq.topics.solutions.family import Family, squared_length
from lstsq.topics.solutions.swing import END, Swing
from lstsq.views.engine import Context
from lstsq.views.parts.readouts import answers, readable, style_of
from lstsq.views.screens.all_solutions.situation import Chosen, Situation
from lstsq.views.typeset import Child, Html, Part, Tinted, as_row, chain, el, equals, formulas, sub
from lstsq.views.typeset.numbers import IN_DECIMALS, NumberStyle, Written, decimal, listed, write_all

_LISTED = 6  # entries of a vector of the space of b


def written(ctx: Context, values: Sequence[Scalar], exact: bool = True, *, slid: bool = False) -> list[Written]:
    """What is `slid` follows a slider, in decimal steps."""
    style = style_of(ctx).with_points() if slid else style_of(ctx)
    return write_all(known(values, exact and ctx.solution.exact is not None), style)


def solution_entries(style: NumberStyle, solution: Solution, family: Family, x: Sequence[Fraction]) -> list[Written]:
    """A member of the family. In a rounded one, an entry that is left over from cancelling is shown as ≈ 0."""
    if family.exact:
        return write_all(x, style if x in (family.shortest, family.basic) else style.with_points())
    size, columns = length(solution.b), solution.A.T
    kept = [
        entry if not a.any() or denoise(to_float(entry), size / length(a)) else Fraction()
        for entry, a in zip(x, columns, strict=True)
    ]
    return write_all(map(rounded, kept), style)


def _line(name: str, values: Sequence[Scalar], *parts: Part, after: Child = None) -> Html:
    return el("div.readout", formulas.html(*parts), after, **readable(name, values))


def _row(entries: Sequence[Written], more: bool = False) -> list[Part]:
    return [equals(*entries), *(as_row([*entries, *["…"] * more]) if len(entries) > 1 else entries)]


def _tall(ctx: Context, values: Sequence[Number], *, slid: bool = False) -> list[Part]:
    return _row(written(ctx, values[:_LISTED], slid=slid), len(values) > _LISTED)


def _card(ctx: Context, title: str, *lines: Html) -> Html:
    return el("section.card.scroller", el("h3", ctx.say(f"solutions.{title}")), lines, tabindex=0)


def _reached(ctx: Context, name: str, projection: Sequence[Number], squared_error: Scalar) -> list[Html]:
    (error,) = written(ctx, [squared_error])
    return [
        _line("projection", projection, Tinted("projection", [f"A{name}", *_tall(ctx, projection)])),
        _line("squared-error", [squared_error], Tinted("residual", [f"‖b − A{name}‖²", equals(error), error])),
    ]


def _of_chosen(ctx: Context, now: Situation, chosen: Chosen) -> list[Html]:
    x, exact, shown = chosen.x, chosen.family.exact, answers(now.solution)
    projection, error = shown.projection, shown.squared_error
    if exact:  # worked out from this very x, so that their stillness is a result and not an assumption
        guess = measure(now.problem, now.solution, x)
        projection, error = [b - miss for b, miss in zip(now.problem.b, guess.miss, strict=True)], guess.squared_error
    norm = decimal(square_root(*known([squared_length(x)], exact)))
    least = el("span.note", ctx.say("solutions.least")) if x == chosen.family.shortest else None
    entries = solution_entries(style_of(ctx), now.solution, chosen.family, x)
    vector = _line("x", x if exact else list(map(to_float, x)), Tinted("own", ["x", *_row(entries)]))
    size = el("div.readout", formulas.html(Tinted("own", chain("‖x‖", norm))), least)
    return [_card(ctx, "moves", vector, size), _card(ctx, "shared", *_reached(ctx, "x", projection, error))]


def _of_swing(ctx: Context, now: Situation, swing: Swing) -> list[Html]:
    shown, (determinant, exact) = answers(now.solution), swing.determinant(now.position)
    weights = shown.x if swing.is_needed else answers(swing.solution).x
    # Fractions that change their denominator at every notch would hide how x̂ grows.
    entries = write_all(weights, IN_DECIMALS) if now.position and swing.is_needed else written(ctx, weights)
    size = decimal(determinant) if now.position and exact else written(ctx, [determinant], exact)[0]
    share = el("span.gauge", el("span", style=f"width:{(END - now.position) ** 2 / END:.2f}%"))
    x = _line("x", weights, Tinted("projection", ["x̂", *_row(entries)]))
    shrinking = _line("determinant", [determinant], "det AᵀA", equals(size), size, after=share)
    reached = _reached(ctx, "x̂", shown.projection, shown.squared_error)
    if swing.is_needed:
        return [_card(ctx, "moves", x, shrinking), _card(ctx, "stays_until", *reached)]
    return [_card(ctx, "moves", shrinking), _card(ctx, "stays", x, *reached)]


def readouts(ctx: Context, now: Situation) -> Html:
    if now.chosen:
        return el("div.moving-and-still", _of_chosen(ctx, now, now.chosen))
    assert now.swing
    return el("div.moving-and-still", _of_swing(ctx, now, now.swing))


def swung_column(ctx: Context, now: Situation) -> Html:
    column = [row[-1] for row in now.problem.A]
    return _line("swung-column", column, f"a{sub(now.problem.columns)}", *_tall(ctx, column, slid=True))


def describe(ctx: Context, now: Situation) -> str:
    """The left-hand picture in words, with its numbers."""
    shown = answers(now.solution, most=_LISTED)
    values = {"error": decimal(shown.squared_error, 4), "shortest": listed(shown.x), "unknowns": now.problem.columns}
    if not now.chosen:
        return ctx.text("solutions.describe_one", **values)
    family = now.chosen.family
    return ctx.text(
        "solutions.describe_many", x=listed(now.chosen.x), basic=listed(family.basic), free=len(family.free), **values
    )
