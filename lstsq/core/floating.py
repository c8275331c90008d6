"""Least squares in floating point."""

import numpy as np

from lstsq.core.solution import Array, Solution


def solve_floats(A: Array, b: Array) -> Solution:
    x, _, rank, _ = np.linalg.lstsq(A, b)
    p = A @ x
    norm = float(np.linalg.norm(b - p))
    return Solution(A, b, x, p, b - p, int(rank), norm, bool(norm <= 1e-13 * np.linalg.norm(b)), None)


def error_factors(A: Array) -> Array:
    """The square roots of the diagonal of (AᵀA)⁻¹."""
    return np.asarray(np.linalg.norm(np.linalg.inv(np.linalg.qr(A, mode="r")), axis=1))
