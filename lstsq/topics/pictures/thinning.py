"""Stand-ins for a fit with too many rows to draw: some of its points, and the same geometry in few coordinates."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from lstsq.core import Array, Solution, triangle

MOST_POINTS = 2000
_FARTHEST = 20
_FEW_ROWS = 1000


def thin(residual: Array, columns: Sequence[Array], most: int = MOST_POINTS) -> NDArray[np.intp]:
    """At most `most` rows, in order: the largest residuals, the ends of each column, and a fixed random sample.

    Every k-th row would not do: it turns a season into a slow wave, or shows only one of two alternating groups.
    """
    rows = len(residual)
    if rows <= most:
        return np.arange(rows)
    ends = [pick(column) for column in (residual, *columns) for pick in (np.argmin, np.argmax)]
    kept = np.union1d(ends, np.argpartition(-np.abs(residual), _FARTHEST)[:_FARTHEST])
    sample = np.random.default_rng(0).choice(rows, most, replace=False)
    return np.union1d(kept, sample[~np.isin(sample, kept)][: most - len(kept)])


def compact(solution: Solution) -> Solution:
    """The problem in orthonormal coordinates for the span of A and b. Every length and angle, and x, stay the same."""
    rows, columns = solution.A.shape
    if solution.exact or rows <= _FEW_ROWS:
        return solution
    R = np.zeros((max(columns + 2, 4), columns + 1))  # three rows or fewer would be taken for the table's own
    R[: columns + 1] = triangle(solution.A, solution.projection[:, None])
    residual = np.zeros(len(R))
    residual[-1] = solution.residual_norm
    return replace(solution, A=R[:, :-1], b=R[:, -1] + residual, projection=R[:, -1], residual=residual)
