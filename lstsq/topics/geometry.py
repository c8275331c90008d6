"""Directions, angles and lines, in floats."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from lstsq.core import Array, length

PARALLEL = 1e-7  # below this sine, floats no longer give a trustworthy perpendicular
_SQUARE = 1e-6  # up to this cosine, an angle is right but for rounding


def unit(v: Array) -> Array:
    return v / (length(v) or 1.0)


def cross(u: Array, v: Array) -> Array:
    (a, b, c), (d, e, f) = u.tolist(), v.tolist()
    return np.array([b * f - c * e, c * d - a * f, a * e - b * d])


def is_right(u: Array, v: Array) -> bool:
    """Whether two unit vectors are perpendicular."""
    return abs(float(u.dot(v))) <= _SQUARE


def away_from(v: Array, directions: Sequence[Array]) -> Array:
    """The part of v that is perpendicular to orthonormal directions; the second pass removes rounding error."""
    for direction in [*directions, *directions]:
        v = v - v.dot(direction) * direction
    return v


def perpendicular_to(directions: Sequence[Array], size: int = 3) -> Array:
    """Some unit vector perpendicular to fewer than `size` orthonormal directions."""
    axis = np.zeros(size)
    axis[np.argmin(sum((direction**2 for direction in directions), np.zeros(size)))] = 1
    return unit(away_from(axis, directions))


def new_directions(vectors: Iterable[Array], most: int, known: Sequence[Array] = ()) -> list[Array]:
    """Gram–Schmidt: up to `most` orthonormal directions that the vectors, taken in order, add to the `known` ones."""
    found: list[Array] = []
    for vector in vectors:
        if len(found) == most:
            break
        if math.isfinite(size := length(vector)) and size:
            rest = away_from(vector / size, [*known, *found])
            if (sine := length(rest)) > PARALLEL:
                found.append(rest / sine)
    return found


def plane_along(vectors: Sequence[Array]) -> Array:
    """Columns that span the first two independent vectors; spare ones are supplied. One dimension gives a line."""
    found, size = new_directions(vectors, 2), len(vectors[0])
    while len(found) < min(size, 2):
        found.append(perpendicular_to(found, size))
    return np.column_stack(found)


def chord(point: Sequence[float], along: Sequence[float], box: Sequence[tuple[float, float]]) -> list[list[float]]:
    """The two ends of the part of a line that lies in a box, given by its ranges; none if the line passes by."""
    start, stop, first, last = -math.inf, math.inf, [], []
    for k, (low, high) in enumerate(box):
        if speed := along[k]:
            near, far = (low, high) if speed > 0 else (high, low)
            start, stop = max(start, (near - point[k]) / speed), min(stop, (far - point[k]) / speed)
        elif not low <= point[k] <= high:
            return []
    for k, origin in enumerate(point):
        first.append(origin + start * along[k])
        last.append(origin + stop * along[k])
    return [first, last] if -math.inf < start < stop < math.inf else []
