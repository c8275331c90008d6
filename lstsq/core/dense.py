"""Small tools on float matrices that the floating-point solver is built from."""

import math

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Exponents = NDArray[np.int32]

EPSILON = float(np.finfo(np.float64).eps)
_SHORT_VECTOR = 100  # up to here, NumPy's overhead outweighs its speed


def tolerance(rows: int, columns: int) -> float:
    """The relative size below which a quantity is rounding error.

    Rounding errors add like a random walk. They stop growing with the longer side, as `triangle` works in blocks.
    The least tolerance, 5e-15, is the error of a float that a spreadsheet has saved with 15 digits.
    """
    return 4 * EPSILON * math.sqrt(max(min(rows, columns) + min(max(rows, columns), 1024), 32))


def safe_squares(squares: Array | float) -> bool:
    """Whether sums of squares are far from overflow and underflow. NaN is not."""
    safe = (squares > 1e-200) & (squares < 1e200)
    return safe if isinstance(safe, bool) else bool(safe.all())


def length(vector: Array) -> float:
    """The Euclidean norm, also where its square is not a float."""
    if len(vector) <= _SHORT_VECTOR:
        return math.hypot(*vector.tolist())
    with np.errstate(all="ignore"):
        square = float(np.einsum("i,i->", vector, vector))
        if safe_squares(square):
            return math.sqrt(square)
        exponent = np.frexp(np.abs(vector).max())[1]
        return float(np.ldexp(np.linalg.norm(np.ldexp(vector, -exponent)), exponent))


def scale_columns(A: Array) -> tuple[Array, Exponents]:
    """M and e with A = M·2ᵉ, where M's columns are zero or of length ½ to 1. Powers of two round nothing."""
    squares = np.einsum("ij,ij->j", A, A)
    exponents = np.zeros(len(squares), dtype=np.int32)
    if not safe_squares(squares):
        exponents = np.frexp(np.maximum(A.max(axis=0), -A.min(axis=0)))[1]
        A = np.ldexp(A, -exponents)
        squares = np.einsum("ij,ij->j", A, A)
    rest = np.frexp(np.sqrt(squares))[1]
    return np.ldexp(A, -rest), exponents + rest


def triangle(*parts: Array) -> Array:
    """R of the QR factorisation of the parts side by side, taken in blocks of rows that stay in the cache."""
    columns = sum(part.shape[1] for part in parts)
    height = 512 if columns <= 16 else max(16384, 16 * columns)
    blocks = [
        np.linalg.qr(np.hstack([part[top : top + height] for part in parts]), mode="r")
        for top in range(0, len(parts[0]), height)
    ]
    return np.asarray(blocks[0]) if len(blocks) == 1 else triangle(np.vstack(blocks))


def invert_triangle(R: Array) -> Array:
    """The inverse of an upper triangle. NumPy has only the general inverse, at six times the work."""
    if len(R) <= 64:
        return np.asarray(np.linalg.inv(R), dtype=np.float64)
    half = len(R) // 2
    inverse = np.zeros(R.shape)
    inverse[:half, :half] = top = invert_triangle(R[:half, :half])
    inverse[half:, half:] = bottom = invert_triangle(R[half:, half:])
    inverse[:half, half:] = -top @ R[:half, half:] @ bottom
    return inverse
