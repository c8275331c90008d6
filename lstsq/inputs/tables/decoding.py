"""Bytes to UTF-8, and that to numbered runs of lines."""

import io
from collections.abc import Iterable, Iterator
from mmap import mmap
from typing import NamedTuple

import chardet
import numpy as np

from lstsq.core.errors import InputError
from lstsq.inputs.tables.limits import MAX_LINES, PIECE_BYTES
from lstsq.inputs.tables.reading import CHOICES

Data = bytes | mmap

_BYTE_ORDER_MARK = "\ufeff".encode()


class Piece(NamedTuple):
    """Whole lines that end in a line feed, numbered from `first` up to but not including `after`."""

    text: bytes
    first: int
    after: int
    share: float  # of the file that lies before it


def decode(data: Data, encoding: str | None) -> tuple[Data, str]:
    """The text in UTF-8, and the encoding it was in."""
    if encoding is None and np.frombuffer(data, np.int8).min(initial=1) > 0:
        return data, "utf-8"  # plain ASCII, which need not be copied
    data = bytes(data)
    if encoding is None:
        found = chardet.detect(data, include_encodings=("utf-8-sig", *CHOICES["encoding"]), max_bytes=len(data))
        if found["encoding"] is None:
            raise InputError("tables.not_a_table")
        encoding = found["encoding"].lower().removesuffix("-sig").replace("windows-", "cp")
    try:
        return data.decode(encoding).encode(), encoding
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError("tables.wrong_encoding", encoding=encoding, line=line, option="encoding") from None


def pieces(data: Data, from_line: int = 1) -> Iterator[Piece]:
    start, line = 0, 1
    while start < len(data):
        end = stop = start + PIECE_BYTES
        if stop < len(data):
            end = data.rfind(b"\n", start, stop) + 1 or data.rfind(b"\r", start, stop - 1) + 1
        if not end:
            raise InputError("tables.long_line", line=line)
        text = _cleaned(data[start:end])
        after = line + int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n")))
        if after > MAX_LINES:
            raise InputError("tables.too_many_lines", limit=f"{MAX_LINES:,}")
        if after > from_line:
            skipped = max(from_line - line, 0)
            yield Piece(text.split(b"\n", skipped)[-1], line + skipped, after, start / len(data))
        start, line = end, after


def _cleaned(text: bytes) -> bytes:
    text = text.removeprefix(_BYTE_ORDER_MARK).removesuffix(b"\x1a")
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\0" in text:
        text = text.replace(b"\0", b"")
    return text if text.endswith(b"\n") else text + b"\n"


def lines_of(runs: Iterable[Piece]) -> Iterator[str]:
    return (line.decode() for piece in runs for line in io.BytesIO(piece.text))
