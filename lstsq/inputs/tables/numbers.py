"""A column of numbers. Its decimal mark and its unit are those that all its cells together show."""

import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lstsq.core.dense import Array
from lstsq.core.errors import InputError
from lstsq.core.problem import Number
from lstsq.core.rounding import LONG_DIGITS
from lstsq.inputs.cells import read_cell
from lstsq.inputs.tables.cells import Digits, Group, Mask, number_text
from lstsq.inputs.tables.columns import NumberColumn, RawColumn
from lstsq.inputs.tables.doubts import Answer, Doubt, brief
from lstsq.inputs.tables.limits import MAX_EXACT_ROWS, MAX_FORMULAS
from lstsq.inputs.tables.missing import suspicious_code
from lstsq.inputs.tables.numerals import (
    MARKS,
    OTHER_MARK,
    Numeral,
    could_be_formula,
    could_be_typos,
    is_currency,
    numerals,
    plain_text,
    with_leading_zero,
)
from lstsq.inputs.tables.stamps import is_month_or_fraction, stamp

_PLAIN_CODE = re.compile(r"[-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?")


class _Part(NamedTuple):
    """Cells of one shape, and the ways in which it is a number."""

    group: Group
    digits: Digits
    ways: dict[str, Numeral]

    @property
    def is_unclear(self) -> bool:
        return len(set(self.ways.values())) > 1

    def numeral(self, mark: str) -> Numeral:
        """What can only mean one thing is read under either mark, as in the grid."""
        return self.ways.get(mark) or self.ways[OTHER_MARK[mark]]

    def plain(self, mark: str) -> np.ndarray:
        shape = np.frombuffer(self.numeral(mark).plain.encode(), np.uint8)
        texts = np.tile(shape, (len(self.digits), 1))
        texts[:, shape == ord("1")] = self.digits
        return texts.view(f"S{len(shape)}")[:, 0]


def read_numbers(column: RawColumn) -> NumberColumn:
    cells, parts = column.cells, _parts(column)
    mark, fault = _mark(column, parts)
    unit = _unit(column, parts, mark)
    found = np.full(cells.size, np.nan)
    written: dict[int, str | Number] = {}
    for part in parts:
        plain = part.plain(mark)
        with np.errstate(all="ignore"):
            found[part.group.places] = plain.astype(np.float64)
        if len(cells) <= MAX_EXACT_ROWS and (part.digits.shape[1] > LONG_DIGITS or "-111" in part.group.shape[1:]):
            # What rounds to zero may have any exponent, so it stays a float.
            pairs = zip(part.group.places.tolist(), plain.tolist(), strict=True)
            written |= {place: text.decode() if found[place] else 0.0 for place, text in pairs if _has_size(text)}
    found[np.isinf(found)] = np.nan
    _drop_other_units(column, parts, mark, unit, found)
    formulas = _read_formulas(column, found) if not unit or _goes_without_saying(column, unit) else {}
    if formulas is None:
        limit = f"{MAX_FORMULAS:,}"
        fault = Doubt.of("too_many_formulas", column.as_kind("text"), column=brief(column.name), line=0, limit=limit)
    written |= formulas or {}
    fault = (
        fault
        or _clash(column, parts, mark)
        or column.typos("not_a_number", column.filled & np.isnan(found), column.as_kind("text"))
    )
    values, present = _by_row(column, found)
    rows = np.flatnonzero(cells.by_row(np.isin(np.arange(cells.size), list(written)))) if written else ()
    places = cells.by_row(np.arange(cells.size))[rows].tolist() if written else ()
    exact = {int(row): written[place] for row, place in zip(rows, places, strict=True)}
    fault = fault or _code(column, values)
    return NumberColumn(column.name, present, fault, values, unit or column.unit, mark, exact)


def _has_size(plain: bytes) -> bool:
    return bool(plain.partition(b"e")[0].strip(b"-.0"))


def _parts(column: RawColumn) -> list[_Part]:
    parts = []
    for group in column.groups:
        if ways := numerals(group.shape):
            part = _Part(group, column.cells.digits(group), ways)
            if part.is_unclear and (zero := part.digits[:, 0] == ord("0")).any():
                parts.append(
                    _Part(column.part(group, zero), part.digits[zero], numerals(with_leading_zero(group.shape)))
                )
                part = _Part(column.part(group, ~zero), part.digits[~zero], ways)
            parts.append(part)
    return [part for part in parts if part.group.rows and part.ways]


def _places(column: RawColumn, parts: list[_Part]) -> Mask:
    marked = np.zeros(column.cells.size, bool)
    for part in parts:
        marked[part.group.places] = True
    return marked


