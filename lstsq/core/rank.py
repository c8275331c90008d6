"""The rank of a float matrix: a least-squares problem reduced to that many independent equations."""

import numpy as np

from lstsq.core.dense import Array, triangle

MAX_SVD_SIZE = 128


def independent_equations(M: Array, c: Array, relative: float) -> tuple[Array, Array, float]:
    """W, d and the size of rounding error in W, where Wy = d holds just if y minimises ‖c − My‖.

    M has scaled columns. W is M in orthonormal coordinates of its column space, so it has rank(M) rows.
    """
    m, n = M.shape
    if min(m, n) > MAX_SVD_SIZE and n < 8 * m:
        return _by_pivoted_qr(M, c, relative)
    if m > n:
        R = triangle(M, c[:, None])
        M, c = R[:n, :n], R[:n, n]
    return _by_svd(M, c, relative)


def _by_svd(M: Array, c: Array, relative: float) -> tuple[Array, Array, float]:
    U, sigma, _ = np.linalg.svd(M if M.shape[0] == M.shape[1] else triangle(M.T).T)
    noise = relative * float(sigma[0])
    basis = U[:, sigma > noise].T
    return basis @ M, basis @ c, noise


def _by_pivoted_qr(M: Array, c: Array, relative: float) -> tuple[Array, Array, float]:
    """A fraction of the SVD's work on a large matrix."""
    from scipy.linalg import qr_multiply  # slow to import, and only large problems need it

    d, R, order = qr_multiply(M, c, mode="right", pivoting=True)
    # A column's remainder sums the errors of all the columns it depends on, so it runs above a singular value.
    noise = 2 * relative * float(np.linalg.norm(R[:8], 2))
    rank = np.count_nonzero(np.abs(R.diagonal()) > noise)
    return R[:rank, np.argsort(order)], d[:rank], noise
