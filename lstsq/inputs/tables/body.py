"""The rows below the header, gathered into columns and cleared of lines that are not data."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from lstsq.core.errors import InputError
from lstsq.inputs.tables.arrow import (
    Cells,
    Integers,
    Mask,
    among,
    empty,
    is_text,
    joined,
    kept,
    matches,
    strings,
    to_mask,
)
from lstsq.inputs.tables.layout import Layout
from lstsq.inputs.tables.limits import SPARE_LINES, check_shape
from lstsq.inputs.tables.missing import MISSING_VALUE
from lstsq.inputs.tables.rows import COMMENT, Row, is_value, is_word
from lstsq.inputs.tables.table import Lines

BATCH_CELLS = 100_000
LAST_ROWS = 20

_TOTAL = re.compile(
    "(?i)(?:(?:grand |sub)?totals?|sum|summe|gesamt|mean|average|합 ?계|총 ?계|총합계?|소계|계|전체|평균) ?(?:[(].*[)])?:?"
)
_NEVER_DATA = ("Subtotal", "subtotal", "SUBTOTAL", "Sub-total", "소계", "합계", "총계")


class Block(NamedTuple):
    columns: list[Cells]
    lines: Integers


def blocks_of(rows: Iterator[Row], layout: Layout, pad: bool = True) -> Iterator[Block]:
    """Rows in batches, so that a large table never exists as Python strings. `pad` fills short rows."""
    width = layout.width
    full = (row if len(row.cells) == width else Row(row.line, _fitted(row, layout, pad)) for row in rows)
    while batch := list(islice(full, BATCH_CELLS // width)):
        lines, cells = zip(*batch, strict=True)
        yield Block([strings(column) for column in zip(*cells, strict=True)], np.array(lines))


def _fitted(row: Row, layout: Layout, pad: bool) -> list[str]:
    """A row of another width: with cells to spare or lacking, or a remark, which becomes a comment."""
    width = layout.width
    surplus = any(row.cells[width:])
    if pad and not surplus:
        return (row.cells + [""] * width)[:width]
    values = sum(map(is_value, row.cells))
    prose = 2 * values < len(layout.valued) or (is_word(row.cells[0]) and 0 in layout.valued and values < 2)
    if row.is_comment or row.is_rule or prose:
        return ["#"] + [""] * (width - 1)
    key = "tables.more_cells" if surplus else "tables.fewer_cells"
    raise InputError(key, line=row.line, cells=len(row.cells), width=width, option="separator")


def gather(blocks: Iterable[Block], layout: Layout) -> tuple[Block, list[Lines]]:
    """The data rows, and the lines that were skipped among them."""
    parts: list[Block] = []
    count = 0
    for block in blocks:
        parts.append(block)
        count += len(block.lines)
        check_shape(count, layout.width, SPARE_LINES)
    if not count:
        raise InputError("tables.no_rows")
    columns = [joined([part.columns[place] for part in parts]) for place in range(layout.width)]
    lines = np.concatenate([part.lines for part in parts])

    lone = np.ones(count, bool)
    for cells in columns[1:]:
        if lone.any():
            lone &= empty(cells)
    data = ~(lone & empty(columns[0]))
    skipped = []
    for reason, find in (("remark", _remarks), ("repeated_header", _repeated_headers), ("total", _totals)):
        found = find(columns, layout, lone if reason == "remark" else data) & data
        if found.any():
            skipped.append(Lines(f"tables.skipped.{reason}", lines[found]))
            data &= ~found
    if not data.any():
        raise InputError("tables.no_rows")
    check_shape(int(np.count_nonzero(data)), layout.width)
    return Block([kept(cells, data) for cells in columns], lines if data.all() else lines[data]), skipped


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


def _totals(columns: list[Cells], layout: Layout, data: Mask) -> Mask:
    """Subtotals, and rows at either end whose first cell says Total, or the like, as no other in its column does."""
    found = among(columns[0], _NEVER_DATA) if is_text(columns[0]) else np.zeros_like(data)
    places = np.flatnonzero(data & ~found)
    for end in (places[: -LAST_ROWS - 1 : -1], places[:1]):
        for row in end.tolist():
            cells = next(cells for cells in columns if cells[row].as_py() != "")
            label = cells[row]
            if not _TOTAL.fullmatch(str(label)) or to_mask(pc.equal(cells, label)).sum() > 1:
                break
            found[row] = True
    return found
