"""The bytes of a file, pasted text or cell texts to a Table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from lstsq.core.errors import InputError
from lstsq.inputs.tables.arrow import empty, strings
from lstsq.inputs.tables.body import Block, gather
from lstsq.inputs.tables.decoding import Data, decode
from lstsq.inputs.tables.layout import Layout
from lstsq.inputs.tables.limits import MAX_BYTES, MEGABYTE, check_shape
from lstsq.inputs.tables.numbers import usual_decimal
from lstsq.inputs.tables.reading import Reading
from lstsq.inputs.tables.rows import SAMPLE_ROWS
from lstsq.inputs.tables.table import Lines, Table, distinct_names
from lstsq.inputs.tables.text import Progress, read_text
from lstsq.inputs.tables.textbook import listed_points, turned_upright
from lstsq.inputs.tables.workbook import read_workbook

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_AS_FOUND = Reading()
_PLAIN = Reading(decimal=".")


def read_data(data: Data | str, options: Reading = _AS_FOUND, progress: Progress = lambda share: None) -> Table:
    """Read a file's bytes, whose content tells the format, or pasted text. `progress` is given the share done."""
    if len(data) > MAX_BYTES:
        raise InputError("tables.too_large", limit=MAX_BYTES // MEGABYTE)
    table = _read(data, options, progress)
    if options.header is None and (upright := turned_upright(table)):
        turned = table_from_cells(*upright, options)
        table = replace(table, columns=turned.columns, cells=turned.cells, lines=turned.lines)
    for name, _ in options.kinds:
        if name not in table.columns:
            raise table.unknown(name)
    progress(1.0)
    return table


def _read(data: Data | str, options: Reading, progress: Progress) -> Table:
    if data[:4] == _ZIP and not isinstance(data, str):
        return _assemble(options, *read_workbook(bytes(data), options, progress))
    if data[:4] == _OLD_EXCEL:
        raise InputError("tables.old_workbook")
    text, encoding = (data.encode(errors="replace"), None) if isinstance(data, str) else decode(data, options.encoding)
    if options.separator is None and (points := listed_points(text)):
        return table_from_cells(*points, options)
    return _assemble(options, *read_text(text, replace(options, encoding=encoding), progress))


def table_from_cells(names: Sequence[str], rows: Sequence[Sequence[str]], options: Reading = _PLAIN) -> Table:
    """A table of cell texts that are already laid out, such as points on a plot. Row 1 is line 1."""
    if not rows or not names:
        raise InputError("tables.no_rows")
    check_shape(len(rows), len(names))
    for line, row in enumerate(rows, 1):
        if len(row) != len(names):
            key = "tables.more_cells" if len(row) > len(names) else "tables.fewer_cells"
            raise InputError(key, line=line, cells=len(row), width=len(names))
    cells = tuple(strings([cell.replace("\0", "").strip() for cell in column]) for column in zip(*rows, strict=True))
    reading = options if options.decimal else replace(options, decimal=usual_decimal(names, rows[:SAMPLE_ROWS], None))
    return Table(tuple(distinct_names(names)), cells, np.arange(1, len(rows) + 1), options, reading)


def _assemble(
    options: Reading, layout: Layout, blocks: Iterator[Block], reading: Reading, sheets: tuple[str, ...] = ()
) -> Table:
    body, skipped = gather(blocks, layout)
    if layout.above:
        skipped.insert(0, Lines("tables.skipped.above", np.array(layout.above)))
    used = [place for place, cells in enumerate(body.columns) if layout.header[place] or not empty(cells).all()]
    names = distinct_names([layout.header[place] for place in used])
    cells = tuple(body.columns[place] for place in used)
    reading = replace(reading, header=layout.header_line)
    return Table(tuple(names), cells, body.lines, options, reading, tuple(skipped), sheets)
