"""Where each way of working leads: the right one, the usual wrong ones, and right steps from a wrong start."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from lstsq.core.exact import solve_exact
from lstsq.topics.practice.entries import Vector
from lstsq.topics.practice.key import Key
from lstsq.topics.practice.problems import dot, products

CLOSE = Fraction(1, 10)


class Outcome(NamedTuple):
    """A point, or anywhere from it along the directions."""

    kind: str
    point: Vector
    directions: Sequence[Vector] = ()


@dataclass(frozen=True)
class Work:
    """The key, and those of the learner's earlier answers that have the right size, each with whether it is right."""

    key: Key
    earlier: Mapping[str, tuple[Vector, bool]]

    def following(self, part: str, step: Callable[[Vector], Vector], truth: Vector) -> Iterator[Outcome]:
        """A correct step from the learner's own result, so that one slip is blamed once and fine rounding never."""
        if part in self.earlier:
            values, is_right = self.earlier[part]
            reached = step(values)
            near = all(abs(found - true) < CLOSE for found, true in zip(reached, truth, strict=True))
            yield Outcome("carried" if not is_right else "rounded" if near else "close", reached)


def _negated(vector: Vector) -> Vector:
    return [-entry for entry in vector]


def _shortcuts(key: Key) -> Iterator[Outcome]:
    """The x of each wrong method."""
    exact, rank = key.exact, key.solution.rank
    if len(key.columns) > 1:
        yield Outcome("separately", [entry / key.gram[j][j] for j, entry in enumerate(key.moment)])
    first = solve_exact(exact.A[:rank], exact.b[:rank])
    yield Outcome("first_rows", first.x, first.null_basis)


def _gram(work: Work) -> Iterator[Outcome]:
    A, columns = work.key.exact.A, work.key.columns
    yield Outcome("right", products(columns))
    yield Outcome("outer", products(A))
    if len(columns) > 1:
        yield Outcome("outer", products(A[: len(columns)]))  # as much of AAᵀ as fits the grid


def _moment(work: Work) -> Iterator[Outcome]:
    key = work.key
    yield Outcome("right", key.moment)
    if len(key.columns) == len(key.exact.b):
        yield Outcome("untransposed", key.point(key.exact.b))


def _own_equations(work: Work) -> Iterator[Outcome]:
    """The solutions of the normal equations as the learner wrote them, if they got those wrong."""
    key, n = work.key, len(work.key.columns)
    slips = {part: values for part, (values, is_right) in work.earlier.items() if not is_right}
    gram = [slips["gram"][i * n : i * n + n] for i in range(n)] if "gram" in slips else key.gram
    if slips and (own := solve_exact(gram, slips.get("moment", key.moment))).consistent:
        yield Outcome("carried", own.x, own.null_basis)


def _x(work: Work) -> Iterator[Outcome]:
    key, exact, n = work.key, work.key.exact, len(work.key.columns)
    yield Outcome("right", exact.x, exact.null_basis)
    yield Outcome("projection_for_x", exact.projection)
    yield from _shortcuts(key)
    yield from _own_equations(work)
    yield Outcome("moment_for_x", key.moment)
    yield Outcome("multiplied", [dot(row, key.moment) for row in key.gram])
    if n == 1:
        yield Outcome("upside_down", [1 / exact.x[0]])
    if n == key.solution.rank == 2:
        (a, b), (c, d) = key.gram
        yield Outcome("determinant", [(a * d - b * c) * entry for entry in exact.x])
        yield Outcome("swapped", exact.x[::-1])


def _projection(work: Work) -> Iterator[Outcome]:
    key, exact = work.key, work.key.exact
    yield Outcome("right", exact.projection)
    yield from work.following("x", key.point, exact.projection)
    yield Outcome("x_for_projection", exact.x, exact.null_basis)
    yield Outcome("residual_for_projection", exact.residual)
    yield Outcome("b_for_projection", exact.b)
    yield from (Outcome(kind, key.point(x)) for kind, x, _ in _shortcuts(key))


def _residual(work: Work) -> Iterator[Outcome]:
    key, exact = work.key, work.key.exact
    own = [
        *work.following("projection", key.miss, exact.residual),
        *work.following("x", lambda x: key.miss(key.point(x)), exact.residual),
    ]
    yield Outcome("right", exact.residual)
    yield Outcome("sign", _negated(exact.residual))
    yield from own
    yield from (Outcome("sign", _negated(outcome.point)) for outcome in own)
    yield Outcome("projection_for_residual", exact.projection)
    yield from (Outcome(kind, key.miss(key.point(x))) for kind, x, _ in _shortcuts(key))


# The right outcome comes first, then the mistakes in the order in which they are suspected.
OUTCOMES = {"gram": _gram, "moment": _moment, "x": _x, "projection": _projection, "residual": _residual}
