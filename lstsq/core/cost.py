"""When an exact solve is worth what it costs."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from lstsq.core.rationals import Rows

MAX_EXACT_CELLS = 250_000
MAX_ANSWER_BITS = 8 * 256 * 2**20

# Exact work grows with the entries of A and b, and with the length of the answer's numbers, which is about twice the
# sum of the columns' lengths in bits. These bounds keep a solve and an inverse of AᵀA near a tenth of a second.
QUICK_ENTRIES = 25_000
QUICK_BITS = 8_000
QUICK_WORK = 3_000_000  # those bits times the rows, or times the entries of the inverse


def is_affordable(rows: Rows, right_side: Sequence[Any]) -> bool:
    """Whether the answer for these ints and Fractions is sure to fit in `MAX_ANSWER_BITS`.

    By Hadamard's bound, det AᵀA has at most twice the bits of the columns together, once each is cleared of its
    denominators. The answer is 2m + n fractions of about that length.
    """
    m, n = len(rows), len(rows[0])
    budget = MAX_ANSWER_BITS // (2 * m + n)
    lines = zip(*rows, strict=True) if m >= n else rows
    bits = sum(2 * _cleared_bits(line, budget) + max(m, n).bit_length() for line in lines)
    return bits + _cleared_bits(right_side, budget) <= budget


def if_quick(
    columns: Iterable[Sequence[Fraction] | None], n: int, right_side: Sequence[Fraction]
) -> list[Sequence[Fraction]] | None:
    """The n columns, if none is missing and exact work on them is quick. They are drawn only while that may be so."""
    m, drawn = len(right_side), []
    budget = min(QUICK_BITS, QUICK_WORK // max(m, min(m, n) ** 2))
    for column in columns:
        if column is None or (budget := budget - _cleared_bits(column, budget)) < 0:
            return None
        drawn.append(column)
    return drawn if _cleared_bits(right_side, QUICK_BITS) <= QUICK_BITS // 4 else None


def _cleared_bits(values: Sequence[Any], enough: int) -> int:
    """The length of the longest value over the common denominator, or more than `enough`."""
    common = 1
    for denominator in {value.denominator for value in values}:
        common = math.lcm(common, denominator)
        if common.bit_length() > enough:
            break
    return common.bit_length() + max(map(abs, map(int, values))).bit_length()
