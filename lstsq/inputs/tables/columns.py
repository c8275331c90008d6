"""Columns of numbers, dates and categories, and what they are read from."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

import numpy as np

from lstsq.core.dense import Array
from lstsq.core.problem import Number
from lstsq.core.rounding import decimal_places, is_long_decimal
from lstsq.inputs.limits import MAX_CELL_CHARACTERS
from lstsq.inputs.tables.cells import Cells, Group, Integers, Mask, numbered
from lstsq.inputs.tables.doubts import Answer, Doubt, brief
from lstsq.inputs.tables.missing import MISSING_SHAPES
from lstsq.inputs.tables.reading import Kind, Reading

_MOST_LEFT_OUT = 50  # different texts that one answer can name
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\ufeff]")


@dataclass(frozen=True, eq=False)
class NumberColumn:
    """`values` is NaN where none is `present`. `fault` is a typo or an ambiguity, which stops any fit that uses it.

    `unit` is the one that the cells carry or the table gives: 24% is 24, in "%". `written` has the rows whose float
    does not tell what was written there: the digits of a long decimal, or the value of a formula.
    """

    kind: ClassVar[Kind] = "number"
    name: str
    present: Mask = field(repr=False)
    fault: Doubt | None
    values: Array = field(repr=False)
    unit: str = ""
    decimal: str = "."
    written: Mapping[int, str | Number] = field(default_factory=dict, repr=False)

    def fractions(self, rows: Mask) -> list[Fraction] | None:
        """The values of these rows just as written, or None if one is irrational or too long."""
        entries = self._entries(rows)
        exact: dict[str | Number, Fraction] = {}
        for entry in set(entries):
            if isinstance(entry, float) or (isinstance(entry, str) and len(entry) > MAX_CELL_CHARACTERS):
                return None
            exact[entry] = Fraction(*Decimal(entry).as_integer_ratio()) if isinstance(entry, str) else entry
        return [exact[entry] for entry in entries]

    def has_long_decimals(self, rows: Mask) -> bool:
        if not self.written and decimal_places(self.values[rows]) is not None:
            return False
        return any(isinstance(entry, str) and is_long_decimal(entry) for entry in self._entries(rows))

    def _entries(self, rows: Mask) -> list[str | Number]:
        pairs = zip(np.flatnonzero(rows).tolist(), self.values[rows].tolist(), strict=True)
        return [self.written[row] if row in self.written else repr(value) for row, value in pairs]


@dataclass(frozen=True, eq=False)
class DateColumn:
    """`moments` are microseconds since 1970, or since midnight or zero if they are only `clock` times or durations.

    `clock` is then "day", or how a duration is written: "h:m" or "m:s". `order` is None where dates need none.
    """

    kind: ClassVar[Kind] = "date"
    name: str
    present: Mask = field(repr=False)
    fault: Doubt | None
    moments: Integers = field(repr=False)
    order: str | None = None
    clock: str | None = None


@dataclass(frozen=True, eq=False)
class TextColumn:
    """`codes` gives each row's place in the sorted `levels`. A million names are sorted only if a fit asks for them."""

    kind: ClassVar[Kind] = "text"
    name: str
    fault: Doubt | None
    cells: Cells = field(repr=False)
    missing: frozenset[str] = field(repr=False)

    @cached_property
    def _coded(self) -> tuple[tuple[str, ...], Integers]:
        cells = self.cells.as_texts()
        distinct, codes = numbered(cells.texts())
        texts = list(map(tidy, distinct))
        levels = sorted({texts[code] for code in np.unique(codes[cells.counts > 0]).tolist()} - self.missing)
        places = {level: place for place, level in enumerate(levels)}
        return tuple(levels), cells.by_row(np.array([places.get(text, -1) for text in texts], np.int64)[codes])

    @property
    def levels(self) -> tuple[str, ...]:
        return self._coded[0]

    @property
    def codes(self) -> Integers:
        return self._coded[1]

    @cached_property
    def present(self) -> Mask:
        return self.codes >= 0


Column = NumberColumn | DateColumn | TextColumn


@dataclass(frozen=True, eq=False)
class RawColumn:
    """A column as it was written, with what the user (`options`) and the rest of the table (`reading`) say about it.

    `asks` is false for cells that are data already, as in a data frame or a link: their numbers are no codes, and
    their two-digit years are of the usual century.
    """

    name: str
    cells: Cells
    lines: Integers
    options: Reading
    reading: Reading
    unit: str
    asks: bool

    @property
    def kind(self) -> Kind | None:
        """The one that the user has set."""
        return dict(self.options.kinds).get(self.name)

    @cached_property
    def codes(self) -> list[str]:
        """The texts that mean "missing" here, besides the usual ones."""
        named = [(self.name, code) if isinstance(code, str) else code for code in self.reading.missing or ()]
        return [text for column, text in named if column == self.name]

    @cached_property
    def groups(self) -> list[Group]:
        """Those of the cells, without what is missing."""
        groups = [group for group in self.cells.groups if group.shape not in MISSING_SHAPES]
        if not self.codes:
            return groups
        coded = self.cells.places_of(self.codes)
        kept = [self.part(group, ~coded[group.places]) for group in groups]
        return [group for group in kept if group.rows]

    @cached_property
    def filled(self) -> Mask:
        """For each place, whether its text is in a row and is no mark for a missing value."""
        filled = (self.cells.counts > 0) & ~self.cells.places_of(self.codes)
        for group in self.cells.groups:
            if group.shape in MISSING_SHAPES:
                filled[group.places] = False
        return filled

    def part(self, group: Group, kept: Mask) -> Group:
        places = group.places[kept]
        return Group(group.shape, places, int(self.cells.counts[places].sum()))

    def as_kind(self, kind: Kind, label: str = "") -> Answer:
        return Answer(label or kind, "kinds", {self.name: kind})

    def doubt(self, key: str, rows: Mask, *answers: Answer, **values: object) -> Doubt | None:
        """About the first of these rows, if there is one."""
        if not rows.any():
            return None
        row = int(rows.argmax())
        place = {"column": brief(self.name), "line": int(self.lines[row]), "text": brief(self.cells.text(row))}
        return Doubt.of(key, *answers, **place | values)

    def typos(self, key: str, places: Mask, *answers: Answer, **values: object) -> Doubt | None:
        """About the first row with one of these texts, offering to leave out that text or all of them."""
        rows = self.cells.by_row(places) if places.any() else np.zeros(0, bool)
        if not rows.any():
            return None
        texts = list(dict.fromkeys(self.cells.text(row) for row in np.flatnonzero(rows)[:10_000].tolist()))
        leaving = [Answer("leave_out", "missing", {self.name: texts[:1]})]
        if 1 < len(texts) <= _MOST_LEFT_OUT:
            leaving.append(Answer("leave_all_out", "missing", {self.name: texts}))
        return self.doubt(key, rows, *leaving, *answers, option=answers[0].option, count=int(rows.sum()), **values)


def tidy(text: str) -> str:
    """Text without the differences that cannot be seen."""
    return " ".join(unicodedata.normalize("NFC", text if text.isprintable() else _INVISIBLE.sub("", text)).split())


def loosely(text: str) -> str:
    return tidy(unicodedata.normalize("NFKC", text)).casefold()
