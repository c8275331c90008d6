"""Marks a learner's answers, and names the mistake by making each usual one and comparing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import isqrt

from lstsq.topics.practice.entries import Entry, matches
from lstsq.topics.practice.key import AnswerKey
from lstsq.topics.practice.mistakes import CANDIDATES, CLOSE, Candidate, Work

PARTS = tuple(CANDIDATES)


@dataclass(frozen=True)
class Verdict:
    """`kinds` is "right", "rounded", or every mistake that explains the answer: nothing tells which one was made.

    `entries` are those to blame, counted row by row.
    """

    kinds: tuple[str, ...]
    entries: tuple[int, ...] = ()

    @property
    def right(self) -> bool:
        return self.kinds in (("right",), ("rounded",))


def check(key: AnswerKey, answers: Mapping[str, Sequence[Entry]]) -> dict[str, Verdict]:
    """A verdict on each of the `PARTS` that is answered. AᵀA is given row by row, and may be any square."""
    verdicts: dict[str, Verdict] = {}
    earlier: dict[str, tuple[Sequence[Entry], bool]] = {}
    for part in filter(answers.__contains__, PARTS):
        entries, said = answers[part], {kind for verdict in verdicts.values() for kind in verdict.kinds}
        right, *others = CANDIDATES[part](Work(key, earlier))
        verdicts[part] = _verdict(part, entries, right, others, said)
        if len(entries) == len(right.point):
            earlier[part] = entries, verdicts[part].right
    return verdicts


def _verdict(
    part: str, entries: Sequence[Entry], right: Candidate, others: Sequence[Candidate], said: Collection[str]
) -> Verdict:
    def within(slack: Fraction) -> bool:
        return right.explains([entry._replace(slack=slack) for entry in entries])

    if within(Fraction()):
        return Verdict(("right",))
    kinds = tuple(dict.fromkeys(candidate.kind for candidate in others if candidate.explains(entries)))
    if "rounded" in kinds or right.explains(entries):
        return Verdict(("rounded",))
    for step in ("carried", "coarse"):
        if step in kinds:  # what was said of the earlier result is no second explanation
            return Verdict(tuple(kind for kind in kinds if kind == step or kind not in said))
    if len(entries) != len(right.point):
        return Verdict(kinds or ("size",))
    # Whole numbers can lie near a steep line of solutions, but no rounding led to them.
    if not kinds and within(CLOSE) and any(entry.value.denominator > 1 for entry in entries):
        return Verdict(("close",))
    wrong = _to_blame(entries, right)
    if len(wrong) == 1:  # a slip in one entry is as likely as any wrong method that leads to the same
        return Verdict((*kinds, "entry"), wrong)
    if kinds or not wrong:
        return Verdict(kinds or ("wrong",))
    return Verdict(("asymmetric" if part == "gram" and not _is_symmetric(entries) else "entries",), wrong)


def _to_blame(entries: Sequence[Entry], right: Candidate) -> tuple[int, ...]:
    """The entries that are wrong, unless all are. Among many solutions, the only entry whose change would give one."""
    places = range(len(entries))
    if not right.directions:
        wrong = tuple(i for i in places if not matches([entries[i]], [right.point[i]]))
        return wrong if len(wrong) < len(entries) else ()
    axes = [[Fraction(i == j) for i in places] for j in places]
    menders = tuple(j for j in places if matches(entries, right.point, [axes[j], *right.directions]))
    return menders if len(menders) == 1 else ()


def _is_symmetric(entries: Sequence[Entry]) -> bool:
    n = isqrt(len(entries))
    return all(entries[i * n + j].value == entries[j * n + i].value for i, j in combinations(range(n), 2))
