"""Whatever a Python caller holds, as a Table: a path, an open file, a data frame or a dictionary of columns."""

import codecs
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import fields
from mmap import ACCESS_READ, mmap
from typing import IO, Any

import numpy as np

from lstsq.core.errors import InputError
from lstsq.inputs.tables.cells import Cells
from lstsq.inputs.tables.limits import MAX_BYTES, MAX_EXACT_ROWS, MEGABYTE, check_shape
from lstsq.inputs.tables.objects import text_of
from lstsq.inputs.tables.reader import read_data
from lstsq.inputs.tables.reading import DELIMITERS, NO_HEADER, Code, Reading
from lstsq.inputs.tables.table import Table, distinct_names

_SEPARATORS = {sign: name for name, sign in DELIMITERS.items()} | {" ": "space"}
# Windows saves its own, wider encodings under these names.
_ENCODINGS = {"utf-8-sig": "utf-8", "ascii": "utf-8", "euc_kr": "cp949", "iso8859-1": "cp1252"}


def read_table(path: str | os.PathLike[str] | IO[bytes] | IO[str], **options: Any) -> Table:
    """Read a CSV, TSV, aligned text, xlsx, xls or ods file, given by its path or already open.

    The options are `separator`, `decimal`, `header`, `sheet`, `date_order`, `century`, `clock`, `encoding`, `kinds`,
    `missing`, `totals` and `fill`; each is worked out from the file unless given. Raises InputError if the file is no
    table, is too large, or leaves its layout in doubt. A fault within one column is raised by the fit that uses it.

    >>> from io import StringIO
    >>> read_table(StringIO("t;b\\n0,5;6\\n1,5;0")).columns
    ('t', 'b')
    """
    reading = _reading(options)
    if not isinstance(path, str | os.PathLike):
        if not hasattr(path, "read"):
            raise InputError("tables.not_a_file", kind=type(path).__name__)
        return read_data(path.read(MAX_BYTES + 1), reading)
    try:
        with open(os.path.expanduser(path), "rb") as file:
            is_large = os.fstat(file.fileno()).st_size > MEGABYTE
            data = mmap(file.fileno(), 0, access=ACCESS_READ) if is_large else file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError("tables.cannot_open", path=os.fspath(path)[:200], cause=error.strerror) from None
    return read_data(data, reading)


def _reading(options: dict[str, Any]) -> Reading:
    """The options, which may be spelled as they are elsewhere in Python."""
    known = [field.name for field in fields(Reading)]
    if unknown := [name for name in options if name not in known]:
        raise TypeError(f"read_table() has no option {unknown[0]!r}; the options are {', '.join(known)}")
    if isinstance(options.get("kinds"), Mapping):
        options["kinds"] = tuple(options["kinds"].items())
    if isinstance(separator := options.get("separator"), str):
        options["separator"] = _SEPARATORS.get(separator, separator)
    if options.get("missing") is not None:
        options["missing"] = missing_codes(options["missing"])
    if options.get("header") is False:
        options["header"] = NO_HEADER
    with suppress(LookupError, TypeError, ValueError):  # no encoding is given, or one that Reading will refuse
        name = codecs.lookup(options["encoding"]).name
        options["encoding"] = _ENCODINGS.get(name, name)
    return Reading(**options)


def missing_codes(given: Any) -> tuple[Code, ...]:
    """From one number or text, several, or a mapping from names of columns to either."""
    if isinstance(given, Mapping):
        return tuple((str(name), str(code)) for name, codes in given.items() for code in missing_codes(codes))
    codes = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return tuple(code if isinstance(code, tuple) and len(code) == 2 else text_of(code) for code in codes)


def as_table(source: Any) -> Table:
    """A Table as it is, a file by its path, or columns in memory, whose first row is line 1."""
    if isinstance(source, Table):
        return source
    if isinstance(source, str | os.PathLike):
        return read_table(source)
    if not hasattr(source, "items"):
        raise InputError("tables.not_columns", kind=type(source).__name__)
    given = list(source.items())
    names = distinct_names([str(name) for name, _ in given])
    cells = [_cells(name, values) for name, (_, values) in zip(names, given, strict=True)]
    if not cells or not len(cells[0]):
        raise InputError("tables.no_rows")
    rows = len(cells[0])
    for name, column in zip(names, cells, strict=True):
        if len(column) != rows:
            raise InputError("tables.uneven_columns", column=name, found=len(column), expected=rows)
    check_shape(rows, len(cells))
    # A column that has a type of its own keeps it, whatever its values look like.
    types = [getattr(values, "dtype", None) for _, values in given]
    kinds: Any = tuple(
        (name, "text" if str(dtype) == "category" else "number")
        for name, dtype in zip(names, types, strict=True)
        if str(dtype) == "category" or getattr(dtype, "kind", "O") in "iuf"
    )
    reading = Reading(decimal=".", kinds=kinds)
    return Table(tuple(names), tuple(cells), np.arange(1, rows + 1), Reading(kinds=kinds), reading)


def _cells(name: str, values: Any) -> Cells:
    if isinstance(values, np.ma.MaskedArray):
        values = values.tolist()  # which has None where a value is masked
    array = np.asarray(values) if hasattr(values, "dtype") else np.asarray(values, object)
    if array.ndim != 1:
        raise InputError("tables.not_a_column", column=name)
    if array.dtype.kind in "iuf" and str(getattr(values, "dtype", "")) != "category":
        numbers = array.astype(np.float64)
        # Short floats print with fewer digits than their value has, and large integers with more.
        loses = array.dtype.itemsize < 8 if array.dtype.kind == "f" else np.abs(numbers).max(initial=0) >= 2**53
        if not (loses and len(array) <= MAX_EXACT_ROWS) and not np.isinf(numbers).any():
            return Cells.of_numbers(numbers)
    return Cells.of(list(map(text_of, array)))
