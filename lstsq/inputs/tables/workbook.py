"""Workbooks: xlsx, xls and ods."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from lstsq.core.errors import InputError
from lstsq.inputs.tables.body import Body
from lstsq.inputs.tables.cells import number_text
from lstsq.inputs.tables.decoding import Data
from lstsq.inputs.tables.layout import find_layout, take_head
from lstsq.inputs.tables.numerals import marks_of
from lstsq.inputs.tables.objects import text_of
from lstsq.inputs.tables.opendocument import Merge, survey_opendocument
from lstsq.inputs.tables.reading import Reading
from lstsq.inputs.tables.rows import SAMPLE_ROWS, Row, is_value
from lstsq.inputs.tables.text import Progress
from lstsq.inputs.tables.workbook_size import check_rectangle, check_workbook_size, unpacked_parts

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ExpatError, EOFError, RuntimeError, ValueError, OSError)

# For each sheet, its merged cells; or None where calamine is to find them.
Merges = dict[str, list[Merge]] | None


def is_workbook(data: Data) -> bool:
    return data[:4] in (_ZIP, _OLD_EXCEL)


def read_workbook(data: bytes, options: Reading, progress: Progress) -> tuple[Body, Reading, tuple[str, ...]]:
    """The rows of the chosen sheet, or else of the first with numbers in it, and all sheets' names."""
    try:
        merges = _survey(data) if data.startswith(_ZIP) else None
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = tuple(book.sheet_names)
        if options.sheet not in (None, *names):
            raise InputError("tables.no_such_sheet", name=options.sheet, sheets=", ".join(names), option="sheet")
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        candidates = [options.sheet] if options.sheet else shown or names
        opened = (_open(book, name, merges, options, progress) for name in candidates)
        first = next(opened)
        reading, head, rows = next((sheet for sheet in chain([first], opened) if _has_numbers(sheet[1])), first)
    except InputError:
        raise
    except PasswordError:
        raise InputError("tables.locked_workbook") from None
    except (*_DAMAGE, StopIteration):
        raise InputError("tables.bad_workbook") from None
    body = Body(find_layout(head, options.header), options)
    body.add_rows(row for row in chain(head, rows) if row.line >= body.layout.first_line)
    return body, reading, names


def _survey(data: bytes) -> Merges:
    """Refuse what is no workbook, or too large a one, before it is opened."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        if "xl/workbook.xml" in names:
            parts = unpacked_parts(archive).values()
            check_workbook_size(parts)
            return None if any(b"mergeCell" in xml for xml in parts) else {}  # looking for them reads a sheet twice
        parts_by_name = unpacked_parts(archive) if "content.xml" in names else {}
    if b"opendocument.spreadsheet" not in parts_by_name.get("mimetype", b""):
        raise InputError("tables.not_a_table")
    if b"encryption-data" in parts_by_name.get("META-INF/manifest.xml", b""):
        raise InputError("tables.locked_workbook")
    return survey_opendocument(parts_by_name["content.xml"])


def _open(
    book: CalamineWorkbook, name: str, merges: Merges, options: Reading, progress: Progress
) -> tuple[Reading, list[Row], Iterator[Row]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=merges is None)
    check_rectangle(sheet.height, sheet.width)
    mark = options.decimal or _typed_mark(sheet)
    rows = _rows(sheet, sheet.merged_cell_ranges if merges is None else merges.get(name, []), mark, progress)
    return replace(options, sheet=name, decimal=mark), take_head(rows, options.header), rows


def _typed_mark(sheet: CalamineSheet) -> str:
    """The decimal mark of the numbers that are stored as text. True numbers are written with it, so that both agree."""
    rows = islice(sheet.iter_rows(), SAMPLE_ROWS) if sheet.end else ()
    marks = [marks_of(value.strip()) for values in rows for value in values if isinstance(value, str)]
    return "," if marks.count(",") > marks.count(".") else "."


def _has_numbers(head: list[Row]) -> bool:
    return sum(row.filled > 1 and any(map(is_value, row.cells)) for row in head) >= 2


def _rows(sheet: CalamineSheet, merges: Sequence[Merge], mark: str, progress: Progress) -> Iterator[Row]:
    """A cell that is merged over several rows stands in each of them that has anything else."""
    if sheet.start is None or sheet.end is None:
        return
    starting = defaultdict(list)
    for (top, left), (bottom, _) in merges:
        if bottom > top and sheet.start[1] <= left <= sheet.end[1]:
            starting[top + 1].append((left - sheet.start[1], bottom + 1))
    reaching: dict[int, tuple[int, str]] = {}
    for line, values in enumerate(sheet.iter_rows(), 1):
        if line % 10_000 == 0:
            progress(line / (sheet.end[0] + 1))
        cells = [_text(value, mark) for value in values]
        if any(cells):
            for column, (last_line, text) in reaching.items():
                cells[column] = cells[column] or text * (line <= last_line)
            reaching |= {column: (last_line, cells[column]) for column, last_line in starting.get(line, ())}
            yield Row(line, cells)


def _text(value: object, mark: str) -> str:
    """As a spreadsheet shows it."""
    if isinstance(value, float):
        return number_text(value).replace(".", mark)
    return str(value).upper() if isinstance(value, bool) else text_of(value)
