"""A first column whose cells were merged over replicates. Saved as text, only the top cell of each keeps its value."""

from dataclasses import replace

import numpy as np

from lstsq.inputs.tables.cells import Cells, Mask
from lstsq.inputs.tables.columns import RawColumn
from lstsq.inputs.tables.doubts import Answer, Doubt

_LEAST_SHARE = 1 / 3  # fewer empty cells are just missing


def could_be_merged(empty: Mask) -> bool:
    """Whether most values are followed by empty cells, of which there are many."""
    followed = np.count_nonzero(empty[1:] & ~empty[:-1])
    return bool(not empty[0] and empty.mean() >= _LEAST_SHARE and followed >= max(2, 0.6 * np.count_nonzero(~empty)))


def merging_doubt(column: RawColumn) -> Doubt | None:
    cells = column.cells
    if not column.asks or column.options.fill is not None or not cells.holds(""):
        return None
    empty = _empty(cells)
    answers = Answer("fill", "fill", True), Answer("no_fill", "fill", False)
    return column.doubt("unclear_merge", empty, *answers) if could_be_merged(empty) else None


def filled_down(cells: Cells) -> Cells:
    cells = cells.as_texts()
    above = np.maximum.accumulate(np.where(_empty(cells), 0, np.arange(len(cells))))
    return replace(cells, codes=cells.codes[above])


def _empty(cells: Cells) -> Mask:
    empty = cells.by_row(cells.empty_places)
    if cells.numbers is not None:
        empty |= np.isnan(cells.numbers) & cells.by_row(np.zeros(cells.size, bool), True)
    return empty
