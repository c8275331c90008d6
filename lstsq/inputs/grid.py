"""The text in the grid, the edits that change it, and the problem it spells."""

from collections.abc import Sequence
from dataclasses import dataclass

from lstsq.core.errors import InputError, Place
from lstsq.core.problem import Number, Problem
from lstsq.core.rounding import as_saved
from lstsq.inputs.cells import is_long_cell, read_cell
from lstsq.inputs.limits import MAX_COLUMNS, MAX_ROWS
from lstsq.inputs.paste import Pasted

Texts = Sequence[Sequence[str]]
Faults = dict[tuple[int, int], InputError]


@dataclass(frozen=True)
class Grid:
    """The augmented matrix [A | b] as typed. Indices count from 0, and b is the last column."""

    cells: tuple[tuple[str, ...], ...]

    @staticmethod
    def of(A: Texts, b: Sequence[str], fill: str = "") -> "Grid":
        """The smallest grid that holds all of A and b, with `fill` where they leave gaps."""
        rows, columns = max(len(A), len(b), 1), max(1, *map(len, A), 1)
        if rows > MAX_ROWS or columns > MAX_COLUMNS:
            raise InputError("grid.too_large", rows=rows, columns=columns, most_rows=MAX_ROWS, most_columns=MAX_COLUMNS)
        A, b = [*A, *[()] * (rows - len(A))], [*b, *[fill] * (rows - len(b))]
        return Grid(tuple((*row, *[fill] * (columns - len(row)), entry) for row, entry in zip(A, b, strict=True)))

    @property
    def rows(self) -> int:
        return len(self.cells)

    @property
    def columns(self) -> int:
        """The number of columns of A, which is also the index of b."""
        return len(self.cells[0]) - 1

    @property
    def A(self) -> list[list[str]]:
        return [list(row[:-1]) for row in self.cells]

    @property
    def b(self) -> list[str]:
        return [row[-1] for row in self.cells]

    def place(self, row: int, column: int) -> Place:
        return Place("b", row + 1) if column == self.columns else Place("A", row + 1, column + 1)

    def read(self) -> tuple[Problem | None, Faults]:
        """The problem, or the reason for every cell that is not a number."""
        faults: Faults = {}
        rows: list[list[Number]] = [[] for _ in self.cells]
        for i, row in enumerate(self.cells):
            for j, text in enumerate(row):
                try:
                    rows[i].append(read_cell(text))
                except InputError as error:
                    faults[i, j] = error.at(self.place(i, j))
        if faults:
            return None, faults
        problem = Problem(tuple(tuple(row[:-1]) for row in rows), tuple(row[-1] for row in rows))
        long = [(i, j) for i, row in enumerate(self.cells) for j, text in enumerate(row) if is_long_cell(text)]
        return as_saved(problem, long), faults

    def with_block(self, top: int, left: int, block: Texts) -> "Grid":
        """The block written over the cells from (top, left), growing A as needed; new cells are 0."""
        A, b = self.A, self.b
        for i, texts in enumerate(block, top):
            if left == self.columns:
                b[i : i + 1] = texts
            else:
                A += [["0"] * self.columns for _ in range(i + 1 - len(A))]
                A[i][left : left + len(texts)] = texts
        return Grid.of(A, b, fill="0")

    def with_column(self, column: int, texts: Sequence[str]) -> "Grid":
        return self.with_block(0, column, [[text] for text in texts])

    def with_new_row(self) -> "Grid":
        return Grid.of(self.A, [*self.b, "0"], fill="0")

    def with_new_column(self) -> "Grid":
        return Grid.of([[*row, "0"] for row in self.A], self.b)

    def without_row(self, row: int) -> "Grid":
        return Grid(self.cells[:row] + self.cells[row + 1 :]) if self.rows > 1 else self

    def without_column(self, column: int) -> "Grid":
        """Taking out b makes the last column of A the new b."""
        return Grid(tuple(row[:column] + row[column + 1 :] for row in self.cells)) if self.columns > 1 else self

    def with_paste(self, row: int, column: int, pasted: Pasted) -> "Grid":
        """A whole matrix replaces A (and b, if it brings one); a smaller block lands at the cell."""
        block = pasted.cells
        height, width = len(block), len(block[0])
        if pasted.b is not None:
            return Grid.of(block, pasted.b)
        if width == MAX_COLUMNS + 1:
            return Grid.of([texts[:-1] for texts in block], [texts[-1] for texts in block])
        is_vector = min(height, width) == 1
        if pasted.name == "b" or (column == self.columns and pasted.name != "A" and is_vector):
            if not is_vector:
                raise InputError("grid.b_is_a_column", rows=height, columns=width)
            entries = [text for texts in block for text in texts]
            if pasted.literal:
                return Grid.of(self.A, entries)
            return self.with_block(row, self.columns, [[text] for text in entries])
        if is_vector and pasted.name != "A" and not (pasted.literal and (row, column) == (0, 0)):
            if pasted.literal and width == self.rows:
                return self.with_column(column, block[0])
            return self.with_block(row, column, block)
        if pasted.literal or pasted.name == "A" or (row, column) == (0, 0):
            return Grid.of(block, self.b[:height], fill="0")
        if column == self.columns:
            raise InputError("grid.b_is_a_column", rows=height, columns=width)
        return self.with_block(row, column, block)
