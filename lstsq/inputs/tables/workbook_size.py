"""Refusing a workbook that would fill the memory, before it is opened.

A small file can do that in three ways: by unpacking to a huge one, by a stray cell in a far corner (a sheet is held as
a full rectangle), and by one long shared text that many cells refer to.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any
from zipfile import ZipFile, ZipInfo

from lstsq.core.errors import InputError
from lstsq.inputs.tables.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, MEGABYTE

# The address of a cell with content. One that only carries a style closes its own tag.
_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)([0-9]+)["'](?!(?: \w+="\w*"){0,9} ?/>)""")
_UNADDRESSED = re.compile(rb"<(?:\w{1,20}:)?c(?! r=)[\s/>]")
_ROW_OR_CELL = re.compile(rb"""<(?:\w{1,20}:)?(row|c)(?=[\s/>])(?:[^<>]*?\sr\s*=\s*["']([A-Za-z]*)([0-9]+))?""")
_SHARED_TEXT = re.compile(rb"<(?:\w{1,20}:)?si[\s/>]")
_REFERENCE = re.compile(rb"""t\s*=\s*["']s["'][^<>]{0,200}>\s*<(?:\w{1,20}:)?v>\s*([0-9]{1,9})""")
_VAST_COUNT = re.compile(rb"""uniqueCount\s*=\s*["']0*[1-9][0-9]{7}""")


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise _too_large()


def check_rectangle(rows: int, columns: int) -> None:
    if rows * columns > MAX_SHEET_CELLS:
        raise InputError("tables.sheet_too_large", limit=f"{MAX_SHEET_CELLS:,}")


def unpacked_parts(archive: ZipFile) -> dict[str, bytes]:
    check_unpacked(sum(part.file_size for part in archive.infolist()))
    parts = {part.filename: _unpacked(archive, part) for part in archive.infolist()}
    if len(parts) < len(archive.infolist()):  # calamine might open the one of two namesakes that was not checked
        raise InputError("tables.bad_workbook")
    return parts


def check_workbook_size(parts: Collection[bytes]) -> None:
    """For the parts of an xlsx file."""
    texts = [size for xml in parts if b"sst" in xml[:1000] for size in _text_sizes(xml)]
    for xml in parts:
        if b"sheetData" in xml:
            _check_places(xml)
            check_unpacked(_expanded_size(xml, texts))


def _too_large() -> InputError:
    return InputError("tables.unpacks_too_large", limit=MAX_UNPACKED_BYTES // MEGABYTE)


def _unpacked(archive: ZipFile, part: ZipInfo) -> bytes:
    part.file_size += 1  # one byte more than is declared, so that an understated size shows
    with archive.open(part) as stream:
        xml = stream.read(part.file_size)
    if len(xml) == part.file_size:
        raise InputError("tables.bad_workbook")
    return xml


def _matches(pattern: re.Pattern[bytes], xml: bytes) -> Iterator[list[Any]]:
    """All matches, a megabyte at a time. Each stretch ends with an element, so that no match is cut."""
    start = 0
    while start < len(xml):
        end = xml.find(b"</", start + MEGABYTE) + 1 or len(xml)
        if found := pattern.findall(xml, start, end):
            yield found
        start = end


def _text_sizes(xml: bytes) -> list[int]:
    starts = [found.start() for found, _ in zip(_SHARED_TEXT.finditer(xml), range(MAX_SHEET_CELLS + 1), strict=False)]
    if len(starts) > MAX_SHEET_CELLS or _VAST_COUNT.search(xml):
        raise _too_large()
    return [end - start for start, end in zip(starts, [*starts[1:], len(xml)], strict=False)]


def _expanded_size(xml: bytes, sizes: list[int]) -> int:
    uses: Counter[bytes] = Counter()
    for found in _matches(_REFERENCE, xml):
        uses.update(found)
    return sum(count * sizes[int(index)] for index, count in uses.items() if int(index) < len(sizes))


def _check_places(xml: bytes) -> None:
    rows = columns = 0
    for row, column in _counted_places(xml) if _UNADDRESSED.search(xml) else _addressed_corners(xml):
        rows, columns = max(rows, row), max(columns, column)
        check_rectangle(rows, columns)


def _addressed_corners(xml: bytes) -> Iterator[tuple[int, int]]:
    for found in _matches(_ADDRESS, xml):
        letters, numbers = map(set, zip(*found, strict=True))
        yield max(map(int, numbers)), max(map(_column_number, letters))


def _counted_places(xml: bytes) -> Iterator[tuple[int, int]]:
    """A row or cell without an address follows the one before it."""
    row = column = 0
    for found in _matches(_ROW_OR_CELL, xml):
        for tag, letters, number in found:
            if tag == b"row":
                row, column = int(number or row + 1), 0
            else:
                column = _column_number(letters) or column + 1
                yield int(number or row), column


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters.upper()[:8][::-1]))
