"""Data as textbooks print it: a list of points, or a table on its side. Each is turned into names and rows."""

import re

from lstsq.inputs.tables.decoding import Data
from lstsq.inputs.tables.missing import MISSING_VALUE
from lstsq.inputs.tables.rows import is_value, is_word
from lstsq.inputs.tables.table import Table

Sheet = tuple[list[str], list[list[str]]]

MAX_POINTS_BYTES = 100_000
MAX_SIDEWAYS_ROWS = 3

_POINT = re.compile(r"[(\[]([^()\[\]\n,;]*[,;][^()\[\]\n]*)[)\]]")


def listed_points(data: Data) -> Sheet | None:
    """Such as `(0, 6), (1, 0) and (2, 0)`, or `[[0, 6], [1, 0]]`."""
    if len(data) > MAX_POINTS_BYTES or not re.match(rb"[\s{]*[(\[]", data):
        return None
    text = bytes(data).decode()
    points = _POINT.findall(text)
    if len(points) < 2 or "\t" in text or re.sub(r"[\s,;.\[\]{}]|and", "", _POINT.sub("", text)):
        return None
    # A semicolon, or a comma with a space, leaves the bare comma free to be a decimal mark.
    rows = [point.split(next(sign for sign in (";", ", ", ",") if sign in point)) for point in points]
    if not any(is_value(cell.strip()) for cell in rows[0]):
        return None
    return {2: ["x", "y"], 3: ["x", "y", "z"]}.get(len(rows[0]), [""] * len(rows[0])), rows


def turned_upright(table: Table) -> Sheet | None:
    """A table of two or three lines, each a name followed by more values than there are lines."""
    if table.rows > (1 if table.reading.header else MAX_SIDEWAYS_ROWS):
        return None
    lines = [table.columns] * bool(table.reading.header) + table.preview()
    names, *rows = map(list, zip(*lines, strict=True))
    valued = all(is_value(cell) or cell in MISSING_VALUE for row in rows for cell in row)
    return (names, rows) if valued and 1 < len(lines) < len(rows) and all(map(is_word, names)) else None
