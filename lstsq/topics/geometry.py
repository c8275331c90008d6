"""A true picture of a problem of any size: three orthonormal directions in the space of b.

Up to three rows they are the coordinate axes. With more rows they span the columns and b when the rank is at most
2, and otherwise a slice through b and its projection. Whatever is drawn lies in their span, so no length or angle
is distorted.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np

from lstsq.core.solution import Array, Solution

PARALLEL = 1e-7  # below this sine, floats no longer give a trustworthy perpendicular
_AXES = np.eye(3)
_IN_SLICE = 1e-9


@dataclass(frozen=True)
class Diagram:
    """Every vector here has the three coordinates of the picture."""

    kind: Literal["literal", "rotated", "slice"]
    basis: Array  # m × 3; with fewer than three rows the spare columns are zero
    turn: Array  # the rotation from the standard choice of basis to this one
    span: list[Array]  # an orthonormal basis of the part of Col A that is in the picture
    columns: dict[int, Array]  # those that lie in the picture
    b: Array
    projection: Array
    residual: Array

    @property
    def flat(self) -> bool:
        return len(self.basis) < 3


def length(v: Array) -> float:
    """The norm, without overflow or underflow in the squares."""
    return math.hypot(*v.tolist())


def unit(v: Array) -> Array:
    return v / (length(v) or 1.0)


def cross(u: Array, v: Array) -> Array:
    (a, b, c), (d, e, f) = u.tolist(), v.tolist()
    return np.array([b * f - c * e, c * d - a * f, a * e - b * d])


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


def _exactly_away(v: Sequence[Fraction], u: Sequence[Fraction]) -> Array:
    share = sum(a * b for a, b in zip(v, u, strict=True)) / sum((a * a for a in u), Fraction())
    rest = [a - share * b for a, b in zip(v, u, strict=True)]
    largest = max(map(abs, rest)) or 1
    return np.array([float(entry / largest) for entry in rest])


def _plane(solution: Solution, through: Array | None, favourite: int) -> list[Array]:
    """Up to two orthonormal directions in Col A whose span holds the projection."""
    A, exact, pivots = solution.A, solution.exact, solution.pivots
    if not pivots:
        return []
    sliced = solution.rank > 2 and length(solution.projection) > 0
    first = unit(solution.projection if sliced else A[:, pivots[0]])
    if solution.rank == 1:
        return [first]
    others = pivots if sliced else pivots[1:]
    wanted = [] if through is None else [through]
    wanted += [A[:, favourite]] if 0 <= favourite < A.shape[1] else []
    for candidate in [*(wanted if solution.rank > 2 else []), *(A[:, j] for j in others)]:
        second = away_from(unit(candidate), [first])
        if length(second) > PARALLEL:
            return [first, unit(second)]
    if exact:
        anchor = exact.projection if sliced else [row[pivots[0]] for row in exact.A]
        second = max((_exactly_away([row[j] for row in exact.A], anchor) for j in others[:2]), key=length)
    second = unit(away_from(second, [first]))
    return [first, second if second.any() else perpendicular_to([first], len(first))]


def _standard_basis(solution: Solution, plane: list[Array], residual: Array) -> Array:
    """Directions with Col A lying flat and the residual pointing up."""
    rows, found = len(residual), list(plane)
    if residual.any():
        up = unit(away_from(unit(residual), plane))
    elif 2 < solution.rank < rows:
        columns = np.column_stack([unit(solution.A[:, j]) for j in solution.pivots])
        up = unit(away_from(perpendicular_to(list(np.linalg.qr(columns)[0].T), rows), plane))
    else:
        up = perpendicular_to(plane, rows)
    while len(found) < 2:
        found.append(perpendicular_to([*found, up], rows))
    return np.column_stack([*found, up])


def nearest_rotation(matrix: Array) -> Array:
    left, _, right = np.linalg.svd(matrix)
    return np.asarray(left @ right)


def diagram(
    solution: Solution,
    *,
    through: Array | None = None,
    favourite: int = -1,
    previous: Array | None = None,
    turn: Array | None = None,
) -> Diagram:
    """The picture of a solved problem.

    A slice also holds `through`, a vector in Col A, or else the column `favourite`. Where the basis is a free choice,
    it is the one nearest to the `previous` basis, so that an edit does not spin the picture, or else has this `turn`.
    """
    rows, rank = len(solution.b), solution.rank
    residual = np.zeros(rows) if solution.consistent else solution.residual
    plane = [] if rank == rows <= 3 else _plane(solution, through, favourite)
    kind: Literal["literal", "rotated", "slice"] = "literal" if rows <= 3 else "rotated" if rank <= 2 else "slice"
    rotation = _AXES
    if kind == "literal":
        basis = _AXES[:rows]
    else:
        basis = _standard_basis(solution, plane, residual)
        if previous is not None:
            shared = min(rows, len(previous))
            turn = basis[:shared].T @ previous[:shared]
        if turn is not None:
            rotation = nearest_rotation(turn)
            basis = basis @ rotation
    span = list(_AXES[: min(rank, 3)]) if rank == rows else [direction @ basis for direction in plane]
    columns = dict(enumerate(solution.A.T @ basis))
    if kind == "slice":
        columns = {j: a for j, a in columns.items() if _in_picture(solution.A[:, j], basis)}
    return Diagram(
        kind, basis, rotation, span, columns, solution.b @ basis, solution.projection @ basis, residual @ basis
    )


def _in_picture(v: Array, basis: Array) -> bool:
    direction = unit(v)
    return length(direction - basis @ (direction @ basis)) <= _IN_SLICE


def holds(picture: Diagram, v: Array) -> bool:
    """Whether a vector of the space of b can be drawn in this picture at its true length."""
    return _in_picture(v, picture.basis)
