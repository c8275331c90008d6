"""The elimination for rounded cells: floats, and fractions too long to work with.

The rounded cells are eliminated exactly, so squaring A loses nothing. But √2·√2 − 2 is then 3e-16 where a reader
expects 0. To tell such noise from a number that is merely small, the work is done a second time with every cell moved
in its last bit: noise changes beyond recognition, and true values stay.
"""

from collections.abc import Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from random import Random
from typing import Any

from lstsq.core import rounded
from lstsq.core.values import ROUNDED
from lstsq.topics.steps.records import Number
from lstsq.topics.steps.sweep import Rows, Swept, sweep

_FLOAT_BITS = 52
_LONG_BITS = 256  # 77 digits: more than a cell can hold
_NOISE_MARGIN = 1000
# A little short of a float's digits, so that the squared length of (1/√2, 1/√2) is 1 and needs no row operation.
_TRUSTED = Context(prec=15, Emax=MAX_EMAX, Emin=MIN_EMIN)


def sweep_floats(rows: Rows, pivots: Sequence[int], sample: Sequence[int]) -> Swept:
    swept, twin = (sweep(cells, pivots, sample) for cells in (rows, _moved(rows, _FLOAT_BITS)))
    # Where the pivots themselves are in doubt every later number moves, and the test for noise would erase true ones.
    return Swept(*_settle(swept, twin if _pivots_agree(swept, twin) else swept))


def sweep_long(rows: Rows, pivots: Sequence[int], sample: Sequence[int]) -> Swept:
    """For fractions whose common denominators run to thousands of digits. In doubt, it works exactly after all."""
    short = [[_shortened(entry) for entry in row] for row in rows]
    # Both are moved, because shortening may have made two columns equal and a pivot zero.
    swept, twin = (sweep(_moved(short, bits), pivots, sample) for bits in (_LONG_BITS + 32, _LONG_BITS))
    return Swept(*_settle(swept, twin)) if _pivots_agree(swept, twin) else sweep(rows, pivots, sample)


def _shortened(value: Fraction) -> Fraction:
    unit = Fraction(2) ** (value.numerator.bit_length() - value.denominator.bit_length() - _LONG_BITS)
    return round(value / unit) * unit


def _moved(rows: Rows, bits: int) -> Rows:
    """Each cell changed by up to one part in 2^bits."""
    chance = Random(bits)
    return [[entry * (1 + Fraction(chance.randint(-4096, 4096), 4096 << bits)) for entry in row] for row in rows]


def _is_noise(value: Number, twin: Number, margin: int = _NOISE_MARGIN) -> bool:
    with localcontext(ROUNDED):
        return abs(rounded(value)) <= margin * abs(rounded(value) - rounded(twin))


def _pivots_agree(swept: Swept, twin: Swept) -> bool:
    pairs = zip(swept.pivot_values, twin.pivot_values, strict=True)
    return not any(_is_noise(value, other, 100 * _NOISE_MARGIN) for value, other in pairs)


def _settle(values: Any, twins: Any) -> Any:
    if isinstance(values, tuple):
        return tuple(_settle(value, twin) for value, twin in zip(values, twins, strict=True))
    return Decimal(0) if _is_noise(values, twins) else _TRUSTED.plus(rounded(values))
