"""The numbers of a solution as every page shows them, and the markup in which they stand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from lstsq.core import Number, Scalar, Solution, denoise, length, rounded
from lstsq.views.engine import Context
from lstsq.views.engine.keys import DECIMALS
from lstsq.views.parts.controls import switch
from lstsq.views.typeset import Child, Html, NumberStyle, Part, Role, Tinted, Written, el, equals, formulas, plain
from lstsq.views.typeset.numbers import IN_DECIMALS, USUAL

_SQUARABLE = (1e-150, 1e150)


@dataclass(frozen=True)
class Answers:
    """Exact where they are known exactly, else cleared of rounding noise."""

    b: Sequence[Number]
    x: Sequence[Number]
    projection: Sequence[Number]
    residual: Sequence[Number]
    squared_error: Scalar


def style_of(ctx: Context) -> NumberStyle:
    """How every page writes the numbers of the problem in the grid."""
    if ctx[DECIMALS]:
        return IN_DECIMALS
    return USUAL.with_points() if "." in "".join(map("".join, ctx.grid.cells)) else USUAL


def answers(solution: Solution, most: int | None = None) -> Answers:
    """With `most`, only that many entries of the vectors that have one for each row."""
    if exact := solution.exact:
        return Answers(exact.b[:most], exact.x, exact.projection[:most], exact.residual[:most], exact.squared_error)
    b, rows = solution.b[:most].tolist(), slice(most)
    size, norm = float(abs(solution.b).max()), 0.0 if solution.consistent else solution.residual_norm
    return Answers(
        b,
        [denoise(x, size / (length(a[rows]) or 1.0)) for x, a in zip(solution.x.tolist(), solution.A.T, strict=True)],
        [denoise(entry, size) for entry in solution.projection[rows].tolist()] if norm else b,
        [denoise(entry, size) if norm else 0.0 for entry in solution.residual[rows].tolist()],
        norm**2 if not norm or _SQUARABLE[0] < norm < _SQUARABLE[1] else rounded(Fraction(norm) ** 2),
    )


def readable(name: str, values: Iterable[Scalar]) -> dict[str, str]:
    """The attributes from which programs and tests read a named result."""
    return {"data_result": name, "data_value": ",".join(map(plain, values))}


def result(name: str, values: Sequence[Scalar], title: Child, *formula: Part, lights: str | None = None) -> Html:
    body = el("div.formula", formulas.html(*formula))
    return el("div.result", el("h3", title), body, **readable(name, values), data_lights=lights)


def distance_bar(label: Html, role: Role, number: Written, share: float) -> Html:
    text = el("span", el("span", label), formulas.html(equals(number), number))
    return el(f"div.distance.{role}", text, el("span.bar", style=f"width:{100 * share:.1f}%"))


def pythagoras(names: Sequence[str], roles: Sequence[Role], numbers: Sequence[Written]) -> Html:
    """One square as the sum of two others: in symbols, and beneath them in numbers."""

    def line(terms: Sequence[Part], sign: str) -> list[Html]:
        whole, first, second = (Tinted(role, [term]) for role, term in zip(roles, terms, strict=True))
        return [formulas.html(cell) for cell in (whole, sign, first, "+", second)]

    return el("div.pythagoras", line(names, "="), line(numbers, equals(*numbers)))


def decimals_switch(ctx: Context, is_exact: bool) -> Html:
    """Or, where there are no fractions to choose, a note that says why."""
    return switch(ctx, DECIMALS, ctx.say("results.decimals")) if is_exact else el("p.note", ctx.say("results.float"))
