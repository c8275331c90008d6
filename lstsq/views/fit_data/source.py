"""The table in use: an upload, a paste, the cells in the link, or a built-in data set."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from lstsq.core.errors import InputError
from lstsq.inputs import data_links, links
from lstsq.inputs.tables import Column, Reading, Table, read_data, table_from_cells
from lstsq.inputs.tables.reading import KINDS, Kind
from lstsq.views.context import Context
from lstsq.views.fit_data import settings

_QUICK_CELLS = 300_000
_SAMPLE_ROWS = 200


@dataclass(frozen=True, eq=False)
class Source:
    table: Table

    @cached_property
    def columns(self) -> dict[str, Column]:
        """Each column as the preview describes it. A long table is judged by its first rows until a fit uses it."""
        table = self.table
        if table.rows * len(table.columns) > _QUICK_CELLS:
            head = slice(_SAMPLE_ROWS)
            table = replace(table, cells=tuple(cells[head] for cells in table.cells), lines=table.lines[head])
        return dict(zip(table.columns, table.read(table.columns), strict=True))

    @cached_property
    def faults(self) -> list[InputError]:
        """Typos and ambiguities. The first rows of a long table prove neither, so there only the fit reports them."""
        whole = (column for column in self.columns.values() if len(column.present) == self.table.rows)
        return [column.fault for column in whole if column.fault]


def kinds(ctx: Context) -> dict[str, Kind]:
    """`kinds=zip,text;day,date`."""
    pairs = links.read_rows(settings.get(ctx, "kinds") or "")
    return {pair[0]: pair[1] for pair in pairs if len(pair) == 2 and pair[1] in KINDS}


def reading(ctx: Context) -> Reading:
    def option(name: str) -> str | None:
        return settings.get(ctx, name) or None

    header = option("_header")
    if header and not (header.isdecimal() and len(header) < 9):
        raise InputError("tables.no_such_line", line=header[:20], option="header")
    return Reading(
        separator=option("_separator"),
        decimal=option("_decimal"),
        header=int(header) if header else None,
        sheet=option("_sheet"),
        date_order=option("dateorder"),
        encoding=option("_encoding"),
        kinds=tuple(kinds(ctx).items()),
    )


def cells(ctx: Context) -> list[list[str]] | None:
    """The names and rows that the link holds, padded to a rectangle, or None if the table is not in the link."""
    if ctx.upload or ("_pasted" in ctx.state and "data" not in ctx.state):
        return None
    try:
        rows = data_links.read_cells(settings.get(ctx, "data") or "")
    except InputError:
        return None
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def _read(data: bytes | str, options: Reading) -> Source | InputError:
    """A failure is remembered like a table, but without its traceback, which holds the whole file."""
    try:
        return Source(read_data(data, options))
    except InputError as error:
        return InputError(error.key, error.place, **error.values)


_read_paste = lru_cache(maxsize=16)(_read)


@lru_cache(maxsize=64)
def _read_link(data: str, options: Reading) -> Source:
    names, *rows = data_links.read_cells(data)
    return Source(table_from_cells(names, rows, replace(options, decimal=".")))


def source(ctx: Context) -> Source:
    """Raises `InputError` if the table cannot be read. A file is read again only when its reading is corrected."""
    options = reading(ctx)
    if ctx.upload:
        cache = ctx.upload.cache
        if cache.get("reading") != options:
            cache.clear()  # first, so that two large tables are never held at once
            cache.update(source=_read(ctx.upload.data, options), reading=options)
        found: Source | InputError = cache["source"]
    elif "_pasted" in ctx.state:
        found = _read_paste(ctx.state["_pasted"], options)
    else:
        found = _read_link(settings.get(ctx, "data") or "", options)
    if isinstance(found, InputError):
        raise InputError(found.key, found.place, **found.values)
    return found
