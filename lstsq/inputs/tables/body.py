"""The rows below the header, gathered into columns and cleared of lines that are not data."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from lstsq.core.errors import InputError
from lstsq.inputs.tables.arrow import Cells, Integers, joined, kept, strings
from lstsq.inputs.tables.asides import set_aside
from lstsq.inputs.tables.layout import Layout
from lstsq.inputs.tables.limits import SPARE_LINES, check_shape
from lstsq.inputs.tables.rows import Row, is_value, is_word
from lstsq.inputs.tables.table import Lines

BATCH_CELLS = 100_000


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
    data, skipped = set_aside(columns, lines, layout)
    if not data.any():
        raise InputError("tables.no_rows")
    check_shape(int(np.count_nonzero(data)), layout.width)
    return Block([kept(cells, data) for cells in columns], lines if data.all() else lines[data]), skipped
