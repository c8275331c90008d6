"""What a column holds, decided by all its cells."""

import math
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from lstsq.inputs.tables.categories import read_categories
from lstsq.inputs.tables.cells import MOST_SHAPES, Cells, spread_rows
from lstsq.inputs.tables.columns import Column, DateColumn, NumberColumn, RawColumn
from lstsq.inputs.tables.dates import are_compact_dates, names_a_date, read_dates
from lstsq.inputs.tables.doubts import Doubt
from lstsq.inputs.tables.numbers import read_numbers
from lstsq.inputs.tables.numerals import is_formula, numerals
from lstsq.inputs.tables.rows import is_word
from lstsq.inputs.tables.stamps import is_month_or_fraction, stamp

# With this share of numbers or dates, the other cells are typos rather than categories.
VALUE_SHARE = 1 / 3
_WITNESSES = 100


def read_column(column: RawColumn) -> Column:
    if column.kind == "text" or (not column.kind and _is_all_words(column.cells)):
        return read_categories(column)
    if column.kind == "date" or (not column.kind and are_compact_dates(column)):
        return read_dates(_as_texts(column), compact=True)
    if column.kind == "number":
        return read_numbers(column)
    filled = column.cells.floats + sum(group.rows for group in column.groups) + column.cells.ungrouped
    numbers = column.cells.floats + sum(group.rows for group in column.groups if _is_number(group.shape))
    if (dates := _dates(column, numbers, filled)) is not None:
        return dates
    # Such as 1/250 among 1/1000 and 1/2000, which could be months.
    numbers += sum(group.rows for group in column.groups if is_month_or_fraction(group.shape))
    if numbers < VALUE_SHARE * filled:
        return read_categories(column)
    found = read_numbers(column)
    if found.fault and found.present.sum() < VALUE_SHARE * filled and _are_labels(column):
        return read_categories(column)
    return replace(found, fault=_days_or_fractions(column, found)) if not found.fault else found


def _as_texts(column: RawColumn) -> RawColumn:
    """A column that is all text already keeps the groups that it has found."""
    return column if column.cells.numbers is None else replace(column, cells=column.cells.as_texts())


def _is_all_words(cells: Cells) -> bool:
    """A million names have as many shapes. If rows drawn from all over hold only words, no third can hold values."""
    if cells.floats or cells.size < MOST_SHAPES:
        return False
    return all(is_word(cells.text(row)) for row in spread_rows(len(cells), _WITNESSES).tolist())


def _is_number(shape: str) -> bool:
    return bool(numerals(shape)) or (not stamp(shape) and is_formula(shape))


def _dates(column: RawColumn, numbers: int, filled: int) -> DateColumn | None:
    least = max(numbers + 1, VALUE_SHARE * filled)
    if sum(group.rows for group in column.groups if stamp(group.shape)) < least:
        return None
    found = read_dates(_as_texts(column), compact=False)
    return found if found.present.sum() >= least else None


def _are_labels(column: RawColumn) -> bool:
    """Such as 1A, 1B, 2C: each reads as a number with a unit, but they share no unit."""
    return all(re.fullmatch("1+[A-Za-z]+", group.shape) for group in column.groups)


def _days_or_fractions(column: RawColumn, found: NumberColumn) -> Doubt | None:
    """12/30, 12/31, 1/1 are days without a year. Fractions are mostly in lowest terms, or share their denominator."""
    if column.cells.floats or not column.groups or not all(re.fullmatch("11?/11?", own.shape) for own in column.groups):
        return None
    texts = [column.cells.text(row) for row in np.flatnonzero(found.present)[:200].tolist()]
    pairs = [tuple(map(int, text.split("/"))) for text in texts if text.isascii()]
    if not all(0 < min(pair) <= 12 and max(pair) <= 31 for pair in pairs):
        return None
    padded = any(re.search(r"\b0", text) for text in texts)
    unreduced = any(math.gcd(*pair) > 1 or pair[1] == 1 for pair in pairs) and len({pair[1] for pair in pairs}) > 1
    turns = min(sum(a[::way] > b[::way] for a, b in pairwise(pairs)) for way in (1, -1))
    if not (padded or names_a_date(column.name) or (unreduced and turns <= 1 and len(pairs) > 2)):
        return None
    return column.doubt(
        "unclear_fraction", found.present, column.as_kind("number", "fractions"), column.as_kind("text")
    )
