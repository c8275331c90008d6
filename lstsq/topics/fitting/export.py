"""A fit as text: the equation's numbers, and A and b for the grid."""

from decimal import Context, Decimal
from fractions import Fraction

import numpy as np

from lstsq.core import solve_floats
from lstsq.core.gram import inverse_root
from lstsq.core.rounding import is_long_decimal
from lstsq.inputs.limits import MAX_CELL_CHARACTERS, MAX_COLUMNS, MAX_ROWS
from lstsq.topics.fitting.result import Fit
from lstsq.topics.fitting.terms import Term
from lstsq.topics.fitting.variables import Quantity

LEAST_DIGITS = 4
MOST_DIGITS = 400
# The rounded equation stays this close to the fit at every row, as a share of the range of y.
FAITHFUL = 1e-4


def equation_numbers(fit: Fit) -> tuple[Decimal, ...]:
    """The coefficients, each with as few significant digits as still reproduce the curve, and at least four."""
    A, b = fit.solution.A, fit.solution.b
    span = Fraction(b.max()) - Fraction(b.min()) or abs(Fraction(b[0]))
    allowed = Fraction(FAITHFUL) * span / len(fit.terms)
    reaches = np.maximum(A.max(axis=0), -A.min(axis=0)).tolist()
    return tuple(_rounded(x, allowed / Fraction(reach or 1)) for x, reach in zip(fit.unrounded, reaches, strict=True))


def _rounded(value: Fraction, allowed: Fraction) -> Decimal:
    numerator, denominator = Decimal(value.numerator), Decimal(value.denominator)
    for digits in range(LEAST_DIGITS, MOST_DIGITS):
        rounded = Context(digits).divide(numerator, denominator)
        if abs(Fraction(rounded) - value) <= allowed:
            break
    return rounded


def grid_cells(fit: Fit) -> tuple[list[list[str]], list[str]] | None:
    """A and b as cell texts, or None if they do not fit the grid."""
    if fit.rows_used > MAX_ROWS or len(fit.terms) > MAX_COLUMNS:
        return None
    exact, floats = fit.solution.exact, fit.solution
    A = [[_cell(entry) for entry in row] for row in (exact.A if exact else floats.A.tolist())]
    b = [_cell(entry) for entry in (exact.b if exact else floats.b.tolist())]
    # The grid takes a long decimal for a saved float. Where floats would lose rank, what is exact must say so.
    if any(is_long_decimal(text) for row in A for text in row) and _floats_lose_rank(fit):
        columns = [
            _exact_cells(fit, term, list(texts)) for term, texts in zip(fit.model, zip(*A, strict=True), strict=True)
        ]
        A = [list(row) for row in zip(*columns, strict=True)]
    return A, b


def reduced_cells(fit: Fit) -> tuple[list[list[str]], list[str]] | None:
    """A small system with the same solutions, if it fits the grid: the reduced rows of A, and their values at x̂."""
    if len(fit.terms) > MAX_COLUMNS:
        return None
    places = {name: j for j, name in enumerate(fit.terms)}
    R = np.eye(len(fit.terms))
    for dependency in fit.dependencies:
        R[places[dependency.term]] = 0
        for weight, name in dependency.parts:
            R[places[name], places[dependency.term]] = weight
    R = R[R.any(axis=1)] if R.any() else R[:1]
    *A, b = ([f"{entry:.12g}" for entry in row] for row in (*R, R @ fit.coefficients))
    return A, b


def _floats_lose_rank(fit: Fit) -> bool:
    A, b = fit.solution.A, fit.solution.b
    with np.errstate(all="ignore"):
        return inverse_root(A.T @ A) is None and solve_floats(A, b).rank < fit.solution.rank


def _exact_cells(fit: Fit, term: Term, texts: list[str]) -> list[str]:
    """A term's column with powers and fractions for its long decimals, if it is rational and they fit in cells."""
    own, values = fit.predictors.get(term.column), term.fractions(fit.predictors, fit.rows_used)
    if values is None or not isinstance(own, Quantity) or own.fractions is None:
        return texts
    powers = [f"({_cell(base)})^{term.power}" for base in own.fractions]
    longer = powers if term.power > 1 else map(str, values)
    cells = [
        other if is_long_decimal(text := _cell(value)) else text for value, other in zip(values, longer, strict=True)
    ]
    return cells if max(map(len, cells)) <= MAX_CELL_CHARACTERS else texts


def _cell(value: Fraction | float) -> str:
    """As a decimal or a fraction if either is short enough to be exact, else to the digits of a float."""
    if isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) < 10**MAX_CELL_CHARACTERS:
        decimal = Context(MAX_CELL_CHARACTERS).divide(Decimal(value.numerator), Decimal(value.denominator))
        for text in (f"{decimal:f}", str(value)):
            if len(text) <= MAX_CELL_CHARACTERS and Fraction(text) == value:
                return text
    return repr(float(value)).removesuffix(".0")
