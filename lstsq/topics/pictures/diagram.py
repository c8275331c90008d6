"""A true picture of vectors of any size: three orthonormal directions in their space.

Up to three rows they are the coordinate axes. With more rows they span the columns and the target when the rank is at
most 2, and otherwise a slice through the target and the point. Whatever is drawn lies in their span, so no length or
angle is distorted.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lstsq.core import Array, Solution, dot, length, tolerance
from lstsq.topics.geometry import away_from, cross, is_right, new_directions, perpendicular_to, unit

_AXES = np.eye(3)
_IN_SLICE = 1e-9
_EDGE_ON = 0.05  # the sine below which a ray no longer meets a plane anywhere near


@dataclass(frozen=True, eq=False)
class Vectors:
    """Columns, a target, and one point of the columns' span. It need not be the point nearest to the target."""

    columns: Array  # m × n
    pivots: tuple[int, ...]  # the columns that are independent of those to their left
    target: Array
    x: Array  # the point's weights on the columns
    point: Array
    residual: Array  # target − point, and exactly zero where that is only rounding error
    # The columns' rows in fractions, for when floats cannot tell two of them apart.
    exact: Callable[[], Sequence[Sequence[Fraction]]] | None = field(default=None, repr=False)

    @staticmethod
    def of(solution: Solution) -> "Vectors":
        """A, b and its projection."""
        A, b, exact = solution.A, solution.b, solution.exact
        residual = np.zeros(len(b)) if solution.consistent else solution.residual
        rows = (lambda: exact.A) if exact else None
        return Vectors(A, solution.pivots, b, solution.x, solution.projection, residual, rows)

    def at(self, x: Array) -> "Vectors":
        """The same columns and target, with the point that has these weights."""
        point = self.columns @ x
        residual = self.target - point
        reached = length(residual) <= tolerance(*self.columns.shape) * length(self.target)
        return replace(self, x=x, point=point, residual=0 * residual if reached else residual)

    @property
    def rank(self) -> int:
        return len(self.pivots)

    @cached_property
    def directions(self) -> Array:
        """The columns at length 1, or 0, as rows."""
        return np.array([unit(a) for a in self.columns.T])

    @property
    def span(self) -> Array:
        """An orthonormal basis of the columns' span, as rows."""
        return np.asarray(np.linalg.qr(self.directions[list(self.pivots)].T)[0].T)


@dataclass(frozen=True, eq=False)
class Diagram:
    """The `vectors` in the three coordinates of the picture."""

    vectors: Vectors
    kind: Literal["literal", "rotated", "slice"]
    basis: Array  # m × 3; with fewer than three rows the spare columns are zero
    turn: Array  # the rotation from the standard choice of basis to this one
    span: list[Array]  # an orthonormal basis of the part of the columns' span that is in the picture
    columns: dict[int, Array]  # those that lie in the picture
    target: Array
    point: Array
    residual: Array

    @property
    def flat(self) -> bool:
        return len(self.basis) < 3

    @property
    def rise(self) -> Array:
        """The direction from the span straight to the target, or zero if the target lies in the span."""
        way = unit(self.residual)
        if all(is_right(direction, way) for direction in self.span):
            return way
        return next(iter(new_directions([way], 1, self.span)), np.zeros(3))

    def place(self, v: Array) -> Array:
        """The coordinates of a vector with one entry per row, or of each of several. Outside, those of its shadow."""
        return v @ self.basis

    def holds(self, v: Array) -> bool:
        """Whether a vector with one entry per row can be drawn at its true length."""
        return bool(_in_picture(self.basis, unit(v)))

    def on_span(self, at: Array, along: Array) -> Array:
        """Where the ray through `at` meets a plane, or passes nearest to a line."""
        ray = unit(along)
        if len(self.span) == 1:
            seen = away_from(self.span[0], [ray])
            return np.asarray(self.span[0] * (at @ seen) / max(float(seen @ seen), 0.01))
        if len(self.span) == 2 and not self.flat and abs(ray @ (normal := cross(*self.span))) > _EDGE_ON:
            return np.asarray(at - (at @ normal) / (ray @ normal) * ray)
        return at


