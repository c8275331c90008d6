"""A table that has been read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from lstsq.core.errors import InputError
from lstsq.inputs.tables.cells import Cells, Integers
from lstsq.inputs.tables.columns import Column, RawColumn, loosely, tidy
from lstsq.inputs.tables.doubts import brief
from lstsq.inputs.tables.kinds import read_column
from lstsq.inputs.tables.merged import merging_doubt
from lstsq.inputs.tables.reading import Reading


@dataclass(frozen=True, eq=False)
class Lines:
    """Lines of the file that were set aside for one reason, a message key. `column` names the column at fault."""

    reason: str
    lines: Integers
    column: str | None = None

    @property
    def count(self) -> int:
        return len(self.lines)


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns of cells. Each is turned into values when first used, and only once.

    `lines` holds each row's line in the file (its row in a sheet), counted from 1. `options` is what the user
    asked for and `reading` what was used; its `decimal` is the mark for columns that do not show their own.
    `skipped` lists the lines, other than empty ones, that are neither header nor data. `units` are those of a row
    below the names. `asks` says that the cells come from a file or a paste, where a number may be a code.
    """

    columns: tuple[str, ...]
    cells: tuple[Cells, ...] = field(repr=False)
    lines: Integers = field(repr=False)
    options: Reading = field(repr=False)
    reading: Reading
    skipped: tuple[Lines, ...] = field(default=(), repr=False)
    sheets: tuple[str, ...] = ()
    units: Mapping[str, str] = field(default_factory=dict)
    asks: bool = field(default=False, repr=False)
    _read: dict[str, Column] = field(default_factory=dict, init=False, repr=False)

    @property
    def rows(self) -> int:
        return len(self.lines)

    def column(self, name: str) -> Column:
        """The column of this name. Letter case and spacing matter only where they tell two columns apart."""
        name = name if name in self.columns else self._nearest(name)
        if name not in self._read:
            cells, unit = self.cells[self.columns.index(name)], self.units.get(name, "")
            written = RawColumn(name, cells, self.lines, self.options, self.reading, unit, self.asks)
            found = read_column(written)
            if (
                name == self.columns[0]
                and len(self.columns) > 1
                and not found.fault
                and (doubt := merging_doubt(written))
            ):
                found = replace(found, fault=doubt)
            self._read[name] = found
        return self._read[name]

    def read(self, names: Sequence[str]) -> list[Column]:
        return [self.column(name) for name in names]

    def row(self, row: int) -> tuple[str, ...]:
        return tuple(cells.text(row) for cells in self.cells)

    def preview(self, rows: int = 10) -> list[tuple[str, ...]]:
        """The first rows as text."""
        return [self.row(row) for row in range(self.rows)[:rows]]

    def unknown(self, name: object) -> InputError:
        """The error for a name that is not one of the columns."""
        listed = ", ".join(f"“{brief(own)}”" for own in self.columns[:30]) + ", …" * (len(self.columns) > 30)
        return InputError("tables.no_such_column", name=brief(str(name)), columns=listed)

    def _nearest(self, name: object) -> str:
        found = [own for own in self.columns if isinstance(name, str) and loosely(own) == loosely(name)]
        if len(found) != 1:
            raise self.unknown(name)
        return found[0]


def distinct_names(header: Sequence[str]) -> list[str]:
    """A name for every column: an empty one becomes `column 3`, a repeated one `x (2)`."""
    given = [tidy(name) for name in header]
    taken = set(given)
    names: dict[str, None] = {}
    for number, own in enumerate(given, 1):
        stem = name = own or f"column {number}"
        copy = 1
        while name in names or (name != own and name in taken):
            copy += 1
            name = f"{stem} ({copy})"
        names[name] = None
    return list(names)
