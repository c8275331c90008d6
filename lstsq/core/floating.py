"""Least squares in floating point."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from lstsq.core.dense import EPSILON, Array, invert_triangle, length, safe_squares, scale_columns, tolerance, triangle
from lstsq.core.echelon import RowSpace, similar_lengths
from lstsq.core.errors import InputError, Place
from lstsq.core.exact import solve_exact
from lstsq.core.gram import inverse_root, solve_tall, solve_wide
from lstsq.core.rank import independent_equations
from lstsq.core.solution import Solution

# Up to this many cells, rational arithmetic on the floats' own values is quick, and leaves only one rounding.
MAX_POLISHED_CELLS = 1000


def solve_floats(A: Array, b: Array) -> Solution:
    """Solve for an m × n array A and m entries b, neither empty. NaN and infinity raise `InputError`."""
    with np.errstate(all="ignore"):
        quick = _solve_well_conditioned(A, b) if A.size > MAX_POLISHED_CELLS else None
        return quick or _solve_any(A, b)


def inverse_factor(A: Array, gram: Array | None = None) -> Array:
    """S with SSᵀ = (AᵀA)⁻¹, for independent columns. Its rows' lengths are the standard errors under unit noise."""
    with np.errstate(all="ignore"):
        # Nothing refines this, so the Gram matrix costs κ²ε.
        S = inverse_root(A.T @ A if gram is None else gram.copy(), max_condition=300)
        if S is None:
            R, exponents = scale_columns(triangle(A))
            S = np.ldexp(invert_triangle(R), -exponents[:, None])
        return S


def _solve_well_conditioned(A: Array, b: Array) -> Solution | None:
    m, n = A.shape
    if n <= m < 1.5 * n:  # a nearly square matrix is seldom well enough conditioned to be worth the attempt
        return None
    size = length(b)
    if size and not safe_squares(size * size):
        return None
    x, gram = solve_tall(A, b) if m >= n else (solve_wide(A, b), None)
    if x is None:
        return None
    row_space = None if m >= n else partial(_independent_rows, A.copy())
    return replace(_solution(A, b, x, A @ x, min(m, n), row_space), gram=gram)


def _solve_any(A: Array, b: Array) -> Solution:
    compressed = _compress(A, b)
    if not compressed:
        _require_finite("A", A)
        _require_finite("b", b)
    matrix, right_side = compressed or (A, b)
    M, exponents = scale_columns(matrix)
    column, (exponent,) = scale_columns(right_side[:, None])
    W, d, noise, y = independent_equations(M, column[:, 0], tolerance(*A.shape))
    rank, n = W.shape
    space = partial(RowSpace, W, exponents, noise) if rank < n else None
    # With dependent columns of unlike lengths, exact arithmetic would build on the long ones' rounding errors.
    if A.size <= MAX_POLISHED_CELLS and (rank == n or similar_lengths(exponents)):
        exact = solve_exact(A.tolist(), b.tolist())
        if len(exact.pivots) == rank:
            x, projection, residual, _ = exact.rounded()
            return _solution(A, b, x, projection, rank, space, residual)
    if y is None:
        y = RowSpace(W, exponents, noise).shortest(d)
    x = np.ldexp(y, exponent - exponents)
    # With extreme entries x may overflow, though the projection never does.
    return _solution(A, b, x, A @ x if compressed else np.ldexp(M @ y, exponent), rank, space)


def _compress(A: Array, b: Array) -> tuple[Array, Array] | None:
    """A square problem with the same solutions as a tall one, if its entries are finite and moderate.

    QR is blind to the scale of columns, so this spares the passes over A that would check and scale it.
    """
    m, n = A.shape
    if m <= 3 * n or A.size <= MAX_POLISHED_CELLS:
        return None
    R = triangle(A, b[:, None])
    sizes = np.abs(R).max(axis=0)
    return (R[:n, :n], R[:n, n]) if safe_squares(sizes[sizes != 0] ** 2) else None


def _independent_rows(A: Array) -> RowSpace:
    M, exponents = scale_columns(A)
    return RowSpace(M, exponents, tolerance(*A.shape))


def _solution(
    A: Array,
    b: Array,
    x: Array,
    projection: Array,
    rank: int,
    row_space: Callable[[], RowSpace] | None,
    residual: Array | None = None,
) -> Solution:
    if rank == len(b):
        projection, residual = b.copy(), np.zeros(rank)
    elif residual is None:
        residual = b - projection
    distance = length(residual)
    return Solution(A, b, x, projection, residual, rank, distance, _is_rounding(distance, A, b, x), None, row_space)


def _is_rounding(distance: float, A: Array, b: Array, x: Array) -> bool:
    """Whether rounding the entries of A and b could explain b's distance from Col A."""
    size = length(b)
    if distance > math.sqrt(EPSILON) * size:
        return False
    relative = tolerance(*A.shape)
    return distance <= relative * size or distance <= relative * length(np.abs(A) @ np.abs(x))


def _require_finite(name: str, values: Array) -> None:
    """One infinite entry can make LAPACK loop for ever."""
    finite = np.isfinite(values)
    if not finite.all():
        index = np.unravel_index(finite.argmin(), values.shape)
        key = "solve.nan" if np.isnan(values[index]) else "solve.infinite"
        raise InputError(key, Place(name, *(int(i) + 1 for i in index)))
