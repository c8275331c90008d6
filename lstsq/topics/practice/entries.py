"""What a learner typed, and whether it can be a rounding of what it should be."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from lstsq.inputs.cells import read_cell

# Just under 0.01: 2/3 may be rounded to 0.67 or cut to 0.66, and 2 may come out as 1.999, but not as 1.99.
_FINE = Fraction(99, 10_000)
_ONE_PLACE = Fraction(5, 100)

Vector = Sequence[Fraction]


class Entry(NamedTuple):
    """A number, and how far it may lie from the one it stands for."""

    value: Fraction
    slack: Fraction


def read_entry(text: str) -> Entry:
    one_place = re.search(r"[.,]\d\s*$", text)
    return Entry(Fraction(read_cell(text)), _ONE_PLACE if one_place else _FINE)


def matches(entries: Sequence[Entry], point: Vector, directions: Sequence[Vector] = ()) -> bool:
    """Whether the entries are a rounding of `point` plus some combination of `directions`.

    Each entry bounds the weights from both sides, and Fourier–Motzkin elimination decides exactly if all bounds can
    hold at once. It suits the one or two directions that problems for pencil and paper have.
    """
    if len(entries) != len(point):
        return False
    # [c₁, …, cₖ, c] says c₁t₁ + … + cₖtₖ ≤ c.
    bounds = [
        [*(sign * direction[i] for direction in directions), entry.slack + sign * (entry.value - point[i])]
        for i, entry in enumerate(entries)
        for sign in (1, -1)
    ]
    for _ in directions:
        upper, lower = [row for row in bounds if row[0] > 0], [row for row in bounds if row[0] < 0]
        bounds = [row[1:] for row in bounds if row[0] == 0]
        bounds += [
            [u / up[0] - v / low[0] for u, v in zip(up[1:], low[1:], strict=True)] for up in upper for low in lower
        ]
    return all(row[0] >= 0 for row in bounds)
