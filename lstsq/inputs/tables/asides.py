"""The lines among and below the data that are not data: notes, repeated headers, totals and other summaries."""

import re
from itertools import takewhile

import numpy as np
import pyarrow.compute as pc

from lstsq.inputs.tables.arrow import Cells, Integers, Mask, among, empty, is_text, kept, matches, strings, to_mask
from lstsq.inputs.tables.layout import Layout
from lstsq.inputs.tables.missing import MISSING_VALUE
from lstsq.inputs.tables.rows import COMMENT, is_word
from lstsq.inputs.tables.table import Lines

LAST_ROWS = 100

_NAME_OR_SUMMARY = "max|min|n|count|range|se|sd"
_SUMMARY = re.compile(
    "(?i)(?:(?:grand |sub)?totals?|sum|mean|average|avg|median|variance|maximum|minimum"
    "|s[.]d|std|std?[.]? ?dev|standard (?:deviation|error)|summe|gesamt|mittelwert|somme|moyenne"
    f"|합 ?계|총 ?계|총합계?|소계|계|전체|평균값?|표준 ?편차|분산|중앙값|최[대소댓솟]값?|{_NAME_OR_SUMMARY})"
    "[.]? ?(?:[(].*[)])?:?"
)
_NEVER_DATA = ("Subtotal", "subtotal", "SUBTOTAL", "Sub-total", "소계", "합계", "총계")


def set_aside(columns: list[Cells], lines: Integers, layout: Layout) -> tuple[Mask, list[Lines]]:
    """The rows that are data, and the lines of the others that are not empty."""
    lone = np.ones(len(lines), bool)
    for cells in columns[1:]:
        if lone.any():
            lone &= empty(cells)
    data = ~(lone & empty(columns[0]))
    skipped = []

    def skip(reason: str, found: Mask) -> None:
        if (found := found & data).any():
            skipped.append(Lines(f"tables.skipped.{reason}", lines[found]))
            data[found] = False

    skip("remark", _remarks(columns, layout, lone) | _footer(columns[0], lines, layout, data))
    skip("repeated_header", _repeated_headers(columns, layout, data))
    skip("total", _summaries(columns, data))
    return data, skipped


def _remarks(columns: list[Cells], layout: Layout, lone: Mask) -> Mask:
    """Comments, rules and notes. `lone` marks the rows that are empty after their first cell."""
    first = columns[0]
    if not is_text(first):
        return np.zeros_like(lone)
    suspects = lone.copy() if layout.width > 1 else np.zeros_like(lone)
    for sign in ("#", "//", "%", "---", "===", "```"):
        suspects |= to_mask(pc.starts_with(first, sign))
    if not suspects.any():
        return suspects
    texts = kept(first, suspects)
    comment = matches(texts, COMMENT if 0 in layout.valued else "^(?:#|//|%)(?: |$)|^```")
    # A name alone may be a row whose values are missing, but a sentence, or a word among numbers, is a note.
    note = lone[suspects] & matches(texts, r"^[^\d+.,(-]*\pL.*\pL|^\*" if 0 in layout.valued else r"^[#*]|:|( .*){3}")
    rule = matches(texts, "^[-=+]{4,}$")
    suspects[suspects] = (comment | note | rule) & ~among(texts, list(MISSING_VALUE))
    return suspects


def _repeated_headers(columns: list[Cells], layout: Layout, data: Mask) -> Mask:
    """As where files were joined end to end."""
    same = data & (any(map(is_word, layout.header)) and all(map(is_text, columns)))
    for cells, name in zip(columns, layout.header, strict=True):
        if name and same.any():
            same &= to_mask(pc.equal(cells, strings([name])[0]))
    return same


def _footer(first: Cells, lines: Integers, layout: Layout, data: Mask) -> Mask:
    """Details below an empty line, each of which starts with a name where the rows of data have a value."""
    found = np.zeros_like(data)
    if 0 in layout.valued and is_text(first):
        last = np.flatnonzero(data)[::-1][: LAST_ROWS + 2].tolist()
        count = len(list(takewhile(lambda row: re.match(r"\W*[^\W\d]|[#*]", first[row].as_py()), last[:-2])))
        # In a file with an empty line after every row, one more means nothing.
        if count and lines[last[count - 1]] - lines[last[count]] > lines[last[count]] - lines[last[count + 1]]:
            found[last[:count]] = True
    return found


def _summaries(columns: list[Cells], data: Mask) -> Mask:
    """Subtotals, and rows at either end whose first cell says Total, or the like, as no other in its column does."""

    def summary(row: int) -> str:
        cells = next(cells for cells in columns if cells[row].as_py() != "")
        label = cells[row]
        return str(label) if _SUMMARY.fullmatch(str(label)) and to_mask(pc.equal(cells, label)).sum() == 1 else ""

    found = among(columns[0], _NEVER_DATA) if is_text(columns[0]) else np.zeros_like(data)
    places = np.flatnonzero(data & ~found)
    for end in (places[::-1][:LAST_ROWS], places[:1]):
        labels = list(takewhile(bool, map(summary, end.tolist())))
        # Max and SD are also names: they count only beside a surer label, and not alone next to the data.
        doubtful = [label for label in labels if re.fullmatch(_NAME_OR_SUMMARY, label.lower())]
        if doubtful != labels:
            found[end[: len(labels) - (doubtful == labels[-1:])]] = True
    return found
