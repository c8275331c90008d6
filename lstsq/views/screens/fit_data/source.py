"""The table in use: an upload, a paste, the cells in the link, or a built-in data set."""

import re
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from lstsq.core import InputError
from lstsq.inputs import data_links
from lstsq.inputs.tables import Column, Doubt, Reading, Table, read_data, table_from_cells
from lstsq.inputs.tables.reading import CHOICES, KINDS, Code, Kind
from lstsq.views.engine import Context
from lstsq.views.screens.fit_data import keys


@dataclass(frozen=True, eq=False)
class Loaded:
    """A table, with its columns read once."""

    table: Table

    @cached_property
    def columns(self) -> dict[str, Column]:
        return dict(zip(self.table.columns, self.table.read(self.table.columns), strict=True))

    @cached_property
    def faults(self) -> list[Doubt]:
        return [column.fault for column in self.columns.values() if column.fault]


def kinds(ctx: Context) -> dict[str, Kind]:
    return {name: kind for name, text in ctx[keys.KINDS] for kind in KINDS if kind == text}


def reading(ctx: Context) -> Reading:
    header, century = ctx[keys.HEADER], ctx[keys.CENTURY]
    if header and not (header.isdecimal() and len(header) < 9):
        raise InputError("tables.no_such_line", line=header[:20], option="header")
    codes: tuple[Code, ...] = (
        *(code.strip() for code in data_links.read_names(ctx[keys.MISSING])),
        *ctx[keys.LEFT_OUT],
    )
    return Reading(
        separator=ctx[keys.SEPARATOR] or None,
        decimal=ctx[keys.DECIMAL] or None,
        header=int(header) if header else None,
        sheet=ctx[keys.SHEET] or None,
        date_order=ctx[keys.DATE_ORDER] or None,
        encoding=ctx[keys.ENCODING] or None,
        kinds=tuple(kinds(ctx).items()),
        missing=codes or None,
        century=int(century) if re.fullmatch("(?:1[0-9]|2[0-8])[0-9]{2}", century) else None,
        clock=ctx[keys.CLOCK] if ctx[keys.CLOCK] in CHOICES["clock"] else None,
        totals=ctx[keys.TOTALS] == "1" if ctx[keys.TOTALS] else None,
        fill=ctx[keys.FILL] == "1" if ctx[keys.FILL] else None,
    )


def cells(ctx: Context) -> list[list[str]] | None:
    """The names and rows that the link holds, padded to a rectangle, or None if the table is not in the link."""
    if keys.is_private(ctx):
        return None
    try:
        rows = data_links.read_cells(ctx[keys.DATA])
    except InputError:
        return None
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def _read(data: bytes | str, options: Reading) -> Loaded | InputError:
    """A failure is remembered like a table, but without its traceback, which holds the whole file."""
    try:
        return Loaded(read_data(data, options))
    except InputError as error:
        return copy(error)


_read_paste = lru_cache(maxsize=16)(_read)


@lru_cache(maxsize=64)
def _read_link(data: str, options: Reading, units: tuple[tuple[str, str], ...]) -> Loaded:
    names, *rows = data_links.read_cells(data)
    return Loaded(table_from_cells(names, rows, replace(options, decimal="."), dict(units)))


def source(ctx: Context) -> Loaded:
    """Raises `InputError` if the table cannot be read. A file is read again only when its reading is corrected."""
    options = reading(ctx)
    if ctx.upload:
        cache = ctx.upload.cache
        if cache.get("reading") != options:
            cache.clear()  # first, so that two large tables are never held at once
            cache.update(source=_read(ctx.upload.data, options), reading=options)
        found: Loaded | InputError = cache["source"]
    elif keys.PASTED in ctx:
        found = _read_paste(ctx[keys.PASTED], options)
    else:
        found = _read_link(ctx[keys.DATA], options, tuple(ctx[keys.UNITS]))
    if isinstance(found, InputError):
        raise copy(found)
    return found
