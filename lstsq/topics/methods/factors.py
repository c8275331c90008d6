"""The true Q, R and singular values of A, found with as many digits as its columns need.

Floats would not do: they lose every singular value below εσ₁, and with it the condition number.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from itertools import accumulate, pairwise
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.lapack import dgejsv

from lstsq.core import Array, Problem, Solution, Vector
from lstsq.core.rationals import Rows

Decimals = NDArray[Any]

BLUR = Decimal("1e-14")  # the share of a vector that may be rounding error, where cells are held as floats

_FIRST_DIGITS = 60
_SPARE_DIGITS = 30  # that must be left when a column has cancelled against the others
_WIDEST_GAP = Decimal("1e-12")
_KEPT = Context(prec=20)


@dataclass(frozen=True)
class QR:
    """A = QR, with a column of Q and a row of R for each independent column, and the coordinates Qᵀb."""

    Q: Array
    R: tuple[Vector, ...]
    coordinates: Vector


def decimals(rows: Rows) -> Decimals:
    ratios = [[entry.as_integer_ratio() for entry in row] for row in rows]
    return np.array([[Decimal(top) / bottom for top, bottom in row] for row in ratios], dtype=object)


def _sweep(V: Decimals, choices: Sequence[Sequence[int]], floor: Decimals) -> tuple[Decimals, Decimals] | None:
    """Modified Gram–Schmidt on the longest column of each choice, or None if one's square sinks to its floor."""
    Q, R = [], []
    for choice in choices:
        square, j = max((Decimal((V[:, j] ** 2).sum()), j) for j in choice)
        if square <= floor[j]:
            return None
        q = V[:, j] / square.sqrt()
        row = q @ V
        V = V - np.outer(q, row)
        V[:, j] = Decimal(0)
        Q.append(q)
        R.append(row)
    return np.array(Q).T, np.array(R)


def _orthogonalise(rows: Rows, choices: Sequence[Sequence[int]]) -> tuple[Decimals, Decimals]:
    """Q and R, with zero for what is only rounding error. Every choice must hold an independent column."""
    digits = _FIRST_DIGITS
    while True:
        with localcontext(Context(prec=digits)):
            A = decimals(rows)
            floor = (A * A).sum(axis=0) * Decimal(100) ** (_SPARE_DIGITS - digits)
            if found := _sweep(A, choices, floor):
                Q, R = found
                return Q, R * (floor / 100**10 < R * R)
        digits *= 2


def _fraction(value: Decimal) -> Fraction:
    return Fraction(_KEPT.plus(value))


def factorise(problem: Problem, solution: Solution) -> QR:
    """The factorisation that Gram–Schmidt gives on paper, passing over the columns that the solution finds dependent.

    If that was found in floating point, a coordinate that the rounding of its column explains is zero.
    """
    pivots = solution.pivots
    if not pivots:
        return QR(np.empty((problem.rows, 0)), (), ())
    augmented = [(*row, entry) for row, entry in zip(problem.A, problem.b, strict=True)]
    Q, R = _orthogonalise(augmented, [[j] for j in pivots])
    noise = (0 if solution.exact else BLUR) * np.abs(decimals(augmented)).max(axis=0)
    rows = [
        [_fraction(c) if j == pivot or (j > pivot and abs(c) > noise[j]) else Fraction() for j, c in enumerate(R[i])]
        for i, pivot in enumerate(pivots)
    ]
    return QR(Q.astype(float), tuple(tuple(row[:-1]) for row in rows), tuple(row[-1] for row in rows))


def singular_values(rows: Rows, rank: int) -> Vector:
    """The `rank` that are not zero, largest first, each to about ten digits however small it is."""
    if not rank:
        return ()
    _, R = _orthogonalise(rows, [range(len(rows[0]))] * rank)
    # Pivoting leaves R well conditioned but for the sizes of its rows, and Jacobi's method is blind to those. Rows far
    # apart in size no longer act on each other, so such gaps are narrowed to fit in floats and opened again afterwards.
    with localcontext(_KEPT):
        sizes = np.abs(R).max(axis=1)
        gaps = [max(below / above, _WIDEST_GAP) for above, below in pairwise(sizes)]
        shrink = sizes / np.array(list(accumulate(gaps, mul, initial=Decimal(1))))
        values, _, _, work, _, _ = dgejsv((R.T / shrink).astype(float), joba=0, jobu=3, jobv=3)
        return tuple(_fraction(Decimal(s * work[0] / work[1]) * by) for s, by in zip(values, shrink, strict=True))
