"""The solution and its standard errors: exactly where that is quick, and otherwise in a centred basis."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np

from lstsq.core import Array, InputError, float_sqrt, solve_exact, to_flint, to_fractions
from lstsq.core.cost import QUICK_ENTRIES, if_quick
from lstsq.core.integers import clear_columns
from lstsq.core.rationals import to_fraction
from lstsq.core.rounding import rounding_explains
from lstsq.core.solver import with_floats
from lstsq.topics.fitting.in_floats import in_floats
from lstsq.topics.fitting.result import Estimates, determined, require_finite
from lstsq.topics.fitting.terms import Design
from lstsq.topics.fitting.variables import Quantity


def estimate(design: Design, y: Quantity, centred: bool) -> Estimates:
    """`centred` says whether R² is measured about the mean of y."""
    with np.errstate(all="ignore"):
        if columns := _exact_columns(design, y):
            found = _exactly(columns, design.matrix(), y.values, centred)
            with suppress(InputError):  # the exact answer stands where floats have none
                found = _unless_rounding_explains(found, design, y, centred)
        else:
            found = in_floats(design, y.values, centred)
    require_finite(found.solution.x, np.array([found.solution.residual_norm, *found.errors.values()]))
    return found


def _unless_rounding_explains(found: Estimates, design: Design, y: Quantity, centred: bool) -> Estimates:
    """Exact arithmetic takes the last digit of a saved float for data. Where that matters, floats are right."""
    long = {name for name, own in design.predictors.items() if isinstance(own, Quantity) and own.has_long_decimals}
    if not found.solution.exact or not (long or y.has_long_decimals):
        return found
    rough = in_floats(design, y.values, centred)
    short = [place for place, term in enumerate(design.terms) if term.column not in long or term.is_constant]

    def short_rank() -> int:
        return in_floats(
            replace(design, terms=[design.terms[place] for place in short]), y.values, centred
        ).solution.rank

    return rough if rounding_explains(found.solution.exact, rough.solution, short, short_rank) else found


def _exact_columns(design: Design, y: Quantity) -> list[Sequence[Fraction]] | None:
    """The columns of A and then b, if exact arithmetic on them is quick."""
    m, n = len(y.values), len(design.terms)
    if m * (n + 1) > QUICK_ENTRIES or y.fractions is None:
        return None
    columns = if_quick((term.fractions(design.predictors, m) for term in design.terms), n, y.fractions)
    return columns and [*columns, y.fractions]


def _exactly(columns: list[Sequence[Fraction]], A: Array, b: Array, centred: bool) -> Estimates:
    *own, y = columns
    require_finite(A)
    exact = solve_exact(tuple(zip(*own, strict=True)), tuple(y))
    Y = to_flint([y, [1] * len(y)])
    squares, total, _, count = to_fractions(Y * Y.transpose())
    spread = squares - total**2 / count if centred else squares
    r_squared = float(1 - exact.squared_error / spread) if spread else None
    residual_sd, errors = None, {}
    if freedom := len(y) - len(exact.pivots):
        variance = exact.squared_error / freedom
        residual_sd = float_sqrt(variance)
        if places := determined(exact.pivots, exact.null_basis):
            Z, scales = clear_columns(list(zip(*(own[pivot] for pivot in exact.pivots), strict=True)))
            inverse = (Z.transpose() * Z).inv()
            factors = {i: to_fraction(inverse[i, i]) * scales[i] ** 2 for i in places}
            errors = {exact.pivots[i]: float_sqrt(variance * factor) for i, factor in factors.items()}
    return Estimates(with_floats(exact, A, b), exact.x, exact.null_basis, residual_sd, errors, r_squared)
