"""The solution and its standard errors: exactly where that is quick, and otherwise in a centred basis."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from lstsq.core.dense import invert_triangle, length, triangle
from lstsq.core.errors import InputError
from lstsq.core.exact import ExactSolution, solve_exact
from lstsq.core.floating import error_factors, solve_floats
from lstsq.core.integers import clear_columns
from lstsq.core.rationals import Vector, float_sqrt, to_flint, to_floats, to_fraction, to_fractions
from lstsq.core.solution import Array, Solution
from lstsq.core.solver import with_floats
from lstsq.topics.fitting.centring import Centring
from lstsq.topics.fitting.terms import Term, design_matrix
from lstsq.topics.fitting.variables import Quantity, Variable

# Exact work grows with the entries of A and b, and with the length of the answer's numbers, which is about twice the
# sum of the columns' lengths in bits. These bounds keep it near a tenth of a second.
EXACT_ENTRIES = 25_000
EXACT_BITS = 8_000
EXACT_ROW_BITS = 3_000_000
EXACT_INVERSE_BITS = 3_000_000
# A part of a dependence that is this small beside the whole is rounding error.
NEGLIGIBLE_SHARE = 1e-11
CANCELLED = 1e-13
# Dependences among high powers have far longer numbers than floats do, and reducing many of them takes minutes.
LONG_DEPENDENCE_BITS = 200
DEPENDENCE_WORK = 2_500_000


@dataclass(frozen=True, eq=False)
class Estimates:
    """`x` is the solution before it is rounded: a polynomial far from zero needs more digits than a float has.

    `null_basis` has a vector for each dependent term. `errors` are the standard errors of the terms that have one.
    """

    solution: Solution
    x: Vector
    null_basis: tuple[Vector, ...]
    residual_sd: float | None
    errors: Mapping[int, float]
    r_squared: float | None


def estimate(terms: Sequence[Term], predictors: Mapping[str, Variable], y: Quantity, centred: bool) -> Estimates:
    """`centred` says whether R² is measured about the mean of y."""
    values = {name: own.values for name, own in predictors.items()}
    with np.errstate(all="ignore"):
        exact = _exact_columns(terms, predictors, y)
        found = _exactly(exact, terms, values, y.values, centred) if exact else _in_floats(terms, values, y, centred)
    _require_finite(found.solution.x, np.array([found.solution.residual_norm, *found.errors.values()]))
    return found


def _require_finite(*arrays: Array) -> None:
    if not all(np.isfinite(array.max(initial=0)) and np.isfinite(array.min(initial=0)) for array in arrays):
        raise InputError("fitting.overflow")


def _determined(pivots: Sequence[int], null_basis: Sequence[Vector]) -> list[int]:
    """The places among the pivots of the terms whose coefficient is the same in every solution."""
    return [place for place, term in enumerate(pivots) if not any(vector[term] for vector in null_basis)]


def _exact_columns(
    terms: Sequence[Term], predictors: Mapping[str, Variable], y: Quantity
) -> list[Sequence[Fraction]] | None:
    """The columns of A and then b, if exact arithmetic on them is quick."""
    m, n = len(y.values), len(terms)
    if m * (n + 1) > EXACT_ENTRIES or y.fractions is None:
        return None
    budget = min(EXACT_BITS, EXACT_ROW_BITS // m, EXACT_INVERSE_BITS // min(m, n) ** 2)
    columns = []
    for term in terms:
        column = term.fractions(predictors, m)
        if column is None or (budget := budget - _bits(column, budget)) < 0:
            return None
        columns.append(column)
    return [*columns, y.fractions] if _bits(y.fractions, EXACT_BITS) <= EXACT_BITS // 4 else None


def _bits(column: Sequence[Fraction], enough: int) -> int:
    """About the length of the column's integers over a common denominator. Counting stops past `enough`."""
    numerators, denominators = zip(*map(Fraction.as_integer_ratio, column), strict=True)
    common = 1
    for denominator in set(denominators):
        common = math.lcm(common, denominator)
        if common.bit_length() > enough:
            break
    return int(max(max(map(abs, numerators)), common).bit_length())


def _exactly(
    columns: list[Sequence[Fraction]], terms: Sequence[Term], values: Mapping[str, np.ndarray], b: Array, centred: bool
) -> Estimates:
    *own, y = columns
    A = design_matrix(terms, values, len(b))
    _require_finite(A)
    exact = solve_exact(tuple(zip(*own, strict=True)), tuple(y))
    Y = to_flint([y, [1] * len(y)])
    squares, total, _, count = to_fractions(Y * Y.transpose())
    spread = squares - total**2 / count if centred else squares
    r_squared = float(1 - exact.squared_error / spread) if spread else None
    residual_sd, errors = None, {}
    if freedom := len(y) - len(exact.pivots):
        variance = exact.squared_error / freedom
        residual_sd = float_sqrt(variance)
        if places := _determined(exact.pivots, exact.null_basis):
            Z, scales = clear_columns(list(zip(*(own[pivot] for pivot in exact.pivots), strict=True)))
            inverse = (Z.transpose() * Z).inv()
            factors = {i: to_fraction(inverse[i, i]) * scales[i] ** 2 for i in places}
            errors = {exact.pivots[i]: float_sqrt(variance * factor) for i, factor in factors.items()}
    return Estimates(with_floats(exact, A, b), exact.x, exact.null_basis, residual_sd, errors, r_squared)


