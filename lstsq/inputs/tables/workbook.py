"""Excel workbooks (xlsx)."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, time
from itertools import chain, islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from lstsq.core.errors import InputError
from lstsq.inputs.tables.body import Block, blocks_of
from lstsq.inputs.tables.layout import Layout, find_layout, take_head
from lstsq.inputs.tables.numbers import possible_marks
from lstsq.inputs.tables.reading import Reading
from lstsq.inputs.tables.rows import SAMPLE_ROWS, Row, is_value
from lstsq.inputs.tables.text import Progress
from lstsq.inputs.tables.workbook_size import check_workbook_size


def read_workbook(
    data: bytes, reading: Reading, progress: Progress
) -> tuple[Layout, Iterator[Block], Reading, tuple[str, ...]]:
    """The layout and rows of the chosen sheet, or else of the first with numbers in it, and all sheets' names."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise InputError("tables.not_a_table")
            check_workbook_size(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = tuple(book.sheet_names)
        if reading.sheet not in (None, *names):
            raise InputError("tables.no_such_sheet", name=reading.sheet, sheets=", ".join(names), option="sheet")
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        candidates = [reading.sheet] if reading.sheet else shown or names
        opened = (_open(book, name, reading, progress) for name in candidates)
        first = next(opened)
        found, head, rows = next((sheet for sheet in chain([first], opened) if _has_numbers(sheet[1])), first)
    except InputError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError, StopIteration):
        raise InputError("tables.bad_workbook") from None
    layout = find_layout(head, reading.header)
    body = (row for row in chain(head, rows) if row.line >= layout.first_line)
    return layout, blocks_of(body, layout), found, names


def _open(
    book: CalamineWorkbook, name: str, reading: Reading, progress: Progress
) -> tuple[Reading, list[Row], Iterator[Row]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    mark = reading.decimal or _typed_mark(sheet)
    rows = _rows(sheet, mark, progress)
    return replace(reading, sheet=name, decimal=mark), take_head(rows, reading.header), rows


def _typed_mark(sheet: CalamineSheet) -> str:
    """The decimal mark of the numbers that are stored as text. True numbers are written with it, so that both agree."""
    rows = islice(sheet.iter_rows(), SAMPLE_ROWS) if sheet.end else ()
    marks = [possible_marks(value.strip()) for values in rows for value in values if isinstance(value, str)]
    return "," if marks.count(",") > marks.count(".") else "."


def _has_numbers(head: list[Row]) -> bool:
    return sum(row.filled > 1 and any(map(is_value, row.cells)) for row in head) >= 2


def _rows(sheet: CalamineSheet, mark: str, progress: Progress) -> Iterator[Row]:
    if sheet.end is None:
        return
    for line, values in enumerate(sheet.iter_rows(), 1):
        if line % 10_000 == 0:
            progress(line / (sheet.end[0] + 1))
        cells = [_text(value, mark) for value in values]
        if any(cells):
            yield Row(line, cells)


def _text(value: object, mark: str) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace(".", mark)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date | time):
        return value.isoformat()
    return str(value).replace("\0", "").strip()
