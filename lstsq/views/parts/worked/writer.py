"""The numbers of one derivation, in one language and one style."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Literal, TypeVar

from lstsq.topics.steps.records import Derivation, Number
from lstsq.views.typeset.formulas import Matrix, Part
from lstsq.views.typeset.notation import sub
from lstsq.views.typeset.numbers import Written, as_fraction, decimal
from lstsq.views.typeset.sentences import Sentence, sentence

# "points" is for a problem typed with decimal points: as exact as "fractions", but 20.4 does not become 102/5.
Style = Literal["fractions", "points", "decimals"]
Item = TypeVar("Item")

# Stacked, such a fraction is no wider than the decimal that would replace it.
_LARGEST_FRACTION = 10**9
_EXACT_DIGITS = 12
_LARGEST_EXACT_BITS = 1100


def _is_readable(value: Number) -> bool:
    if isinstance(value, Decimal):
        return False
    limit = 10**_EXACT_DIGITS if value.denominator == 1 else _LARGEST_FRACTION
    return max(abs(value.numerator), value.denominator) < limit


def _as_decimal(value: Number) -> Written:
    """In full where it ends soon enough, else rounded."""
    if isinstance(value, Decimal):
        return decimal(Fraction(value) if value.is_finite() else float(value))._replace(exact=False)
    ends = pow(10, _LARGEST_EXACT_BITS, value.denominator) == 0
    return full if ends and (full := decimal(value, _EXACT_DIGITS)).exact else decimal(value)


@dataclass(frozen=True)
class Writer:
    d: Derivation
    language: str
    style: Style

    @property
    def m(self) -> int:
        return len(self.d.A)

    @property
    def n(self) -> int:
        return len(self.d.x)

    def say(self, key: str, /, **values: Part | int) -> Sentence:
        return sentence(self.language, f"steps.{key}", **values)

    def numbers(self, values: Iterable[Number]) -> list[Written]:
        """Numbers that stand together share a style."""
        values = list(values)
        readable = self.style != "decimals" and all(map(_is_readable, values))
        if not readable or self.style == "points":
            decimals = list(map(_as_decimal, values))
            if not readable or all(number.exact for number in decimals):
                return decimals
        return list(map(as_fraction, values))

    def number(self, value: Number) -> Written:
        return self.numbers([value])[0]

    def table(self, rows: Sequence[Sequence[Number]]) -> list[list[Written]]:
        entries = iter(self.numbers(entry for row in rows for entry in row))
        return [[next(entries) for _ in row] for row in rows]

    def matrix(
        self,
        rows: Sequence[Sequence[Number]],
        augmented: bool = False,
        attributes: Mapping[tuple[int, int], str] | None = None,
    ) -> Matrix:
        return Matrix(self.table(rows), "", (len(rows), len(rows[0])), augmented, attributes or {})

    def column(self, entries: Sequence[Number]) -> Matrix:
        return self.matrix([[entry] for entry in entries])

    def factored(
        self, rows: Sequence[Sequence[Number]], unit: Number | None = None
    ) -> tuple[list[Part], list[list[Written]]]:
        """A matrix of fractions as 1/unit times whole numbers. The unit defaults to their common denominator."""
        entries = [entry for row in rows for entry in row]
        if self.style != "decimals" and all(map(_is_readable, entries)):
            common = lcm(*(Fraction(entry).denominator for entry in entries))
            whole = isinstance(unit, Fraction) and unit % common == 0
            scale = Fraction(unit if whole and unit else common)
            scaled = [[Fraction(entry) * scale for entry in row] for row in rows]
            if (
                scale > 1
                and len(entries) > 1
                and max(scale, *(abs(entry) for row in scaled for entry in row)) < _LARGEST_FRACTION
            ):
                return [as_fraction(1 / scale)], self.table(scaled)
        return [], self.table(rows)

    def picked(self, items: Sequence[Item]) -> list[Item]:
        """Of one item for each row of A, those that are shown."""
        return [items[i] for i in self.d.sample]

    def gapped(self, shown: Sequence[Item], gap: Item) -> list[Item]:
        """The picked items, with `gap` where the others were."""
        return list(shown) if len(shown) == self.m else [*shown[:-1], gap, shown[-1]]

    def tall(self, shown: Sequence[Sequence[Part]], role: str = "") -> Matrix:
        """A matrix of m rows, from its picked ones."""
        width = len(shown[0])
        return Matrix(self.gapped(shown, ["⋮"] * width), role, (self.m, width))

    def entries(self, vector: Sequence[Number]) -> list[Written]:
        """The picked entries of a vector of ℝᵐ."""
        return self.numbers(self.picked(vector))

    def vector(self, vector: Sequence[Number], role: str) -> Matrix:
        return self.tall([[entry] for entry in self.entries(vector)], role)

    @cached_property
    def columns(self) -> list[tuple[Written, ...]]:
        """The picked entries of each column of A."""
        return list(zip(*self.table(self.picked(self.d.A)), strict=True))

    @cached_property
    def A(self) -> Matrix:
        return self.tall(list(zip(*self.columns, strict=True)), "column")

    @cached_property
    def transpose(self) -> Matrix:
        return Matrix([self.gapped(column, "⋯") for column in self.columns], "column", (self.n, self.m))

    @cached_property
    def b(self) -> Matrix:
        return self.vector(self.d.b, "b")

    @cached_property
    def names(self) -> list[str]:
        return ["x̂" + sub(j + 1) for j in range(self.n)]

    def unknowns(self, letter: str) -> Matrix:
        return Matrix([[letter + sub(j + 1)] for j in range(self.n)], shape=(self.n, 1))
