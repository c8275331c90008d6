"""Marks a learner's answers, and names the mistake by making each usual one and comparing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt
from typing import NamedTuple

from lstsq.core.exact import solve_exact
from lstsq.topics.practice.entries import Entry, Vector, matches
from lstsq.topics.practice.key import Key
from lstsq.topics.practice.problems import dot

PARTS = ("gram", "moment", "x", "projection", "residual")
_CLOSE = Fraction(1, 10)


@dataclass(frozen=True)
class Verdict:
    """`kind` is "right", "rounded" or the name of a mistake. `entries` are those to blame, counted row by row."""

    kind: str
    entries: tuple[int, ...] = ()

    @property
    def right(self) -> bool:
        return self.kind in ("right", "rounded")


class _Outcome(NamedTuple):
    """Where one way of working leads: to a point, or anywhere from it along the directions."""

    kind: str
    point: Vector
    directions: Sequence[Vector] = ()


@dataclass(frozen=True)
class _Work:
    """The key, and the learner's earlier steps: those that have the right size, each with its verdict."""

    key: Key
    earlier: Mapping[str, tuple[Vector, Verdict]]

    def following(self, part: str, step: Callable[[Vector], Vector]) -> Iterator[_Outcome]:
        """A correct step from the learner's own result, so that one slip is blamed once and rounding not at all."""
        if part in self.earlier:
            values, verdict = self.earlier[part]
            yield _Outcome("rounded" if verdict.right else "carried", step(values))


def check(key: Key, answers: Mapping[str, Sequence[Entry]]) -> dict[str, Verdict]:
    """A verdict on each of the `PARTS` that is answered. AᵀA is given row by row, and may be any square."""
    verdicts: dict[str, Verdict] = {}
    earlier: dict[str, tuple[Vector, Verdict]] = {}
    for part in filter(answers.__contains__, PARTS):
        entries = answers[part]
        right, *others = _OUTCOMES[part](_Work(key, earlier))
        verdicts[part] = _judge(entries, right, others, is_symmetric=part == "gram")
        if len(entries) == len(right.point):
            earlier[part] = [entry.value for entry in entries], verdicts[part]
    return verdicts


def _judge(entries: Sequence[Entry], right: _Outcome, others: Sequence[_Outcome], *, is_symmetric: bool) -> Verdict:
    def fits(slack: Fraction) -> bool:
        return matches([entry._replace(slack=slack) for entry in entries], right.point, right.directions)

    if fits(Fraction()):
        return Verdict("right")
    for outcome in sorted([right._replace(kind="rounded"), *others], key=lambda outcome: outcome.kind != "rounded"):
        if matches(entries, outcome.point, outcome.directions):
            return Verdict(outcome.kind)
    if len(entries) != len(right.point):
        return Verdict("size")
    if fits(_CLOSE):
        return Verdict("close")
    return _blame(entries, right, is_symmetric) if len(entries) > 1 else Verdict("wrong")


def _blame(entries: Sequence[Entry], right: _Outcome, is_symmetric: bool) -> Verdict:
    """The entry to blame, if there is exactly one that could be changed to make the answer right."""
    places = range(len(entries))

    def mended_by(*changed: int) -> bool:
        axes = [[Fraction(i == place) for i in places] for place in changed]
        return matches(entries, right.point, [*axes, *right.directions])

    if len(culprits := tuple(filter(mended_by, places))) == 1:
        return Verdict("entry", culprits)
    if is_symmetric:
        n = isqrt(len(entries))
        pairs = [(i * n + j, j * n + i) for i in range(n) for j in range(i + 1, n)]
        for pair in pairs:
            if entries[pair[0]].value != entries[pair[1]].value:
                return Verdict("asymmetric", pair)
        for pair in pairs:
            if mended_by(*pair):
                return Verdict("pair", pair)
    return Verdict("wrong")


def _negated(vector: Vector) -> Vector:
    return [-entry for entry in vector]


