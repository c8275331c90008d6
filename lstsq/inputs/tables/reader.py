"""A file, an upload, pasted text or cells in memory to a Table."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lstsq.core.errors import InputError
from lstsq.inputs.tables.arrow import Cells, lengths, strings
from lstsq.inputs.tables.body import Block, gather
from lstsq.inputs.tables.layout import Layout
from lstsq.inputs.tables.limits import MAX_BYTES, MEGABYTE, check_shape
from lstsq.inputs.tables.numbers import possible_marks
from lstsq.inputs.tables.reading import Reading
from lstsq.inputs.tables.rows import SAMPLE_ROWS
from lstsq.inputs.tables.table import Lines, Table, distinct_names
from lstsq.inputs.tables.text import Progress, decode, read_text
from lstsq.inputs.tables.workbook import read_workbook

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_POINT_COUNTRIES = re.compile("[£¥₩가-힣]|[$][0-9]")
_AS_FOUND = Reading()
_PLAIN = Reading(decimal=".")


def read_table(path: str | os.PathLike[str], **options: Any) -> Table:
    """Read a CSV, TSV, aligned text or xlsx file. The options are the fields of `Reading`; `kinds` may be a dict.

    Raises InputError if the file is no table or is too large. A fault within one column is raised by the fit
    that uses it.
    """
    if isinstance(options.get("kinds"), Mapping):
        options["kinds"] = tuple(options["kinds"].items())
    try:
        with open(path, "rb") as file:
            _check_length(os.fstat(file.fileno()).st_size)
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError("tables.cannot_open", path=os.fspath(path), cause=error.strerror) from None
    return read_data(data, Reading(**options))


def read_data(data: bytes | str, options: Reading = _AS_FOUND, progress: Progress = lambda share: None) -> Table:
    """Read a file's bytes, whose content tells the format, or pasted text. `progress` is given the share done."""
    _check_length(len(data))
    sheets: tuple[str, ...] = ()
    if isinstance(data, str):
        layout, blocks, reading = read_text(data.encode(errors="replace"), options, progress)
    elif data.startswith(_ZIP):
        layout, blocks, reading, sheets = read_workbook(data, options, progress)
    elif data.startswith(_OLD_EXCEL):
        raise InputError("tables.old_workbook")
    else:
        text, encoding = decode(data, options.encoding)
        layout, blocks, reading = read_text(text, replace(options, encoding=encoding), progress)
    table = _assemble(layout, blocks, options, reading, sheets)
    for name, _ in options.kinds:
        if name not in table.columns:
            raise table.unknown(name)
    progress(1.0)
    return table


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
    reading = options if options.decimal else replace(options, decimal=_usual_decimal(names, cells, None))
    return Table(tuple(distinct_names(names)), cells, np.arange(1, len(rows) + 1), options, reading)


def _check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise InputError("tables.too_large", limit=MAX_BYTES // MEGABYTE)


def _assemble(
    layout: Layout, blocks: Iterator[Block], options: Reading, reading: Reading, sheets: tuple[str, ...]
) -> Table:
    body, skipped = gather(blocks, layout)
    if layout.above:
        skipped.insert(0, Lines("tables.skipped.above", np.array(layout.above)))
    used = [place for place, cells in enumerate(body.columns) if layout.header[place] or lengths(cells).any()]
    names = distinct_names([layout.header[place] for place in used])
    cells = tuple(body.columns[place] for place in used)
    decimal = reading.decimal or ("." if sheets else _usual_decimal(names, cells, reading.separator))
    reading = replace(reading, header=layout.header_line, decimal=decimal)
    return Table(tuple(names), cells, body.lines, options, reading, tuple(skipped), sheets)


def _usual_decimal(names: Sequence[str], columns: Sequence[Cells], separator: str | None) -> str | None:
    """The mark that the table's first rows show, if they agree; failing that, the one that goes without saying."""
    shown = set()
    unclear = ""
    for cells in columns:
        texts = [text for text in cells[:SAMPLE_ROWS].to_pylist() if "." in text or "," in text]
        marks = [possible_marks(text) for text in texts]
        if lead := marks.count(".") - marks.count(","):
            shown.add("." if lead > 0 else ",")
        elif ".," in marks:
            unclear += texts[marks.index(".,")]
    if shown:
        return shown.pop() if len(shown) == 1 else None
    if separator == "comma" or _POINT_COUNTRIES.search(unclear + "".join(names)):
        return "."
    return None if "," in unclear or (separator == "semicolon" and unclear) else "."
