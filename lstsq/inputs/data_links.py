"""A small table in a link: `data=t,y;0,6;1,0;2,0`. The first row holds the names, and the decimal mark is a point.

Links are stored data, so they hold cells rather than a file: no separator, header or encoding is ever guessed.
"""

from collections.abc import Sequence
from urllib.parse import quote

from lstsq.core.errors import InputError
from lstsq.inputs import links
from lstsq.inputs.table_edits import with_point
from lstsq.inputs.tables import Doubt, NumberColumn, Table

MAX_CHARACTERS = 30_000  # as written in the address
MAX_COLUMNS = 100

_ONLY_ASKED_OF_FILES = [f"tables.unclear_{what}" for what in ("decimal", "code", "merge", "century", "clock")]


def read_cells(text: str) -> list[list[str]]:
    """The names, then the rows. Rows of unequal length are left for the table to report."""
    cells = links.read_rows(text)
    if len(cells) > 2 and len(cells[0]) > 1 and cells[-1] == [""]:
        cells.pop()  # a closing semicolon
    _check(text, cells)
    return cells


def write_cells(cells: Sequence[Sequence[str]]) -> str:
    text = links.write_rows(cells)
    _check(text, cells)
    return text


def _check(text: str, cells: Sequence[Sequence[str]]) -> None:
    if len(quote(text[: MAX_CHARACTERS + 1], safe=",;")) > MAX_CHARACTERS or max(map(len, cells)) > MAX_COLUMNS:
        raise InputError("fit.too_long_for_link", characters=f"{MAX_CHARACTERS:,}", columns=MAX_COLUMNS)


def open_doubt(table: Table) -> Doubt | None:
    """The first that the cells of a link would settle without asking."""
    faults = (column.fault for column in table.read(table.columns) if column.fault)
    return next((fault for fault in faults if fault.key in _ONLY_ASKED_OF_FILES), None)


def cells_of(table: Table) -> list[list[str]]:
    """A table's names and rows, with decimal commas turned into points."""
    commas = [isinstance(column, NumberColumn) and column.decimal == "," for column in table.read(table.columns)]
    rows = (zip(row, commas, strict=True) for row in table.preview(table.rows))
    return [list(table.columns), *([with_point(text) if comma else text for text, comma in row] for row in rows)]


def read_names(text: str) -> list[str]:
    """A list such as `wt,hp`, escaped like cells."""
    return [name for row in links.read_rows(text) for name in row if name]


def write_names(names: Sequence[str]) -> str:
    """An empty list is a lone comma, because hosts drop a parameter that has no value."""
    return links.write_rows([names]) or ","
