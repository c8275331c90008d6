"""The numbers of a solution as every page shows them, and the markup in which they stand."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from lstsq.core import Number, Scalar, Solution, denoise, length, rounded
from lstsq.views.engine import Context
from lstsq.views.engine.keys import DECIMALS
from lstsq.views.typeset import Child, Html, NumberStyle, Part, el, formulas, plain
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


def result(name: str, values: Sequence[Scalar], title: Child, *formula: Part, lights: str | None = None) -> Html:
    """A named result, which programs and tests read from `data-value`."""
    value = ",".join(map(plain, values))
    body = el("div.formula", formulas.html(*formula))
    return el("div.result", el("h3", title), body, data_result=name, data_value=value, data_lights=lights)
