"""When an exact solve is worth what it costs."""

import math
from collections.abc import Sequence
from typing import Any

from lstsq.core.rationals import Rows

MAX_EXACT_CELLS = 250_000
MAX_ANSWER_BITS = 8 * 256 * 2**20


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


def _cleared_bits(values: Sequence[Any], enough: int) -> int:
    """The length of the longest value over the common denominator, or more than `enough`."""
    common = 1
    for denominator in {value.denominator for value in values}:
        common = math.lcm(common, denominator)
        if common.bit_length() > enough:
            break
    return common.bit_length() + int(max(map(abs, values))).bit_length()
