"""The rows below the header, gathered into columns and cleared of lines that are not data."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np

from lstsq.core.dense import Array
from lstsq.core.errors import InputError
from lstsq.inputs.tables.asides import LAST_ROWS, is_remark, row_aside
from lstsq.inputs.tables.cells import Cells, Integers
from lstsq.inputs.tables.layout import Layout
from lstsq.inputs.tables.limits import MAX_CELLS, MAX_ROWS, check_shape
from lstsq.inputs.tables.reading import Reading
from lstsq.inputs.tables.rows import SAMPLE_LINES, Row

BATCH_CELLS = 100_000


class Block(NamedTuple):
    """Each column is texts, or floats in several pieces."""

    columns: Sequence[Cells | list[Array]]
    lines: Integers


@dataclass
class Body:
    """Takes the rows in turn. `pad` fills short ones, as a delimiter shows that the last cells are the missing ones."""

    layout: Layout
    options: Reading
    pad: bool = True
    texts: dict[int, dict[int, Cells]] = field(default_factory=lambda: defaultdict(dict))  # by column and top row
    numbers: dict[int, Array] = field(default_factory=dict)
    lines: list[Integers] = field(default_factory=list)
    rows: int = 0
    skipped: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    remarks: list[Row] = field(default_factory=list)

    def add(self, block: Block) -> None:
        top, self.rows = self.rows, self.rows + len(block.lines)
        check_shape(self.rows, self.layout.width, spare=LAST_ROWS)
        self.lines.append(block.lines)
        for place, column in enumerate(block.columns):
            if isinstance(column, Cells):
                self.texts[place][top] = column
                continue
            if place not in self.numbers:  # room for the most rows, which takes no memory until it is written
                self.numbers[place] = np.empty(min(MAX_ROWS + LAST_ROWS, MAX_CELLS // self.layout.width))
            np.concatenate(column, out=self.numbers[place][top : self.rows])

    def add_rows(self, rows: Iterable[Row]) -> None:
        """In batches, so that a large table never exists as Python strings."""
        data = self._data(rows)
        while batch := list(islice(data, BATCH_CELLS // self.layout.width)):
            lines, cells = zip(*batch, strict=True)
            self.add(Block([Cells.of(column) for column in zip(*cells, strict=True)], np.array(lines)))

    def columns(self) -> tuple[list[Cells], Integers]:
        """The cells, and each row's line."""
        if not self.rows:
            raise InputError("tables.no_rows")
        numbers = {place: own[: self.rows] for place, own in self.numbers.items()}
        cells = [Cells.joined(self.texts.pop(place), numbers.get(place)) for place in range(self.layout.width)]
        return cells, np.concatenate(self.lines)

    def _data(self, rows: Iterable[Row]) -> Iterator[tuple[int, list[str]]]:
        layout, width = self.layout, self.layout.width
        for row in rows:
            cells = row.cells if len(row.cells) == width else self._fitted(row)
            reason = "remark" if cells is None else row_aside(cells, layout)
            if cells is not None and (not reason or (reason == "total" and self.options.totals is False)):
                yield row.line, cells
            elif reason:
                self.skipped[reason].append(row.line)
                if len(self.remarks) < SAMPLE_LINES:
                    self.remarks.append(row)

    def _fitted(self, row: Row) -> list[str] | None:
        """A row of another width, with cells to spare or lacking. None for a remark."""
        width = self.layout.width
        surplus = any(row.cells[width:])
        if self.pad and not surplus:
            return row.padded(width)
        if is_remark(row, self.layout):
            return None
        key = "tables.more_cells" if surplus else "tables.fewer_cells"
        raise InputError(key, line=row.line, cells=len(row.cells), width=width, option="separator")
