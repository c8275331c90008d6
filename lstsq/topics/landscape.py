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

from lstsq.core.solution import Array, Solution
from lstsq.topics.geometry import PARALLEL, away_from, length, perpendicular_to, unit
from lstsq.topics.tidy import tidy_step

_NOISE = 1e-13
_LIMIT = 1e300
_FINEST = 1e-10  # of a window, relative to its distance from zero: below this, floats are coarser than pixels
_MARGIN = 1.35
_RINGS = 8
_OUTSIDE = 1.6  # in half-widths of the window, from its middle: beyond its corners
_ARC = np.linspace(0, 1, 29)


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
        return bool((np.abs(self.centre) < _LIMIT).all() and np.isfinite(self.R).all())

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
            return np.asarray(np.fmin(np.hypot.reduce(np.abs(moves), axis=-1), _LIMIT))


@dataclass(frozen=True, eq=False)
class Window:
    """The box in view, and the gap from one contour to the next."""

    middle: Array
    half: Array
    step: float

    def range(self, axis: int) -> tuple[float, float]:
        return float(self.middle[axis] - self.half[axis]), float(self.middle[axis] + self.half[axis])

    def holds(self, u: ArrayLike) -> bool:
        return bool((np.abs(np.asarray(u) - self.middle) <= self.half).all())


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
            floor = math.hypot(floor, _norm(away_from(miss, Q)))
    return Landscape(origin, D, centre, R, floor)


def axes(unknowns: int, *chosen: int) -> Array:
    """The directions of one or two of the unknowns, counted from 0."""
    return np.eye(unknowns)[:, list(chosen)]


def plane_along(vectors: Sequence[Array]) -> Array:
    """Directions that span the first two independent vectors; spare ones are supplied. One unknown gives a line."""
    n = len(vectors[0])
    found: list[Array] = []
    for vector in vectors:
        rest = away_from(unit(vector), found) if np.isfinite(vector).all() else np.zeros(n)
        if len(found) < 2 and length(rest) > PARALLEL:
            found.append(unit(rest))
    while len(found) < min(n, 2):
        found.append(perpendicular_to(found, n))
    return np.column_stack(found)


def _norm(v: Array) -> float:
    """Unlike `length`, quick for a million rows."""
    largest = float(np.abs(v).max())
    return largest * float(np.linalg.norm(v / largest)) if largest else 0.0


def _factor(A: Array, D: Array, independent: bool) -> tuple[list[Array], Array]:
    """QR of AD. Where A has a null space, what is only rounding error becomes zero, so that a trough is level."""
    Q: list[Array] = []
    R = np.zeros((D.shape[1], D.shape[1]))
    for j, direction in enumerate(D.T):
        image = A @ direction
        R[:j, j] = [q @ image for q in Q]
        rest = away_from(image, Q)
        size, noise = _norm(rest), 0.0 if independent else _NOISE * _norm(np.abs(A) @ np.abs(direction))
        R[j, j] = size
        R[np.abs(R[:, j]) <= noise, j] = 0
        Q.append(rest / size if R[j, j] else np.zeros(len(A)))
    return Q, R


def _back_substitute(R: Array, target: Sequence[float]) -> Array:
    u = np.zeros(len(R))
    for j in reversed(range(len(R))):
        u[j] = (target[j] - R[j] @ u) / R[j, j] if R[j, j] else 0.0
    return u


def _extents(land: Landscape, gap: float) -> Array:
    """Half the box around the contour at this gap. A long contour is cut short, and a level axis gets 0."""
    slopes = [length(column) for column in land.R.T]
    sine = max(land.R[1, 1] / slopes[1], 0.15) if land.dimension == 2 and all(slopes) else 1.0
    return np.array([gap / slope / float(sine) if slope else 0.0 for slope in slopes])


