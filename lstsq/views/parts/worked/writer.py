"""The numbers of one derivation, in one language and one style."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import TypeVar

from lstsq.core import Value
from lstsq.topics.steps.records import Derivation, Number
from lstsq.views.typeset import Matrix, NumberStyle, Part, Written, sub, write_all
from lstsq.views.typeset.numbers import as_fraction, is_short, write_rows
from lstsq.views.typeset.sentences import Sentence, sentence

Item = TypeVar("Item")

_ROOM = 18  # by hand one keeps fractions to the end, so the working gives them more digits than an answer has


@dataclass(frozen=True)
class Writer:
    d: Derivation
    language: str
    style: NumberStyle

    @property
    def m(self) -> int:
        return len(self.d.A)

    @property
    def n(self) -> int:
        return len(self.d.x)

    def say(self, key: str, /, **values: Part | int) -> Sentence:
        return sentence(self.language, f"steps.{key}", **values)

    @cached_property
    def _working(self) -> NumberStyle:
        return self.style._replace(room=_ROOM)

    def numbers(self, values: Iterable[Value]) -> list[Written]:
        return write_all(values, self._working)

    def number(self, value: Value) -> Written:
        return self.numbers([value])[0]

    def table(self, rows: Sequence[Sequence[Number]]) -> list[list[Written]]:
        return write_rows(rows, self._working)

    def matrix(
        self,
        rows: Sequence[Sequence[Number]],
        augmented: bool = False,
        attributes: Mapping[tuple[int, int], str] | None = None,
    ) -> Matrix:
        return Matrix(self.table(rows), "", (len(rows), len(rows[0])), augmented, attributes or {})

    def column(self, entries: Sequence[Number]) -> Matrix:
        return self.matrix([[entry] for entry in entries])

    def answer(self, entries: Sequence[Number]) -> list[Matrix]:
        """A result as it was worked out and, where that is too long for the other pages, also as they show it."""
        worked = self.column(entries)
        usual = replace(worked, rows=write_rows([[entry] for entry in entries], self.style))
        return [worked] if usual == worked else [worked, usual]

    def factored(
        self, rows: Sequence[Sequence[Number]], unit: Number | None = None
    ) -> tuple[list[Part], list[list[Written]]]:
        """A matrix of fractions as 1/unit times whole numbers. The unit defaults to their common denominator."""
        entries = [entry for row in rows for entry in row]
        if self.style.form != "decimals" and all(is_short(entry, _ROOM) for entry in entries):
            common = lcm(*(Fraction(entry).denominator for entry in entries))
            whole = isinstance(unit, Fraction) and unit % common == 0
            scale = Fraction(unit if whole and unit else common)
            scaled = [[Fraction(entry) * scale for entry in row] for row in rows]
            largest = max(scale, *(abs(entry) for row in scaled for entry in row))
            if scale > 1 and len(entries) > 1 and is_short(1 / largest, _ROOM):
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
