"""What a learner typed, and whether it can be a rounding of what it should be."""

import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import NamedTuple

from lstsq.inputs.cells import read_cell

_NOISE = Fraction(1, 10**12)  # of floating point, as in 1.9999999999999998
_AS_DECIMAL = str.maketrans(",−–", ".--", " ")

Vector = Sequence[Fraction]


class Entry(NamedTuple):
    """A number, and how far it may lie from the one it stands for."""

    value: Fraction
    slack: Fraction


def _places(text: str) -> int:
    """How many decimal places are written; none in a fraction or a formula."""
    try:
        return max(0, -int(Decimal(unicodedata.normalize("NFKC", text).translate(_AS_DECIMAL)).as_tuple().exponent))
    except InvalidOperation:
        return 0


def read_entry(text: str) -> Entry:
    """Whole numbers and fractions mean what they say, and a decimal is good to its last place.

    So 2/3 may be rounded to 0.7 or 0.67, or cut to 0.66, but 2 is never 1.99.
    """
    value, places = read_cell(text), min(_places(text), 20)
    if not places:
        return Entry(Fraction(value), _NOISE if isinstance(value, float) else Fraction())
    return Entry(Fraction(value), max(Fraction(50 if places == 1 else 99, 100 * 10**places), _NOISE))


def matches(
    entries: Sequence[Entry], point: Vector, directions: Sequence[Vector] = (), *, bounded: bool = False
) -> bool:
    """Whether the entries are a rounding of `point` plus `directions`, weighted at will or within ±1 if `bounded`.

    Each entry bounds the weights from both sides, and Fourier–Motzkin elimination decides exactly if all bounds can
    hold at once. It suits the few directions that problems for pencil and paper have.
    """
    if len(entries) != len(point):
        return False
    # [c₁, …, cₖ, c] says c₁t₁ + … + cₖtₖ ≤ c.
    bounds = [
        [*(sign * direction[i] for direction in directions), entry.slack + sign * (entry.value - point[i])]
        for i, entry in enumerate(entries)
        for sign in (1, -1)
    ]
    weights = range(len(directions))
    if bounded:
        bounds += [[*(Fraction(sign * (i == j)) for i in weights), Fraction(1)] for j in weights for sign in (1, -1)]
    for _ in weights:
        upper, lower = _tightest(row for row in bounds if row[0] > 0), _tightest(row for row in bounds if row[0] < 0)
        bounds = [row[1:] for row in bounds if row[0] == 0]
        bounds += [[u + v for u, v in zip(up, low, strict=True)] for up in upper for low in lower]
    return all(row[0] >= 0 for row in bounds)


def _tightest(bounds: Iterable[Vector]) -> list[Vector]:
    """The bounds over the size of their first coefficient, without it. Of parallel ones only the tightest is kept."""
    scaled = sorted(([c / abs(first) for c in rest] for first, *rest in bounds), reverse=True)
    return list({tuple(row[:-1]): row for row in scaled}.values())