def window(
    land: Landscape, points: ArrayLike = (), *, aspect: float | None = None, before: Window | None = None
) -> Window:
    """A window on the lowest point and on `points` (rows of coordinates). The one `before` is kept while it serves.

    With an `aspect` (width over height) the window suits equal scales; without, each axis gets a scale of its own.
    """
    held = np.vstack([land.centre, np.reshape(points, (-1, land.dimension))])
    held = held[(np.abs(held) < _LIMIT).all(axis=1)]
    if not (land.drawable and len(held)):
        return Window(np.zeros(land.dimension), np.array([aspect or 1.0, 1.0])[: land.dimension], 1.0)
    middle, spread = held.min(axis=0) / 2 + held.max(axis=0) / 2, np.ptp(held, axis=0) / 2
    gap = 0.3 * float(land.gaps(held).max()) or land.floor or 0.5 * float(land.gaps(0 * middle)) or 1.0
    extents = np.fmin(_extents(land, gap), _LIMIT)
    if aspect and land.dimension == 2:
        shape = np.array([aspect, 1.0])
        sizes = spread if spread.any() else extents
        half = shape * (max(sizes / shape) or float(np.abs(middle).max()) or 1.0)
        half = np.maximum(half, shape * max(_FINEST * float(np.abs(middle).max()), 1 / _LIMIT))
    else:
        half = np.maximum(spread, extents)
        half = np.maximum(np.where(half > 0, half, half.max() or 1.0), np.maximum(_FINEST * np.abs(middle), 1 / _LIMIT))
    half = _MARGIN * half
    if before and _serves(before, held, half, aspect):
        middle, half = before.middle, before.half
    corners = middle + half * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])[:, : land.dimension]
    step = float(tidy_step(1.4 * float(land.gaps(corners).max()) / _RINGS or 1.0))
    return Window(middle, half, step)


def _serves(before: Window, held: Array, half: Array, aspect: float | None) -> bool:
    if before.half.shape != half.shape or not (0.5 * before.half < half).all():
        return False
    shaped = not aspect or len(half) == 1 or math.isclose(before.half[0], aspect * before.half[1])
    return shaped and bool((np.abs(held - before.middle) < 0.92 * before.half).all())


def rings(view: Window) -> list[float]:
    """Evenly spaced gaps, enough to fill the window."""
    return [k * view.step for k in range(1, 2 * _RINGS)]


def contours(land: Landscape, view: Window, gaps: Sequence[float]) -> list[Array]:
    """For each gap whose contour comes near the window, a closed outline; the gap 0 gives the floor of a trough.

    Inside the window each is the true ellipse, or pair of parallel lines; it is cut short and closed outside.
    """
    if not (land.drawable and land.R.any()):
        return []
    with np.errstate(all="ignore"):
        # In units of the window, and rescaled so that nothing overflows.
        size, reach = float(np.abs(land.R).max()), float(view.half.max())
        (a, b), (_, d) = ((land.R / size) * (view.half / reach)).tolist()
        scale = max(abs(a), abs(b), abs(d)) or 1.0
        a, b, d = a / scale, b / scale, d / scale
        steep = (math.hypot(a + d, b) + math.hypot(a - d, b)) / 2
        gentle = abs(a * d) / (steep or 1.0)
        angle = math.atan2(2 * a * b, a * a - b * b - d * d) / 2
        turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
        across, along = turn @ ((land.centre - view.middle) / view.half)
        radii = np.array(gaps)[:, None] / size / reach / scale
        widths, lengths = radii / steep, np.where(gentle > 0, np.minimum(radii / gentle, 1e100), 1e100)
        # Only the stretch of each contour that runs past the window is sampled, so thin ones stay smooth.
        first, last = (np.arcsin(np.clip((side * _OUTSIDE - along) / lengths, -1, 1)) for side in (-1, 1))
        near = ((first < last) & (np.abs(widths - abs(across)) < _OUTSIDE))[:, 0]
        angles = (first + (last - first) * (_ARC if gentle else _ARC[[0, -1]]))[near]
        out, on = widths[near] * np.cos(angles), along + lengths[near] * np.sin(angles)
        sideways = np.clip(across + np.hstack([out, -out[:, ::-1], out[:, :1]]), -4, 4)
        outlines = np.stack([sideways, np.hstack([on, on[:, ::-1], on[:, :1]])], axis=-1)
        return list(view.middle + outlines @ turn * view.half)


def height_power(land: Landscape, view: Window) -> int:
    """The even power of ten in which errors are counted: 0, unless they would be unreadable or overflow."""
    power = math.floor(math.log10(math.hypot(land.floor, _RINGS * view.step)))
    return 0 if abs(power) < 7 else 2 * power


def heights(land: Landscape, view: Window, u: ArrayLike) -> Array:
    """‖b − Ax‖² for each row of coordinates, in units of 10 to the `height_power`."""
    with np.errstate(all="ignore"):
        distances = np.hypot(land.floor, land.gaps(u)) / 10.0 ** (height_power(land, view) // 2)
        return np.asarray(np.fmin(distances, 1e100) ** 2)
