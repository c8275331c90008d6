"""The fast way for a well-conditioned matrix: its Gram matrix, and one step of refinement.

The Gram matrix squares the condition number κ, so a first answer is off by about κ²ε. Refining it against the true
residual leaves (κ²ε)², which is below the κε of a QR factorisation while κ³ε < 1. Past that, the answer is None.
"""

import numpy as np

from lstsq.core.dense import Array, invert_triangle, safe_squares

MAX_CONDITION = 3e4
SLAB_ROWS = 32768
BLOCK_ROWS = 32


def solve_tall(A: Array, b: Array) -> tuple[Array | None, Array]:
    """The least-squares solution, if the columns are clearly independent, and their Gram matrix."""
    # A slab of rows is read from memory once for two products.
    slabs = [(A[top : top + SLAB_ROWS], b[top : top + SLAB_ROWS]) for top in range(0, len(b), SLAB_ROWS)]
    gram, dots = np.zeros((A.shape[1], A.shape[1])), np.zeros(A.shape[1])
    for rows, entries in slabs:
        gram += rows.T @ rows
        dots += entries @ rows
    S = inverse_root(gram.copy())
    if S is None:
        return None, gram
    x: Array = S @ (dots @ S)
    dots = np.add.reduce([_dot_columns(entries - rows @ x, rows) for rows, entries in slabs])
    x += S @ (dots @ S)
    return x, gram


def _dot_columns(r: Array, A: Array) -> Array:
    """Aᵀr, summed in blocks. Its terms all but cancel, and one long running sum would lose a digit that QR keeps."""
    whole = len(r) - len(r) % BLOCK_ROWS
    blocks = r[:whole].reshape(-1, 1, BLOCK_ROWS) @ A[:whole].reshape(-1, BLOCK_ROWS, A.shape[1])
    return np.asarray(np.ascontiguousarray(blocks[:, 0].T).sum(axis=1) + r[whole:] @ A[whole:])


def solve_wide(A: Array, b: Array) -> Array | None:
    """The shortest solution, if the rows are clearly independent."""
    S = inverse_root(A @ A.T)
    if S is None:
        return None
    x: Array = S @ (b @ S) @ A
    return x + S @ ((b - A @ x) @ S) @ A


def inverse_root(gram: Array, max_condition: float = MAX_CONDITION) -> Array | None:
    """S with SSᵀ = gram⁻¹. The argument is overwritten."""
    squares = gram.diagonal()
    if not safe_squares(squares):
        return None
    scales = 1 / np.sqrt(squares)
    gram *= scales
    gram *= scales[:, None]
    try:
        R = np.asarray(np.linalg.cholesky(gram).T, dtype=np.float64)
    except np.linalg.LinAlgError:
        return None
    if R.diagonal().min() * max_condition < 1:
        return None
    inverse = invert_triangle(R)
    condition_squared = np.linalg.norm(gram) * np.vdot(inverse, inverse)  # an upper bound
    return inverse * scales[:, None] if condition_squared <= max_condition**2 else None
