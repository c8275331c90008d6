"""A fit in floating point, made in the centred basis and brought back to the table's units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property

import numpy as np

from lstsq.core import ExactSolution, InputError, Solution, solve_exact, solve_floats
from lstsq.core.dense import Array, length, tolerance, triangle
from lstsq.core.floating import inverse_factor
from lstsq.core.rationals import Vector, bits, to_column, to_flint, to_floats, to_fractions
from lstsq.topics.fitting.centring import Centring
from lstsq.topics.fitting.dependence import beyond_noise, data_noise, null_vectors
from lstsq.topics.fitting.result import Estimates, determined, require_finite
from lstsq.topics.fitting.terms import Design, Term

# Dependences among high powers have far longer numbers than floats do, and reducing many of them takes minutes.
LONG_DEPENDENCE_BITS = 200
DEPENDENCE_WORK = 2_500_000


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


def in_floats(design: Design, b: Array, centred: bool) -> Estimates:
    """`centred` says whether R² is measured about the mean of b."""
    terms, m, n = design.terms, len(b), len(design.terms)
    centring = Centring.of(terms, design.values)
    T = centring.transform()
    W = centring.matrix(design.values, m, design.functions)
    noise = data_noise(centring, design.values, m) + design.errors * [not term.power for term in terms]
    solution, R, S, noisy = _solve(W, b, noise)
    pivots = list(solution.pivots)
    x = to_fractions(to_flint(T) * to_column(solution.x.tolist()))
    echelon = None
    if 0 < len(pivots) < n:
        noise += 2 * tolerance(m, n) * np.array([length(column) for column in R.T])
        try:
            rows = _row_space(null_vectors(R, pivots, T, noise))
        except OverflowError:
            raise InputError("fitting.overflow") from None
        echelon = solve_exact(rows, to_fractions(to_flint(rows) * to_column(x)))
        x = echelon.x
    null_basis = echelon.null_basis if echelon else tuple(map(tuple, T)) if not pivots else ()

    residual_sd, errors = None, {}
    if freedom := m - len(pivots):
        residual_sd = solution.residual_norm / math.sqrt(freedom)
        if places := determined(pivots, null_basis):
            factors = to_floats(T[i][j] for i in pivots for j in pivots).reshape(len(pivots), -1) @ S
            errors = {pivots[i]: residual_sd * length(factors[i]) for i in places}

    solution = replace(solution, x=to_floats(x), gram=None)
    if centring.frames or noisy:
        del W, R
        solution = replace(solution, A=np.empty(0))  # so that two large matrices are never held at once
        solution = replace(solution, A=_mended(design.matrix(), terms, noisy, null_basis))
        require_finite(solution.A)
    if echelon:
        solution = _DependentSolution(**{f.name: getattr(solution, f.name) for f in fields(solution)}, echelon=echelon)
    return Estimates(solution, x, null_basis, residual_sd, errors, _r_squared(solution, centred))


def _solve(W: Array, b: Array, noise: Array) -> tuple[Solution, Array, Array, list[int]]:
    """Solve without the columns that the noise explains, which are set to zero.

    Returns the solution; a matrix with the Gram matrix of W; `inverse_factor` of its pivots; and those columns.
    """
    R, noisy = W, list[int]()
    while True:
        try:
            solution = solve_floats(W, b)
        except InputError:  # an infinite entry, which is at no place that the user knows
            raise InputError("fitting.overflow") from None
        require_finite(solution.x)
        pivots = list(solution.pivots)
        R = triangle(W) if R is W and len(pivots) < W.shape[1] else R
        S = inverse_factor(R if R is W else R[:, pivots], solution.gram) if pivots else np.empty((0, 0))
        # A row of S is as long as its column is near to the span of the others.
        if not sum(noise[column] * length(row) for column, row in zip(pivots, S, strict=True) if noise[column]) >= 1:
            return solution, R, S, noisy
        R = triangle(W) if R is W else R
        lost = sorted(set(pivots) - set(beyond_noise(R, pivots, noise)))
        if not lost:
            return solution, R, S, noisy
        noisy += lost
        W[:, lost] = 0


def _mended(A: Array, terms: Sequence[Term], noisy: list[int], null_basis: Sequence[Vector]) -> Array:
    """A function that differs from a combination of the others only by its predictor's rounding becomes that one."""
    for vector in null_basis:
        *parts, last = (place for place, weight in enumerate(vector) if weight)
        if last in noisy and terms[last].function:
            A[:, last] = A[:, parts] @ to_floats(-vector[part] / vector[last] for part in parts)
    return A


def _row_space(null: list[Vector]) -> tuple[Vector, ...]:
    """Row A is the null space of the null space."""
    n, rank = len(null[0]), len(null[0]) - len(null)
    longest = max(bits(entry) for vector in null for entry in vector)
    if longest > LONG_DEPENDENCE_BITS and rank**2 * (n - rank) * longest > DEPENDENCE_WORK:
        raise InputError("fitting.degree_too_high", terms=n, rank=rank)
    return solve_exact(null, [0] * len(null)).null_basis


def _r_squared(solution: Solution, centred: bool) -> float | None:
    b = solution.b
    if centred:
        b = b - b[0]  # makes a constant exactly zero, which its rounded mean would not
        b -= b.mean()
    spread = length(b)
    if spread <= tolerance(1, 1) * length(solution.b):  # 0.3 and 0.30000000000000004 are one height
        return None
    return max(0.0, 1 - (solution.residual_norm / spread) ** 2)