@dataclass(frozen=True, eq=False)
class _DependentSolution(Solution):
    """A float solution whose dependences were found in the centred basis: A itself would show false ones."""

    echelon: ExactSolution = field(repr=False, kw_only=True)

    @cached_property
    def null_space(self) -> Array:
        return self.echelon.orthonormal_null_space()

    @cached_property
    def pivots(self) -> tuple[int, ...]:
        return self.echelon.pivots


def _in_floats(terms: Sequence[Term], values: Mapping[str, np.ndarray], y: Quantity, centred: bool) -> Estimates:
    b, n = y.values, len(terms)
    centring = Centring.of(terms, values)
    T = centring.transform()
    W = centring.matrix(values, len(b), as_typed=True)
    try:
        solution = solve_floats(W, b)
    except InputError:  # an infinite entry, which is at no place that the user knows
        raise InputError("fitting.overflow") from None
    _require_finite(solution.x)
    pivots = list(solution.pivots)
    x = to_fractions(to_flint(T) * to_flint([solution.x.tolist()]).transpose())
    echelon = None
    if 0 < len(pivots) < n:
        W = triangle(W)
        rows = _row_space(W, pivots, T)
        echelon = solve_exact(rows, to_fractions(to_flint(rows) * to_flint([x]).transpose()))
        x = echelon.x
    null_basis = echelon.null_basis if echelon else tuple(map(tuple, T)) if not pivots else ()

    residual_sd, errors = None, {}
    if freedom := len(b) - len(pivots):
        residual_sd = solution.residual_norm / math.sqrt(freedom)
        if places := _determined(pivots, null_basis):
            back = to_floats(T[i][j] for i in pivots for j in pivots).reshape(len(pivots), -1)
            factors = error_factors(W[:, pivots] if echelon else W, back)
            errors = {pivots[i]: residual_sd * float(factors[i]) for i in places}

    solution = replace(solution, x=to_floats(x))
    if centring.frames:
        del W
        solution = replace(solution, A=np.empty(0))
        solution = replace(solution, A=design_matrix(terms, values, len(b)))
        _require_finite(solution.A)
    if echelon:
        solution = _DependentSolution(**{f.name: getattr(solution, f.name) for f in fields(solution)}, echelon=echelon)
    return Estimates(solution, x, null_basis, residual_sd, errors, _r_squared(solution, centred))


def _r_squared(solution: Solution, centred: bool) -> float | None:
    b = solution.b
    if centred:
        b = b - b[0]  # makes a constant exactly zero, which its rounded mean would not
        b -= b.mean()
    spread = length(b)
    return max(0.0, 1 - (solution.residual_norm / spread) ** 2) if spread else None


def _row_space(R: Array, pivots: list[int], T: list[list[Fraction]]) -> tuple[Vector, ...]:
    """Rows that span Row A, from the triangle R of W = AT. Rounding errors are set to the zeros they stand for."""
    n, rank = len(T), len(pivots)
    free = [j for j in range(n) if j not in pivots]
    R = triangle(R[:, pivots + free])
    C = invert_triangle(R[:rank, :rank]) @ R[:rank, rank:]
    sizes = np.array([length(column) for column in R.T])
    C[abs(C) * sizes[:rank, None] <= NEGLIGIBLE_SHARE * sizes[rank:]] = 0
    N = np.zeros((n, n - rank))
    N[pivots], N[free] = -C, np.eye(n - rank)
    _require_finite(N)
    null = to_flint(T) * to_flint(N.tolist())
    # Where x₃ = x₁ + x₂, the three centres cancel in the intercept's entry.
    for k, size in enumerate(abs(to_floats(T[0])) @ abs(N)):
        if abs(to_fraction(null[0, k])) <= CANCELLED * size:
            null[0, k] = 0
    vectors = [[to_fraction(null[j, k]) for j in range(n)] for k in range(n - rank)]
    bits = max(_bits([entry], LONG_DEPENDENCE_BITS) for vector in vectors for entry in vector)
    if bits > LONG_DEPENDENCE_BITS and rank**2 * (n - rank) * bits > DEPENDENCE_WORK:
        raise InputError("fitting.degree_too_high", terms=n, rank=rank)
    return solve_exact(vectors, [0] * len(vectors)).null_basis  # Row A is the null space of the null space
