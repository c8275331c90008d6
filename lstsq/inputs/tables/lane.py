"""A fast lane through Arrow, where that is installed, for the long stretches of a file that are plain rows of data.

It decides nothing. It gives the cells that the careful reader would, with plain numbers as floats, or it declines.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from lstsq.core.dense import Array
from lstsq.inputs.tables.asides import ASIDE_STARTS, aside
from lstsq.inputs.tables.body import Block
from lstsq.inputs.tables.cells import Cells, Mask
from lstsq.inputs.tables.dates import could_be_compact
from lstsq.inputs.tables.decoding import Cursor
from lstsq.inputs.tables.layout import Layout
from lstsq.inputs.tables.missing import MISSING_VALUE
from lstsq.inputs.tables.reading import DELIMITERS, Reading
from lstsq.inputs.tables.rows import usual_width

LEAST_BYTES, MOST_BYTES = 16 * 1024, 12 * 1024 * 1024
TAIL_BYTES = 2 * 1024  # totals and notes stand here, so it is left to the careful reader
_MOST_SPACED_BYTES = 2 * 1024 * 1024  # closing up their spaces takes several copies
_NULLS = [space + text for text in MISSING_VALUE for space in ("", " ")]
_QUICK_NULLS = [text for text in _NULLS if not text.startswith(("-", "."))]  # those slow Arrow down on every number


@dataclass
class Lane:
    """Tries a long stretch first, and closes in on a line that is not plain."""

    separator: str
    layout: Layout
    reading: Reading
    size: int = MOST_BYTES
    has_failed: bool = False

    def block(self, cursor: Cursor) -> Block | None:
        """The next rows, if they are plain. The cursor then moves past them."""
        while self.separator in (*DELIMITERS, "space") and cursor.left > LEAST_BYTES + TAIL_BYTES:
            most = _MOST_SPACED_BYTES if self.separator == "space" else MOST_BYTES
            size = min(self.size, most, cursor.left - TAIL_BYTES)
            end = cursor.end_within(size)
            found = self._read(memoryview(cursor.data)[cursor.place : end], cursor.line)
            if found and _has_all_lines(cursor, end, found[1]):
                self.size = 2 * size
                cursor.advance(end, found[1])
                return found[0]
            self.size = max(size // 4, LEAST_BYTES)
            if size <= LEAST_BYTES:
                break
        return None

    @cached_property
    def _samples(self) -> list[list[str]]:
        """Each column's first cells. One more is the empty one after a separator that ends every line."""
        rows = [row.cells for row in self.layout.sample]
        width = max(usual_width(rows), self.layout.width)
        return [[cells[place] for cells in rows if len(cells) == width] for place in range(width)]

    @cached_property
    def _is_plain(self) -> list[bool]:
        """For each column, whether floats say all that its cells do."""
        mark = self.reading.decimal
        plain = re.compile(rf"[-+]?(?:\d{{1,15}}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?", re.A)
        others = {name for name, kind in self.reading.kinds if kind != "number"}
        found = []
        for place, sample in enumerate(self._samples):
            texts = [text for text in sample if text not in MISSING_VALUE]
            is_free = place < self.layout.width and not (others and self.layout.header[place] in {"", *others})
            is_free &= not (self.reading.fill and place == 0)  # an empty cell is filled, and NA is not
            is_plain = bool(mark and texts) and all(map(plain.fullmatch, texts))
            found.append(is_free and is_plain and not all(map(could_be_compact, texts)))
        return found

    def _read(self, text: memoryview | bytes, line: int) -> tuple[Block, int] | None:
        """The rows, and the number of lines."""
        text = _closed_up(bytes(text)) if self.separator == "space" else text
        columns = self._parse(text) if len(text) else None
        if not columns:
            return None
        count, width = len(columns[0]), self.layout.width
        parts = [_floats(own) if self._is_plain[k] else self._texts(own, k) for k, own in enumerate(columns[:width])]
        if None in parts or any(_packed(own).strip(b"\0 ") for own in columns[width:]):
            return None
        block = Block([part for part in parts if part is not None], np.arange(line, line + count))
        block = self._without_empty_lines(block, columns, text)
        return None if self._has_asides(block) else (block, count)

    def _parse(self, text: memoryview | bytes) -> list[Any] | None:
        types = {str(place): pa.float64() if is_plain else pa.string() for place, is_plain in enumerate(self._is_plain)}
        block_size = min(max(len(text) // 4, LEAST_BYTES), 1024 * 1024)  # Arrow gives a block to each thread
        try:
            table = pyarrow.csv.read_csv(
                pa.BufferReader(pa.py_buffer(text)),
                pyarrow.csv.ReadOptions(column_names=list(types), block_size=block_size),
                pyarrow.csv.ParseOptions(delimiter=DELIMITERS.get(self.separator, "\t"), ignore_empty_lines=False),
                pyarrow.csv.ConvertOptions(
                    column_types=types,
                    null_values=_NULLS if self.has_failed else _QUICK_NULLS,
                    decimal_point=self.reading.decimal or ".",
                    check_utf8=False,
                ),
            )
        except pa.ArrowInvalid:
            self.has_failed = True
            return None
        return list(table.columns)

    def _texts(self, column: Any, place: int) -> Cells | None:
        sample, codes = self._samples[place], np.arange(len(column), dtype=np.int32)
        if 2 * len(set(sample)) <= len(sample):
            encoded = column.combine_chunks().dictionary_encode()
            column, codes = pa.chunked_array([encoded.dictionary]), _view(encoded.indices, np.int32).copy()
        cells = Cells(_packed(column), codes)
        text, starts = cells.packed, cells.starts
        if b"\n" in text or b"\r" in text or (b'"' in text and b' "' in text) or len(starts) != len(column) + 1:
            return None  # a cell of several lines, a quotation mark that Arrow takes otherwise, or a NUL
        ends = np.frombuffer(text, np.int8)[np.concatenate([starts[:-1], starts[1:] - 2])]
        is_trim = ((ends > ord(" ")) | (ends == 0)).all()  # a sign beyond ASCII is negative, and might be a space
        return cells if is_trim else Cells(_packed(pc.utf8_trim_whitespace(column)), codes)

    def _without_empty_lines(self, block: Block, columns: list[Any], text: memoryview | bytes) -> Block:
        """Arrow does not tell an empty line from a row of NA, so the lines themselves are looked at."""
        if not all(own.null_count for own, is_plain in zip(columns, self._is_plain, strict=True) if is_plain):
            return block
        suspects = np.flatnonzero(_all_empty(block.columns))
        if not len(suspects):
            return block
        lines, kept = bytes(text).splitlines(), np.ones(len(block.lines), bool)
        blanks = f' \t"{DELIMITERS.get(self.separator, "")}'.encode()
        kept[suspects] = [bool(lines[row].strip(blanks)) for row in suspects.tolist()]
        return Block([_kept(column, kept) for column in block.columns], block.lines[kept])

    def _has_asides(self, block: Block) -> bool:
        named = zip(self.layout.header, block.columns, strict=True)
        first_named = next(((name, own) for name, own in named if name and isinstance(own, Cells)), None)
        if first_named and first_named[1].holds(first_named[0]):
            return True
        cells, *others = block.columns
        if not isinstance(cells, Cells):
            return False
        marked = cells.starting_with(ASIDE_STARTS)
        lone = np.unique(cells.codes[_all_empty(others)]).tolist() if others else []
        suspects = [(place, False) for place in marked] + [(place, True) for place in lone]
        return any(aside(cells.text_at(place), is_lone, self.layout) for place, is_lone in suspects)


def _has_all_lines(cursor: Cursor, end: int, count: int) -> bool:
    """Arrow silently drops what follows a quotation mark that is never closed."""
    if cursor.data.find(b'"', cursor.place, end) < 0:
        return True
    signs = np.frombuffer(cursor.data, np.uint8, end - cursor.place, cursor.place)
    return bool(np.count_nonzero(signs == signs[-1]) == count)  # it ends as its lines do


def _closed_up(text: bytes) -> bytes:
    """With one tab for each run of spaces. Empty if something could hold two words together, or part two cells."""
    if not text.isascii() or b"****" in text or any(sign in text for sign in b'"([\v\f\x1c\x1d\x1e\x1f'):
        return b""
    lines = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text
    signs = np.frombuffer(b"\n" + lines.replace(b" ", b"\t"), np.uint8)
    gap, end = signs == ord("\t"), signs == ord("\n")
    gap[:-1] &= gap[1:] | end[1:]  # only the last of a run stays, and none before the end of a line
    signs = signs[~gap]
    return bytes(signs[1:][(signs[1:] != ord("\t")) | (signs[:-1] != ord("\n"))].data)


def _view(array: Any, dtype: type[np.generic]) -> np.ndarray:
    """By way of the buffer, since `to_numpy` imports pandas."""
    return np.frombuffer(array.buffers()[1], dtype, len(array), array.offset * np.dtype(dtype).itemsize)


def _packed(column: Any) -> bytes:
    ended = (
        pc.binary_replace_slice(own, start=2**30, stop=2**30, replacement="\0") for own in column.chunks if len(own)
    )
    return b"".join([own.buffers()[2][: np.frombuffer(own.buffers()[1], np.int32)[len(own)].item()] for own in ended])


def _floats(column: Any) -> list[Array] | None:
    parts = []
    for chunk in filter(len, column.chunks):
        values = _view(chunk, np.float64)
        if not np.isfinite(values).all():  # Arrow reads inf as a number
            return None
        if chunk.null_count:
            present = np.unpackbits(np.frombuffer(chunk.buffers()[0], np.uint8), bitorder="little")
            values = np.where(present[chunk.offset : chunk.offset + len(chunk)], values, np.nan)
        parts.append(values)
    return parts


def _all_empty(columns: Sequence[Cells | list[Array]]) -> Mask:
    found: Any = True
    for own in sorted(columns, key=lambda own: isinstance(own, Cells)):
        found &= own.by_row(own.empty_places) if isinstance(own, Cells) else np.isnan(np.concatenate(own))
        if not found.any():
            break
    return np.asarray(found)


def _kept(column: Cells | list[Array], rows: Mask) -> Cells | list[Array]:
    return Cells(column.packed, column.codes[rows]) if isinstance(column, Cells) else [np.concatenate(column)[rows]]
