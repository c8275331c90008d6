"""The rank of a float matrix: a least-squares problem reduced to that many independent equations."""

from importlib.util import find_spec
from typing import NamedTuple

import numpy as np

from lstsq.core.dense import Array, triangle

MAX_SVD_SIZE = 128


class Equations(NamedTuple):
    """Wy = d holds just if y minimises ‖c − My‖. W is M in orthonormal coordinates of Col M, so it has rank M rows."""

    W: Array
    d: Array
    noise: float  # the size of rounding error in W
    y: Array | None  # the solution, if there is only one


def independent_equations(M: Array, c: Array, relative: float) -> Equations:
    """For M with scaled columns, counting as zero what is smaller than `relative` times its norm."""
    m, n = M.shape
    if min(m, n) > MAX_SVD_SIZE and n < 8 * m and find_spec("scipy"):  # a browser has no SciPy
        return _by_pivoted_qr(M, c, relative)
    if m > n:
        R = triangle(M, c[:, None])
        M, c = R[:n, :n], R[:n, n]
    return _by_svd(M, c, relative)


def _by_svd(M: Array, c: Array, relative: float) -> Equations:
    m, n = M.shape
    U, sigma, _ = np.linalg.svd(M if m == n else triangle(M.T).T)
    noise = relative * float(sigma[0])
    basis = U[:, sigma > noise].T
    y = np.asarray(np.linalg.solve(M, c), dtype=np.float64) if len(basis) == n else None
    return Equations(basis @ M, basis @ c, noise, y)


def _by_pivoted_qr(M: Array, c: Array, relative: float) -> Equations:
    """A fraction of the SVD's work on a large matrix."""
    from scipy.linalg import qr_multiply, solve_triangular  # slow to import, and only large problems need it

    d, R, order = qr_multiply(M, c, mode="right", pivoting=True)
    # A column's remainder sums the errors of all the columns it depends on, so it runs above a singular value.
    noise = 2 * relative * float(np.linalg.norm(R[:8], 2))
    rank, places = np.count_nonzero(np.abs(R.diagonal()) > noise), np.argsort(order)
    y = solve_triangular(R, d, check_finite=False)[places] if rank == M.shape[1] else None
    return Equations(R[:rank].take(places, axis=1), d[:rank], noise, y)