def _in_picture(basis: Array, directions: Array) -> NDArray[np.bool_]:
    """For a unit vector, or for each row of them."""
    return np.asarray(((directions - directions @ basis @ basis.T) ** 2).sum(axis=-1) <= _IN_SLICE**2)


def _lean(vectors: Vectors) -> list[Array]:
    """The way from the point to the target's foot on the span, unless the point is that foot."""
    residual = unit(vectors.residual)
    is_slight = length(vectors.residual) <= _IN_SLICE * length(vectors.target)
    if is_slight or all(is_right(direction, residual) for direction in vectors.directions):
        return []
    span = vectors.span
    return [span @ residual @ span]


def _slight_difference(vectors: Vectors) -> Array:
    """What sets independent columns apart that are all but parallel."""
    if not vectors.exact:
        return unit(vectors.columns[:, vectors.pivots[-1]])
    u, v = ([row[j] for row in vectors.exact()] for j in vectors.pivots[:2])
    share = dot(u, v) / dot(u, u)
    rest = [b - share * a for a, b in zip(u, v, strict=True)]
    largest = max(map(abs, rest))
    return np.array([float(entry / largest) for entry in rest])


def _plane(vectors: Vectors, through: Sequence[Array]) -> list[Array]:
    """Up to two orthonormal directions in the span that hold the point, and the foot of the target."""
    wanted = [vectors.columns[:, j] for j in vectors.pivots]
    if vectors.rank > 2:
        wanted = [vectors.point if vectors.point.any() else wanted[0], *_lean(vectors), *through, *wanted]
    plane = new_directions(wanted, min(vectors.rank, 2))
    if len(plane) == 1 < vectors.rank:
        second = unit(away_from(_slight_difference(vectors), plane))
        plane.append(second if second.any() else perpendicular_to(plane, len(second)))
    return plane


def _standard_basis(vectors: Vectors, plane: list[Array], also: Sequence[Array]) -> Array:
    """Directions with the span lying flat and the target above it."""
    rows, is_slice = len(vectors.target), vectors.rank > 2
    outside = new_directions([vectors.residual, *(() if is_slice else also)], 3 - len(plane), plane)
    if not outside and 2 < vectors.rank < rows:
        outside = [unit(away_from(perpendicular_to(list(vectors.span), rows), plane))]
    while len(plane) + len(outside) < 3:
        outside.append(perpendicular_to([*plane, *outside], rows))
    return np.column_stack([*plane, *outside[1:], outside[0]])


def diagram(
    vectors: Vectors,
    *,
    through: Sequence[Array] = (),
    also: Sequence[Array] = (),
    previous: Array | None = None,
    turn: Array | None = None,
) -> Diagram:
    """The picture of the vectors, which holds others too as far as it has directions to spare.

    A slice passes `through` the first of those vectors of the span that it can. Where the whole span is shown, the
    directions that are left go to the vectors in `also`. Where the basis is a free choice, it is the one nearest to the
    `previous` basis, so that an edit does not spin the picture, or else has this `turn`.
    """
    rows, rank = len(vectors.target), vectors.rank
    plane = [] if rank == rows <= 3 else _plane(vectors, through)
    kind: Literal["literal", "rotated", "slice"] = "literal" if rows <= 3 else "rotated" if rank <= 2 else "slice"
    basis, rotation = _AXES[:rows], _AXES
    if kind != "literal":
        basis = _standard_basis(vectors, plane, also)
        if previous is not None:
            shared = min(rows, len(previous))
            turn = basis[:shared].T @ previous[:shared]
        if turn is not None:
            left, _, right = np.linalg.svd(turn)
            rotation = left @ right  # the nearest one
            basis = basis @ rotation
    span = list(_AXES[:rank]) if rank == rows else [direction @ basis for direction in plane]
    columns = dict(enumerate(vectors.columns.T @ basis))
    if kind == "slice":
        columns = {j: columns[j] for j in np.flatnonzero(_in_picture(basis, vectors.directions)).tolist()}
    target, point, residual = (v @ basis for v in (vectors.target, vectors.point, vectors.residual))
    return Diagram(vectors, kind, basis, rotation, span, columns, target, point, residual)
