"""A column's cells to numbers, dates or categories."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import ClassVar

import numpy as np

from lstsq.core.errors import InputError
from lstsq.core.solution import Array
from lstsq.inputs.tables import dates, numbers
from lstsq.inputs.tables.arrow import Cells, Integers, Mask, among, as_text, distinct, kept, matches
from lstsq.inputs.tables.missing import MISSING_TEXT, MISSING_VALUE
from lstsq.inputs.tables.reading import Kind, Reading

# With this share of numbers or dates, the other cells are typos rather than categories.
VALUE_SHARE = 1 / 3
SAMPLE_CELLS = 200
MAX_EXACT_CHARACTERS = 60
MANY = 1000  # more levels than this are names rather than categories

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\ufeff]")


@dataclass(frozen=True, eq=False)
class _Column:
    """`present` marks the rows that hold a value. `fault` is a typo or ambiguity, which stops any fit that uses it."""

    kind: ClassVar[Kind]
    name: str
    present: Mask = field(repr=False)
    fault: InputError | None


@dataclass(frozen=True, eq=False)
class NumberColumn(_Column):
    """`values` has an entry for each row, 0 where none is present. `unit` is a sign they carry: 24% is 24, in "%"."""

    kind = "number"
    values: Array = field(repr=False)
    unit: str
    decimal: str
    plain: Cells | None = field(repr=False)

    def fractions(self, rows: Mask) -> list[Fraction] | None:
        """The values of these rows just as written, or None if that is lost, too long or too small."""
        if self.plain is None:
            return None
        texts = kept(self.plain, rows[self.present]).to_pylist()
        if max(map(len, texts)) > MAX_EXACT_CHARACTERS:
            return None
        # The exponent of a value that rounds to zero can be anything.
        pairs = dict(zip(texts, self.values[rows].tolist(), strict=True)).items()
        if any(not value and text.lower().partition("e")[0].strip("+-.0") for text, value in pairs):
            return None
        exact = {text: Fraction(*Decimal(text if value else 0).as_integer_ratio()) for text, value in pairs}
        return [exact[text] for text in texts]


@dataclass(frozen=True, eq=False)
class DateColumn(_Column):
    """`moments` are microseconds since 1970. `order` is None where the dates need none."""

    kind = "date"
    moments: Integers = field(repr=False)
    order: str | None


@dataclass(frozen=True, eq=False)
class TextColumn(_Column):
    """`codes` gives each row's place in `levels`, which are sorted."""

    kind = "text"
    codes: Integers = field(repr=False)
    levels: tuple[str, ...] = field(repr=False)


Column = NumberColumn | DateColumn | TextColumn


@dataclass(frozen=True)
class Source:
    """A column as it was typed, with what the user and the rest of the table say about reading it.

    `usual_decimal` settles a column, such as 1,250 and 2,500, that reads under either mark.
    """

    name: str
    cells: Cells
    lines: Integers
    reading: Reading
    usual_decimal: str | None

    def fault(self, key: str, rows: Mask, option: str, **values: object) -> InputError | None:
        """The error for the first of these rows, if there is one."""
        if not rows.any():
            return None
        row = int(rows.argmax())
        text, line = brief(self.cells[row].as_py()), int(self.lines[row])
        return InputError(key, column=brief(self.name), line=line, text=text, option=option, **values)


def brief(text: str) -> str:
    return text if len(text) <= 60 else text[:59] + "…"


def read_column(source: Source) -> Column:
    kind = dict(source.reading.kinds).get(source.name)
    mark = source.reading.decimal or source.usual_decimal
    if kind is None and dates.are_compact_dates(source.cells):
        kind = "date"
    if kind in (None, "number") and mark and (found := numbers.plain_numbers(source.cells, mark)):
        return NumberColumn(source.name, found.valid, None, found.values, "", mark, found.plain)
    source = replace(source, cells=as_text(source.cells, mark))
    present = ~among(source.cells, list(MISSING_VALUE))
    cells = kept(source.cells, present)
    likely = kind or ("date" if dates.are_compact_dates(cells) else _likely_kind(cells))
    if likely == "text":
        return _text_column(source, check=kind is None)
    column = (_number_column if likely == "number" else _date_column)(source, cells, present)
    if kind is None and column.present.sum() < VALUE_SHARE * len(cells) and _are_labels(cells):
        return _text_column(source, check=True)
    return column