def _mark(column: RawColumn, parts: list[_Part]) -> tuple[str, Doubt | None]:
    """The mark for cells such as 1,250: the user's, else the one that the others show, else the table's."""
    mark = column.reading.decimal
    unclear = [part for part in parts if part.is_unclear]
    lead = sum(part.group.rows * (("." in part.ways) - ("," in part.ways)) for part in parts)
    outweighed = mark and could_be_typos(lead, sum(part.group.rows for part in unclear))
    if lead and not column.options.decimal and not outweighed:
        mark = "." if lead > 0 else ","
    if mark:  # but the editor puts an = before a cell that was typed with no mark in mind
        unclear = [part for part in unclear if part.group.shape.startswith("=") and not column.asks]
    if not unclear:
        return mark or ".", None
    rows = column.cells.by_row(_places(column, unclear))
    text = column.cells.text(int(rows.argmax())).removeprefix("=")
    answers = (Answer(f"decimal_{name}", "decimal", mark) for name, mark in zip(("point", "comma"), MARKS, strict=True))
    return ".", column.doubt(
        "unclear_decimal", rows, *answers, text=text, point=plain_text(text), comma=plain_text(text, ",")
    )


def _clash(column: RawColumn, parts: list[_Part], mark: str) -> Doubt | None:
    """One sign cannot both group thousands and mark decimals: 5,60 among 1,200 and 3,400 has lost a digit."""
    used = [part.numeral(mark) for part in parts]
    if not ({own.gap for own in used} & {own.point for own in used} - {""} and any(part.is_unclear for part in parts)):
        return None
    others = _places(column, [part for part in parts if mark not in part.ways])
    return column.typos("other_decimal", others, Answer("other_decimal", "decimal", OTHER_MARK[mark]), mark=mark)


def _unit(column: RawColumn, parts: list[_Part], mark: str) -> str:
    """The unit of most cells; a currency sign, or the table's unit, counts however few carry it. A tie goes to none."""
    tally = Counter({"": column.cells.floats})
    # Letters that could be flags are so beside bare numbers, or if some are no unit.
    are_flags = column.cells.floats or any(re.fullmatch("[bepr]*", part.numeral(mark).unit) for part in parts)
    for part in parts:
        numeral = part.numeral(mark)
        tally["" if numeral.is_flagged and are_flags else numeral.unit] += part.group.rows
    ranked = [unit for unit, _ in tally.most_common()]
    return ranked[0] or next((unit for unit in ranked if unit and _goes_without_saying(column, unit)), "")


def _goes_without_saying(column: RawColumn, unit: str) -> bool:
    """A bare amount among prices is a price, but 0.3 among percentages could be 0.3% or 30%."""
    return is_currency(unit) or unit == column.unit or bool(re.search(rf"[(\[]{re.escape(unit)}[)\]]", column.name))


def _drop_other_units(column: RawColumn, parts: list[_Part], mark: str, unit: str, found: Array) -> None:
    for part in parts:
        own, places = part.numeral(mark), part.group.places
        if own.unit == unit or (own.is_flagged and not unit):
            continue
        if own.unit or not _goes_without_saying(column, unit):
            found[places[(found[places] != 0) | bool(own.unit)]] = np.nan


def _read_formulas(column: RawColumn, found: Array) -> dict[int, Number] | None:
    """Whatever else the grid takes, such as 1/3, ln(11) or 25%, by its place. `found` gets the floats.

    None if there are too many.
    """
    # A date is a typo here, not a difference or a quotient.
    groups = [own for own in column.groups if not stamp(own.shape) or is_month_or_fraction(own.shape)]
    unread = [(own.shape, own.places[np.isnan(found[own.places])]) for own in groups if could_be_formula(own.shape)]
    count = sum(len(places) for _, places in unread)
    if count > MAX_FORMULAS:
        return None
    if not count:
        return {}
    others = found[~np.isnan(found)]
    low, high = (float(others.min()), float(others.max())) if len(others) else (0, 0)
    exact = {}
    for shape, places in unread:
        for place in places.tolist():
            with suppress(InputError):
                value = read_cell(column.cells.text_at(place))
                # 25% between 20 and 30 has more likely a sign too many than a hundredth of their size.
                if not (shape.endswith("%") and not low <= value <= high and low <= 100 * value <= high):
                    exact[place], found[place] = value, float(value)
    return exact


def _by_row(column: RawColumn, found: Array) -> tuple[Array, Mask]:
    """The values and which are present: none that is a code for "missing", however it is written."""
    cells = column.cells
    values = found[cells.codes] if cells.numbers is None else cells.numbers
    if len(cells.text_rows):  # `numbers` has room for these, so that a long column is not copied
        values[cells.text_rows] = found[cells.codes]
    present = values == values  # which NaN is not
    if codes := [float(code) for code in column.codes if _PLAIN_CODE.fullmatch(code)]:
        present &= ~np.isin(values, codes)
        values = np.where(present, values, np.nan)
    return values, present


def _code(column: RawColumn, values: Array) -> Doubt | None:
    code = suspicious_code(values) if column.asks and not column.kind and column.options.missing != () else None
    if code is None:
        return None
    rows, number = values == code, int(code) if abs(code) < 1e15 and code.is_integer() else code
    answers = Answer("is_missing", "missing", [number]), column.as_kind("number", "is_number")
    return column.doubt("unclear_code", rows, *answers, code=number_text(code), count=int(rows.sum()))
