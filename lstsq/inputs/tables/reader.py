"""The bytes of a file, pasted text or cell texts to a Table."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from lstsq.core.errors import InputError
from lstsq.inputs.tables import totals
from lstsq.inputs.tables.asides import count_footer
from lstsq.inputs.tables.body import Body
from lstsq.inputs.tables.cells import Cells
from lstsq.inputs.tables.decoding import Data, decode
from lstsq.inputs.tables.limits import MAX_BYTES, MEGABYTE, check_shape
from lstsq.inputs.tables.merged import filled_down
from lstsq.inputs.tables.missing import declared_codes
from lstsq.inputs.tables.numerals import usual_decimal
from lstsq.inputs.tables.objects import text_of
from lstsq.inputs.tables.reading import Reading
from lstsq.inputs.tables.rows import SAMPLE_ROWS, Row
from lstsq.inputs.tables.table import Lines, Table, distinct_names
from lstsq.inputs.tables.text import Progress, read_text
from lstsq.inputs.tables.textbook import listed_points, turned_upright
from lstsq.inputs.tables.workbook import is_workbook, read_workbook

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
    for name in [code[0] for code in (*options.kinds, *(options.missing or ())) if not isinstance(code, str)]:
        if name not in table.columns:
            raise table.unknown(name)
    progress(1.0)
    return table


def _read(data: Data | str, options: Reading, progress: Progress) -> Table:
    if not isinstance(data, str) and is_workbook(data):
        body, reading, sheets = read_workbook(bytes(data), options, progress)
        # True numbers were written with the sheet's mark, so no column may choose another.
        return replace(_assemble(body, replace(options, decimal=reading.decimal), reading), sheets=sheets)
    text, encoding = (data.encode(errors="replace"), None) if isinstance(data, str) else decode(data, options.encoding)
    if options.separator is None and (points := listed_points(text)):
        return table_from_cells(*points, options)
    body, reading = read_text(text, options, progress)
    return _assemble(body, options, replace(reading, encoding=encoding))


def table_from_cells(
    names: Sequence[str],
    rows: Sequence[Sequence[str]],
    options: Reading = _PLAIN,
    units: Mapping[str, str] | None = None,
) -> Table:
    """A table of cell texts that are already laid out, such as points on a plot. Row 1 is line 1."""
    if not rows or not names:
        raise InputError("tables.no_rows")
    check_shape(len(rows), len(names))
    for line, row in enumerate(rows, 1):
        if len(row) != len(names):
            key = "tables.more_cells" if len(row) > len(names) else "tables.fewer_cells"
            raise InputError(key, line=line, cells=len(row), width=len(names))
    cells = tuple(Cells.of(list(map(text_of, column))) for column in zip(*rows, strict=True))
    reading = options if options.decimal else replace(options, decimal=usual_decimal(names, rows[:SAMPLE_ROWS], None))
    return Table(tuple(distinct_names(names)), cells, np.arange(1, len(rows) + 1), options, reading, units=units or {})


def _assemble(body: Body, options: Reading, reading: Reading) -> Table:
    """The table between its first line and its notes and totals, without the columns that hold nothing."""
    layout, (cells, lines) = body.layout, body.columns()

    def from_end(back: int) -> Row:
        row = len(lines) - 1 - back
        return Row(int(lines[row]), [own.text(row) for own in cells])

    footer = [from_end(back) for back in range(count_footer(from_end, len(lines), layout.valued))][::-1]
    while footer and totals.is_summary_label(footer[0].cells[0]):
        del footer[0]
    notes = [re.sub(r"^[#/%\s]+", "", " ".join(row.cells)) for row in (*layout.above, *body.remarks, *footer)]
    codes = () if options.missing == () else (*(options.missing or ()), *declared_codes(notes))
    reading = replace(reading, header=layout.header_line, missing=tuple(dict.fromkeys(codes)))
    above_footer = len(lines) - len(footer)
    table = _part(_named(body, cells, lines, options, reading, above_footer), slice(above_footer))

    rows = slice(None) if options.totals is False else totals.data_rows(table)
    skipped = {"above": [row.line for row in layout.above], "remark": [], "repeated_header": [], **body.skipped}
    skipped["remark"] += [row.line for row in footer]
    skipped["total"] = sorted([*skipped.get("total", []), *np.delete(table.lines, rows).tolist()])
    table = _part(table, rows)
    if not table.rows:
        raise InputError("tables.no_rows")
    check_shape(table.rows, len(table.columns))
    first = filled_down(table.cells[0]) if options.fill else table.cells[0]
    aside = tuple(Lines(f"tables.skipped.{reason}", np.array(own)) for reason, own in skipped.items() if own)
    return replace(table, cells=(first, *table.cells[1:]), skipped=aside)


def _named(body: Body, cells: list[Cells], lines: np.ndarray, options: Reading, reading: Reading, rows: int) -> Table:
    header = body.layout.header
    used = [place for place, own in enumerate(cells) if header[place] or not own[:rows].is_empty]
    names = distinct_names([header[place] for place in used])
    units = {name: unit for name, place in zip(names, used, strict=True) if (unit := body.layout.units[place])}
    return Table(tuple(names), tuple(cells[place] for place in used), lines, options, reading, units=units, asks=True)


def _part(table: Table, rows: slice) -> Table:
    if len(table.lines[rows]) == table.rows:
        return table
    return replace(table, cells=tuple(cells[rows] for cells in table.cells), lines=table.lines[rows])
