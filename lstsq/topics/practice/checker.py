"""Marks a learner's answers, and names the mistake by making each usual one and comparing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import isqrt

from lstsq.topics.practice.entries import Entry, Vector, matches
from lstsq.topics.practice.key import Key
from lstsq.topics.practice.mistakes import CLOSE, OUTCOMES, Outcome, Work

PARTS = tuple(OUTCOMES)


@dataclass(frozen=True)
class Verdict:
    """`kind` is "right", "rounded" or the name of a mistake. `entries` are those to blame, counted row by row."""

    kind: str
    entries: tuple[int, ...] = ()

    @property
    def right(self) -> bool:
        return self.kind in ("right", "rounded")


def check(key: Key, answers: Mapping[str, Sequence[Entry]]) -> dict[str, Verdict]:
    """A verdict on each of the `PARTS` that is answered. AᵀA is given row by row, and may be any square."""
    verdicts: dict[str, Verdict] = {}
    earlier: dict[str, tuple[Vector, bool]] = {}
    for part in filter(answers.__contains__, PARTS):
        entries = answers[part]
        right, *others = OUTCOMES[part](Work(key, earlier))
        verdicts[part] = _named(entries, right, others) or _blame(key, part, entries, right.point)
        if len(entries) == len(right.point):
            earlier[part] = [entry.value for entry in entries], verdicts[part].right
    return verdicts


def _named(entries: Sequence[Entry], right: Outcome, others: Sequence[Outcome]) -> Verdict | None:
    def within(slack: Fraction) -> bool:
        return matches([entry._replace(slack=slack) for entry in entries], right.point, right.directions)

    if within(Fraction()):
        return Verdict("right")
    for outcome in sorted([right._replace(kind="rounded"), *others], key=lambda outcome: outcome.kind != "rounded"):
        if matches(entries, outcome.point, outcome.directions):
            return Verdict(outcome.kind)
    if len(entries) != len(right.point):
        return Verdict("size")
    # Whole numbers can lie near a steep line of solutions, but no rounding led to them.
    return Verdict("close") if within(CLOSE) and any(entry.value.denominator > 1 for entry in entries) else None


def _differences(entries: Sequence[Entry], point: Vector) -> tuple[int, ...]:
    return tuple(i for i, entry in enumerate(entries) if not matches([entry], [point[i]]))


def _blame(key: Key, part: str, entries: Sequence[Entry], truth: Vector) -> Verdict:
    """The entries that are wrong, unless all are."""
    wrong = _differences(entries, truth)
    if part == "x":
        if key.exact.null_basis:
            wrong = _culprit(key, entries)
        elif not _differences(entries, key.exact.projection):
            return Verdict("projection_for_x")  # as much of it as fits the grid
    if len(wrong) in (0, len(entries)):
        return Verdict("wrong")
    if len(wrong) == 1:
        return Verdict("entry", wrong)
    if part == "gram":
        n = isqrt(len(entries))
        for i, j in combinations(range(n), 2):
            if entries[i * n + j].value != entries[j * n + i].value:
                return Verdict("asymmetric", wrong)
    return Verdict("entries", wrong)


def _culprit(key: Key, entries: Sequence[Entry]) -> tuple[int, ...]:
    """The one entry whose change makes x a solution. Where several would do, the one that leads to a usual one."""
    places = range(len(entries))
    axes = [[Fraction(i == j) for i in places] for j in places]
    menders = tuple(j for j in places if matches(entries, key.exact.x, [axes[j], *key.exact.null_basis]))
    suspects = (menders, _differences(entries, key.basic), _differences(entries, key.exact.x))
    return next((wrong for wrong in suspects if len(wrong) == 1), ())
