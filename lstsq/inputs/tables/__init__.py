"""Tables as people save them: bytes or pasted text to named columns of numbers, dates or text."""

from lstsq.inputs.tables.columns import Column, DateColumn, NumberColumn, TextColumn
from lstsq.inputs.tables.doubts import Doubt, brief
from lstsq.inputs.tables.reader import read_data, table_from_cells
from lstsq.inputs.tables.reading import Reading
from lstsq.inputs.tables.sources import as_table, read_table
from lstsq.inputs.tables.table import Lines, Table

__all__ = [
    "Column",
    "DateColumn",
    "Doubt",
    "Lines",
    "NumberColumn",
    "Reading",
    "Table",
    "TextColumn",
    "as_table",
    "brief",
    "read_data",
    "read_table",
    "table_from_cells",
]
