"""The elimination for cells that are floats.

The floats are eliminated exactly, so squaring A loses nothing. But √2·√2 − 2 is then 3e-16 where a reader expects 0.
To tell such noise from a number that is merely small, the work is done a second time with every cell moved in its
last bit: noise changes beyond recognition, and true values stay.
"""

from collections.abc import Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from random import Random
from typing import Any

from lstsq.topics.steps.records import Number
from lstsq.topics.steps.sweep import ROUNDED, Swept, sweep

_NOISE_MARGIN = 1000
# A little short of a float's digits, so that the squared length of (1/√2, 1/√2) is 1 and needs no row operation.
_TRUSTED = Context(prec=15, Emax=MAX_EMAX, Emin=MIN_EMIN)


def rounded(value: Number | float) -> Decimal:
    if isinstance(value, Fraction):
        return ROUNDED.divide(Decimal(value.numerator), Decimal(value.denominator))
    return ROUNDED.create_decimal(value)


def _is_noise(value: Number, twin: Number, margin: int = _NOISE_MARGIN) -> bool:
    with localcontext(ROUNDED):
        return abs(rounded(value)) <= margin * abs(rounded(value) - rounded(twin))


def _settle(values: Any, twins: Any, clean: bool) -> Any:
    if isinstance(values, tuple):
        return tuple(_settle(value, twin, clean) for value, twin in zip(values, twins, strict=True))
    return Decimal(0) if clean and _is_noise(values, twins) else _TRUSTED.plus(rounded(values))


def sweep_floats(rows: Sequence[Sequence[float]], pivots: Sequence[int], sample: Sequence[int]) -> Swept:
    chance = Random(0)
    cells = [[Fraction(entry) for entry in row] for row in rows]
    moved = [[entry * (1 + Fraction(chance.randint(-(2**12), 2**12), 2**64)) for entry in row] for row in cells]
    swept, twin = sweep(cells, pivots, sample), sweep(moved, pivots, sample)
    # Where the pivots themselves are in doubt every later number moves, and the test would erase true ones.
    pairs = zip(swept.pivot_values, twin.pivot_values, strict=True)
    clean = not any(_is_noise(value, other, 100 * _NOISE_MARGIN) for value, other in pairs)
    return Swept(*_settle(swept, twin, clean))
