"""A column of text, and the signs that it was not meant as categories."""

import re
from dataclasses import replace

import numpy as np

from lstsq.inputs.tables.columns import RawColumn, TextColumn, loosely
from lstsq.inputs.tables.doubts import Doubt, brief
from lstsq.inputs.tables.missing import MISSING_TEXT

MANY = 1000  # more levels than this are names rather than categories
_MOST_TEXTS = 50 * MANY


def read_categories(column: RawColumn) -> TextColumn:
    """Where the user has said that it holds text, NA is a category like any other."""
    missing = frozenset({"", *column.codes}) | (frozenset() if column.kind else MISSING_TEXT)
    found = TextColumn(column.name, None, column.cells, missing)
    if column.kind or column.cells.size > _MOST_TEXTS or len(found.levels) >= MANY:
        return found
    fault = _unread(column, found) or _two_spellings(column, found)
    return replace(found, fault=fault) if fault else found


def _unread(column: RawColumn, found: TextColumn) -> Doubt | None:
    """Texts such as 2.1 ± 0.1 or 5-Jan, which seldom repeat, are values in a form that is not read."""
    numeric = [bool(re.search(r"^\W{0,2}\d|\d[.,]\d", level)) for level in found.levels]
    if 3 * sum(numeric) <= 2 * found.present.sum():
        return None
    return column.doubt("unread_values", np.array(numeric)[found.codes] & found.present, column.as_kind("text"))


def _two_spellings(column: RawColumn, found: TextColumn) -> Doubt | None:
    """Male and male are probably one category, but AA and Aa are two, so the user must say."""
    seen: dict[str, int] = {}
    for code, level in enumerate(found.levels):
        first = seen.setdefault(loosely(level).removesuffix("."), code)
        if first != code:
            rare, common = sorted((first, code), key=lambda level: int((found.codes == level).sum()))
            places = np.zeros(column.cells.size, bool)
            places[column.cells.by_row(np.arange(len(places)))[found.codes == rare]] = True
            return column.typos(
                "two_spellings", places, column.as_kind("text", "distinct"), other=brief(found.levels[common])
            )
    return None
