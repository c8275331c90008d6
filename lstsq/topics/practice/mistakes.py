"""Where each way of working leads: the right one, the usual wrong ones, and right steps from the learner's own."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from lstsq.core import dot, solve_exact
from lstsq.topics.practice.entries import Entry, Vector, matches
from lstsq.topics.practice.key import AnswerKey
from lstsq.topics.practice.problems import products

CLOSE = Fraction(1, 10)

Step = Callable[[Vector], Vector]  # always affine


class Candidate(NamedTuple):
    """A point, or anywhere from it along the directions: if `bounded`, by at most one length of each."""

    kind: str
    point: Vector
    directions: Sequence[Vector] = ()
    bounded: bool = False

    def explains(self, entries: Sequence[Entry]) -> bool:
        return matches(entries, self.point, self.directions, bounded=self.bounded)

    def then(self, step: Step) -> "Candidate":
        """Where one more correct step leads."""
        origin = step([Fraction()] * len(self.point))
        moves = [[end - start for end, start in zip(step(way), origin, strict=True)] for way in self.directions]
        return self._replace(point=step(self.point), directions=[move for move in moves if any(move)])


@dataclass(frozen=True)
class Work:
    """The key, and those of the learner's earlier answers that have the right size, each with whether it is right."""

    key: AnswerKey
    earlier: Mapping[str, tuple[Sequence[Entry], bool]]

    def following(self, part: str, step: Step, truth: Vector) -> Iterator[Candidate]:
        """A correct step from the learner's own result, so that one slip is blamed once and fine rounding never."""
        if part not in self.earlier:
            return
        entries, is_right = self.earlier[part]
        values = [entry.value for entry in entries]
        if is_right:
            near = all(abs(found - true) < CLOSE for found, true in zip(step(values), truth, strict=True))
            yield Candidate("rounded" if near else "coarse", step(values))
        else:  # the learner may have gone on with any value that rounds to the one they wrote
            play = [[entry.slack * (i == j) for i in range(len(values))] for j, entry in enumerate(entries)]
            yield Candidate("carried", values, play, bounded=True).then(step)


def _negated(vector: Vector) -> Vector:
    return [-entry for entry in vector]


def _gram(work: Work) -> Iterator[Candidate]:
    A, columns = work.key.exact.A, work.key.columns
    yield Candidate("right", products(columns))
    yield Candidate("outer", products(A))
    if 1 < len(columns) < len(A):
        yield Candidate("outer_corner", products(A[: len(columns)]))


def _moment(work: Work) -> Iterator[Candidate]:
    key = work.key
    yield Candidate("right", key.moment)
    if len(key.columns) == len(key.exact.b):
        yield Candidate("untransposed", key.point(key.exact.b))


def _own_equations(work: Work) -> Iterator[Candidate]:
    """The solutions of the normal equations as the learner wrote them, if they got those wrong."""
    key, n = work.key, len(work.key.columns)
    slips = {
        part: [entry.value for entry in entries]
        for part, (entries, is_right) in work.earlier.items()
        if part in ("gram", "moment") and not is_right
    }
    gram = [slips["gram"][i * n : i * n + n] for i in range(n)] if "gram" in slips else key.gram
    if slips and (own := solve_exact(gram, slips.get("moment", key.moment))).consistent:
        yield Candidate("carried", own.x, own.null_basis)


def _wrong_weights(work: Work) -> Iterator[Candidate]:
    """The x of each wrong method. Any of them may also lie behind a projection or a residual."""
    key, exact, n, rank = work.key, work.key.exact, len(work.key.columns), work.key.solution.rank
    first = solve_exact(exact.A[:rank], exact.b[:rank])
    yield from _own_equations(work)
    yield Candidate("first_row" if rank == 1 else "first_rows", first.x, first.null_basis)
    yield Candidate("moment_for_x", key.moment)
    yield Candidate("multiplied", [dot(row, key.moment) for row in key.gram])
    yield Candidate("negated", _negated(exact.x), exact.null_basis)
    if n == 1:
        yield Candidate("upside_down", [1 / exact.x[0]])
    else:
        yield Candidate("separately", [entry / key.gram[j][j] for j, entry in enumerate(key.moment)])
    if n == rank == 2:
        (a, b), (c, d) = key.gram
        yield Candidate("determinant", [(a * d - b * c) * entry for entry in exact.x])
        yield Candidate("swapped", exact.x[::-1])


def _x(work: Work) -> Iterator[Candidate]:
    exact = work.key.exact
    yield Candidate("right", exact.x, exact.null_basis)
    yield Candidate("projection_for_x", exact.projection)
    yield from _wrong_weights(work)


def _projection(work: Work) -> Iterator[Candidate]:
    key, exact = work.key, work.key.exact
    yield Candidate("right", exact.projection)
    yield from work.following("x", key.point, exact.projection)
    yield Candidate("x_for_projection", exact.x, exact.null_basis)
    yield Candidate("residual_for_projection", exact.residual)
    yield Candidate("b_for_projection", exact.b)
    yield from (candidate.then(key.point) for candidate in _wrong_weights(work))


def _residual(work: Work) -> Iterator[Candidate]:
    key, exact = work.key, work.key.exact
    own = [
        *work.following("projection", key.miss, exact.residual),
        *work.following("x", lambda x: key.miss(key.point(x)), exact.residual),
    ]
    yield Candidate("right", exact.residual)
    yield from own
    yield Candidate("sign", _negated(exact.residual))
    for candidate in own:
        yield candidate.then(_negated)._replace(kind="carried_sign" if candidate.kind == "carried" else "sign")
    yield Candidate("projection_for_residual", exact.projection)
    yield from (candidate.then(key.point).then(key.miss) for candidate in _wrong_weights(work))


# The right candidate comes first.
CANDIDATES = {"gram": _gram, "moment": _moment, "x": _x, "projection": _projection, "residual": _residual}
