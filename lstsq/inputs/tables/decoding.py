"""Bytes to UTF-8, and that to numbered lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from mmap import mmap

import chardet
import numpy as np

from lstsq.core.errors import InputError
from lstsq.inputs.tables.limits import MAX_LINE_BYTES, MAX_LINES

Data = bytes | mmap

# A header of a few letters is too little to choose among more: Korean would pass for Chinese.
DETECTED = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp949", "cp1252")
PIECE_BYTES = 16 * 1024

_BYTE_ORDER_MARK = "\ufeff".encode()


def decode(data: Data, encoding: str | None) -> tuple[Data, str]:
    """The text in UTF-8, and the encoding it was in."""
    if encoding is None and np.frombuffer(data, np.int8).min(initial=1) > 0:
        return data, "utf-8"  # plain ASCII, which need not be copied
    data = bytes(data)
    if encoding is None:
        found = chardet.detect(data, include_encodings=("utf-8-sig", *DETECTED), max_bytes=len(data))
        if found["encoding"] is None:
            raise InputError("tables.not_a_table")
        encoding = found["encoding"].lower().removesuffix("-sig").replace("windows-", "cp")
    try:
        return data.decode(encoding).encode(errors="replace"), encoding
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError("tables.wrong_encoding", encoding=encoding, line=line, option="encoding") from None


@dataclass
class Cursor:
    """A place in a text, at the start of the line with this number."""

    data: Data
    place: int = 0
    line: int = 1

    @property
    def left(self) -> int:
        return len(self.data) - self.place

    def end_within(self, size: int) -> int:
        """Where the last whole line ends that fits in this many bytes, or else the first line."""
        for stop in (self.place + size, self.place + MAX_LINE_BYTES + 2):
            if stop >= len(self.data):
                return len(self.data)
            if end := self.data.rfind(b"\n", self.place, stop) + 1 or self.data.rfind(b"\r", self.place, stop - 1) + 1:
                return end
        raise InputError("tables.long_line", line=self.line)

    def advance(self, end: int, lines: int) -> None:
        self.place, self.line = end, self.line + lines
        if self.line > MAX_LINES:
            raise InputError("tables.too_many_lines", limit=f"{MAX_LINES:,}")

    def piece(self) -> list[str]:
        """The next lines, each ended by a line feed."""
        end = self.end_within(PIECE_BYTES)
        text = self.data[self.place : end].removeprefix(_BYTE_ORDER_MARK).removesuffix(b"\x1a").replace(b"\0", b"")
        lines = [line.decode() + "\n" for line in text.splitlines()]
        self.advance(end, len(lines))
        return lines

    def lines(self) -> Iterator[str]:
        while self.left:
            yield from self.piece()
