"""Six ways to solve least squares, each in the precision of its arguments. The page shows this source as it stands.

The factorisations are SciPy's, because `numpy.linalg` works on single-precision input in double and rounds the result.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import LinAlgError, cholesky, get_lapack_funcs, qr, solve_triangular, svd, svdvals

Floats = NDArray[np.floating[Any]]

STEPS = 1000


def inv(G: Floats) -> Floats:
    """The inverse by LU. SciPy's `inv` warns, and its newer versions switch to Cholesky for a matrix like AᵀA."""
    factor, invert = get_lapack_funcs(("getrf", "getri"), (np.asarray_chkfinite(G),))
    LU, order, zero_pivot = factor(G)
    if zero_pivot:
        raise LinAlgError("singular matrix")
    return np.asarray(invert(LU, order)[0])


def cutoff(A: Floats) -> float:
    """The share of σ₁ below which a singular value counts as zero: the default of `numpy.linalg.lstsq`."""
    return float(max(A.shape) * np.finfo(A.dtype).eps.item())


def by_inverse(A: Floats, b: Floats) -> Floats:
    return inv(A.T @ A) @ (A.T @ b)


def by_cholesky(A: Floats, b: Floats) -> Any:
    R = cholesky(A.T @ A)
    y = solve_triangular(R, A.T @ b, trans="T")
    return solve_triangular(R, y)


def by_gram_schmidt(A: Floats, b: Floats) -> Any:
    n = A.shape[1]
    Q = np.zeros_like(A)
    R = np.zeros((n, n), A.dtype)
    for j, a in enumerate(A.T):
        R[:j, j] = Q[:, :j].T @ a
        v = a - Q[:, :j] @ R[:j, j]
        R[j, j] = np.sqrt(v @ v)
        Q[:, j] = v / R[j, j]
    return solve_triangular(R, Q.T @ b)


def by_householder(A: Floats, b: Floats) -> Any:
    Q, R = qr(A, mode="economic")
    return solve_triangular(R, Q.T @ b)


def by_svd(A: Floats, b: Floats) -> Any:
    U, s, Vt = svd(A, full_matrices=False)
    keep = s > cutoff(A) * s[0]
    y = U[:, keep].T @ b / s[keep]
    return Vt[keep].T @ y


def by_descent(A: Floats, b: Floats) -> Any:
    x = np.zeros_like(A[0])
    step = 1 / (svdvals(A)[0] or 1) ** 2
    for _ in range(STEPS):
        x += step * (A.T @ (b - A @ x))
    return x


METHODS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "inverse": by_inverse,
    "cholesky": by_cholesky,
    "gram-schmidt": by_gram_schmidt,
    "householder": by_householder,
    "svd": by_svd,
    "descent": by_descent,
}