def _likely_kind(cells: Cells) -> Kind:
    sample = kept(cells, np.arange(len(cells)) % (len(cells) // SAMPLE_CELLS + 1) == 0).to_pylist()
    number_count = sum(bool(numbers.possible_marks(text)) for text in sample)
    date_count = sum(map(dates.is_date, sample)) if number_count < len(sample) else 0
    if max(number_count, date_count) < VALUE_SHARE * len(sample):
        return "text"
    return "date" if date_count > number_count else "number"


def _are_labels(cells: Cells) -> bool:
    """Such as 1A, 1B, 2C: each reads as a number with a unit, but they share no unit."""
    return bool(matches(cells, "^[0-9]+[A-Za-z]+$").all())


def _spread(values: np.ndarray, rows: Mask) -> np.ndarray:
    """One entry for every row, from those of the marked rows."""
    spread = np.zeros(len(rows), values.dtype)
    spread[rows] = values
    return spread


def _number_column(source: Source, cells: Cells, present: Mask) -> NumberColumn:
    mark, fault = source.reading.decimal or source.usual_decimal, None
    found = numbers.plain_numbers(cells, mark) if mark else None
    if not (mark and found):
        cells = numbers.with_zeros(numbers.in_ascii(cells))
        fits = numbers.fitting_marks(cells)
        unclear = fits["."] & fits[","] & matches(cells, "[.,]")
        lead = int(fits["."].sum()) - int(fits[","].sum())
        if lead and not source.reading.decimal and not (mark and numbers.could_be_typos(lead, int(unclear.sum()))):
            mark = "." if lead > 0 else ","
        if mark is None:
            mark, fault = ".", source.fault("tables.unclear_decimal", _spread(unclear, present), "decimal")
        found = numbers.written_numbers(cells, fits[mark], mark)
        other_mark = ~fits[mark] & (fits["."] | fits[","])
        fault = (
            fault
            or source.fault("tables.other_decimal", _spread(other_mark, present), "decimal", mark=mark)
            or source.fault("tables.not_a_number", _spread(~found.valid, present), "kinds")
        )
    valid = _spread(found.valid, present)
    return NumberColumn(source.name, valid, fault, _spread(found.values, valid), found.unit, mark, found.plain)


def _date_column(source: Source, cells: Cells, present: Mask) -> DateColumn:
    if (moments := dates.iso_dates(cells)) is not None:
        return DateColumn(source.name, present, None, _spread(moments, present), None)
    readings = dates.readings(numbers.in_ascii(cells), source.reading.date_order)
    counts = {order: int((moments != dates.NOT_A_DATE).sum()) for order, moments in readings.items()}
    order, *rivals = (order for order, count in counts.items() if count == max(counts.values()))
    valid = readings[order] != dates.NOT_A_DATE
    unclear = np.any([readings[rival] != readings[order] for rival in (order, *rivals)], axis=0)
    fault = source.fault("tables.unclear_date", _spread(unclear, present), "date_order") or source.fault(
        "tables.not_a_date", _spread(~valid, present), "kinds"
    )
    if dates.could_be_days(cells) and source.name not in dict(source.reading.kinds):
        fault = source.fault("tables.unclear_year", present, "kinds")
    moments = _spread(np.where(valid, readings[order], 0), present)
    return DateColumn(source.name, _spread(valid, present), fault, moments, order)


def _text_column(source: Source, check: bool) -> TextColumn:
    unique, indices = distinct(source.cells)
    texts = [tidy(text) for text in unique.to_pylist()]
    levels = sorted(set(texts) - MISSING_TEXT)
    places = {level: place for place, level in enumerate(levels)}
    codes = np.array([places.get(text, -1) for text in texts], np.int64)[indices]
    column = TextColumn(source.name, codes >= 0, None, codes, tuple(levels))
    if not check or len(levels) >= MANY:
        return column
    return replace(column, fault=_unread_fault(source, column) or _spelling_fault(source, column))


def _unread_fault(source: Source, column: TextColumn) -> InputError | None:
    """Texts such as 2.1 ± 0.1 or 5. März, which seldom repeat, are values in a form that is not read."""
    numeric = [bool(re.search(r"^\W{0,2}\d|\d[.,]\d", level)) for level in column.levels]
    if 3 * sum(numeric) <= 2 * column.present.sum():
        return None
    return source.fault("tables.unread_values", np.array(numeric)[column.codes] & column.present, "kinds")


def _spelling_fault(source: Source, column: TextColumn) -> InputError | None:
    """Male and male are probably one category, but AA and Aa are two, so the user must say."""
    seen: dict[str, int] = {}
    for code, level in enumerate(column.levels):
        first = seen.setdefault(loosely(level).removesuffix("."), code)
        if first != code:
            rare, common = sorted((first, code), key=lambda level: int((column.codes == level).sum()))
            return source.fault(
                "tables.two_spellings", column.codes == rare, "kinds", other=brief(column.levels[common])
            )
    return None


def tidy(text: str) -> str:
    """Text without the differences that cannot be seen."""
    return " ".join(unicodedata.normalize("NFC", text if text.isprintable() else _INVISIBLE.sub("", text)).split())


def loosely(text: str) -> str:
    return tidy(unicodedata.normalize("NFKC", text)).casefold()
