"""The fast way for a well-conditioned matrix: its Gram matrix, and one step of refinement.

The Gram matrix squares the condition number κ, so a first answer is off by about κ²ε. Refining it against the true
residual leaves (κ²ε)², which is below the κε of a QR factorisation while κ³ε < 1. Past that these functions return None.
"""

import numpy as np

from lstsq.core.dense import Array, invert_triangle, safe_squares

MAX_CONDITION = 3e4


def solve_tall(A: Array, b: Array) -> Array | None:
    """The least-squares solution, if the columns are clearly independent."""
    S = _inverse_root(A.T @ A)
    if S is None:
        return None
    x: Array = S @ (b @ A @ S)
    residual = A @ x
    np.subtract(b, residual, out=residual)
    return x + S @ (residual @ A @ S)


def solve_wide(A: Array, b: Array) -> Array | None:
    """The shortest solution, if the rows are clearly independent."""
    S = _inverse_root(A @ A.T)
    if S is None:
        return None
    x: Array = S @ (b @ S) @ A
    return x + S @ ((b - A @ x) @ S) @ A


def _inverse_root(gram: Array) -> Array | None:
    """S with SSᵀ = gram⁻¹."""
    squares = gram.diagonal()
    if not safe_squares(squares):
        return None
    scales = 1 / np.sqrt(squares)
    gram *= scales
    gram *= scales[:, None]
    try:
        R = np.linalg.cholesky(gram).T
    except np.linalg.LinAlgError:
        return None
    if R.diagonal().min() * MAX_CONDITION < 1:
        return None
    inverse = invert_triangle(R)
    condition_squared = np.linalg.norm(gram) * np.vdot(inverse, inverse)  # an upper bound
    return inverse * scales[:, None] if condition_squared <= MAX_CONDITION**2 else None
