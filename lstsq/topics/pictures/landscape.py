"""The error ‖b − Ax‖² over a true line or plane of the space of x.

A point of the slice has one or two coordinates u and stands for x = origin + directions @ u. There

    ‖b − Ax‖² = floor² + ‖R(u − centre)‖²,

where the second term is the square of the point's *gap*. Lengths are kept rather than squares, which overflow.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lstsq.core import Array, Solution, length
from lstsq.topics.geometry import away_from

LIMIT = 1e300
_NOISE = 1e-13


@dataclass(frozen=True, eq=False)
class Landscape:
    origin: Array
    directions: Array  # n × 1 or n × 2, orthonormal
    centre: Array  # a lowest point
    R: Array  # upper triangular
    floor: float

    @property
    def dimension(self) -> int:
        return len(self.centre)

    @property
    def drawable(self) -> bool:
        """False where the lowest point lies beyond the range of floats."""
        return bool((np.abs(self.centre) < LIMIT).all() and np.isfinite(self.R).all())

    def place(self, x: ArrayLike) -> Array:
        """The coordinates of x, or of each row of x. For a point outside the slice, those of its shadow."""
        with np.errstate(all="ignore"):
            return np.asarray((np.asarray(x, dtype=float) - self.origin) @ self.directions)

    def point(self, u: ArrayLike) -> Array:
        """The x at these coordinates. Spare ones, as in a handle's `at`, are ignored."""
        return np.asarray(self.origin + self.directions @ np.asarray(u, dtype=float)[: self.dimension])

    def gaps(self, u: ArrayLike) -> Array:
        """How far Ax is from its best place in the slice, for each row of coordinates."""
        with np.errstate(all="ignore"):
            moves = (np.asarray(u, dtype=float) - self.centre) @ self.R.T
            return np.asarray(np.fmin(np.hypot.reduce(np.abs(moves), axis=-1), LIMIT))


def landscape(solution: Solution, directions: Array | None = None, through: Array | None = None) -> Landscape:
    """The slice along orthonormal `directions` (by default the first two unknowns) `through` a point (by default x̂).

    Coordinates are x·direction, so along an unknown's axis they are that unknown's own values.
    """
    A, n = solution.A, len(solution.x)
    D = np.eye(n, min(n, 2)) if directions is None else directions
    floor = 0.0 if solution.consistent else solution.residual_norm
    with np.errstate(all="ignore"):
        anchor = solution.x if through is None or D.shape[1] == n else through
        Q, R = _factor(A, D, solution.rank == n)
        centre = np.array([anchor[d != 0] @ d[d != 0] for d in D.T])
        origin = np.zeros(n) if D.shape[1] == n else anchor - D @ centre
        if anchor is not solution.x:
            miss = A @ (solution.x - anchor)
            centre = centre + _back_substitute(R, [float(q @ miss) for q in Q])
            floor = math.hypot(floor, length(away_from(miss, Q)))
    return Landscape(origin, D, centre, R, floor)


def axes(unknowns: int, *chosen: int) -> Array:
    """The directions of one or two of the unknowns, counted from 0."""
    return np.eye(unknowns)[:, list(chosen)]


def _factor(A: Array, D: Array, independent: bool) -> tuple[list[Array], Array]:
    """QR of AD. Where A has a null space, what is only rounding error becomes zero, so that a trough is level."""
    Q: list[Array] = []
    R = np.zeros((D.shape[1], D.shape[1]))
    for j, direction in enumerate(D.T):
        image = A @ direction
        R[:j, j] = [q @ image for q in Q]
        rest = away_from(image, Q)
        size, noise = length(rest), 0.0 if independent else _NOISE * length(np.abs(A) @ np.abs(direction))
        R[j, j] = size
        R[np.abs(R[:, j]) <= noise, j] = 0
        Q.append(rest / size if R[j, j] else np.zeros(len(A)))
    return Q, R


def _back_substitute(R: Array, target: Sequence[float]) -> Array:
    u = np.zeros(len(R))
    for j in reversed(range(len(R))):
        u[j] = (target[j] - R[j] @ u) / R[j, j] if R[j, j] else 0.0
    return u