def _products(vectors: Sequence[Vector]) -> Vector:
    return [dot(u, v) for u in vectors for v in vectors]


def separate_weights(key: Key) -> Vector:
    """The weights of the projections of b on each column alone."""
    return [entry / key.gram[j][j] for j, entry in enumerate(key.moment)]


def _shortcuts(key: Key) -> Iterator[_Outcome]:
    """The x of each wrong method."""
    exact, rank = key.exact, key.solution.rank
    yield _Outcome("separately", separate_weights(key))
    first = solve_exact(exact.A[:rank], exact.b[:rank])
    yield _Outcome("first_rows", first.x, first.null_basis)


def _gram(work: _Work) -> Iterator[_Outcome]:
    A, columns = work.key.exact.A, work.key.columns
    yield _Outcome("right", _products(columns))
    yield _Outcome("outer", _products(A))
    yield _Outcome("outer", _products(A[: len(columns)]))  # as much of AAᵀ as fits the grid


def _moment(work: _Work) -> Iterator[_Outcome]:
    key = work.key
    yield _Outcome("right", key.moment)
    if len(key.columns) == len(key.exact.b):
        yield _Outcome("untransposed", key.point(key.exact.b))


def _own_equations(work: _Work) -> Iterator[_Outcome]:
    """The solutions of the normal equations as the learner wrote them, if they got those wrong."""
    key, n = work.key, len(work.key.columns)
    slips = {part: values for part, (values, verdict) in work.earlier.items() if not verdict.right}
    gram = [slips["gram"][i * n : i * n + n] for i in range(n)] if "gram" in slips else key.gram
    if slips and (own := solve_exact(gram, slips.get("moment", key.moment))).consistent:
        yield _Outcome("carried", own.x, own.null_basis)


def _x(work: _Work) -> Iterator[_Outcome]:
    key, exact, n = work.key, work.key.exact, len(work.key.columns)
    yield _Outcome("right", exact.x, exact.null_basis)
    yield _Outcome("projection", exact.projection)
    yield from _shortcuts(key)
    yield from _own_equations(work)
    yield _Outcome("moment", key.moment)
    yield _Outcome("multiplied", [dot(row, key.moment) for row in key.gram])
    if n == 1:
        yield _Outcome("upside_down", [1 / exact.x[0]])
    if n == key.solution.rank == 2:
        (a, b), (c, d) = key.gram
        yield _Outcome("determinant", [(a * d - b * c) * entry for entry in exact.x])
        yield _Outcome("swapped", exact.x[::-1])
    if n > 1:
        yield _Outcome("projection", exact.projection[:n])  # as much of it as fits the grid


def _projection(work: _Work) -> Iterator[_Outcome]:
    key, exact = work.key, work.key.exact
    yield _Outcome("right", exact.projection)
    yield from work.following("x", key.point)
    yield _Outcome("x", exact.x, exact.null_basis)
    yield _Outcome("residual", exact.residual)
    yield _Outcome("b", exact.b)
    yield from (_Outcome(kind, key.point(x)) for kind, x, _ in _shortcuts(key))


def _residual(work: _Work) -> Iterator[_Outcome]:
    key, exact = work.key, work.key.exact
    own = [*work.following("projection", key.miss), *work.following("x", lambda x: key.miss(key.point(x)))]
    yield _Outcome("right", exact.residual)
    yield _Outcome("sign", _negated(exact.residual))
    yield from own
    yield from (_Outcome("sign", _negated(outcome.point)) for outcome in own)
    yield _Outcome("projection", exact.projection)
    yield from (_Outcome(kind, key.miss(key.point(x))) for kind, x, _ in _shortcuts(key))


# The right outcome comes first, then the mistakes in the order in which they are suspected.
_OUTCOMES = {"gram": _gram, "moment": _moment, "x": _x, "projection": _projection, "residual": _residual}
