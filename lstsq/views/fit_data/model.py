"""The model that the state describes for a table."""

from dataclasses import dataclass

import numpy as np

from lstsq.inputs import data_links
from lstsq.inputs.tables import Column, NumberColumn
from lstsq.views.context import Context
from lstsq.views.fit_data import settings
from lstsq.views.fit_data.source import Source

FAMILIES = ("line", "polynomial", "basis")
FIRST_DEGREE = "2"
FIRST_BASIS = "1, sin(t), cos(t)"


@dataclass(frozen=True)
class Model:
    """The arguments of `fit`. The degree is as typed, and may be no number."""

    y: str
    x: tuple[str, ...]
    degree: str
    intercept: bool
    basis: str | None
    all_levels: bool


def family(ctx: Context) -> str:
    """A link may just give `degree` or `basis`."""
    chosen = settings.get(ctx, "model")
    if chosen in FAMILIES:
        return chosen
    if ctx.state.get(settings.key(ctx, "degree")):
        return "polynomial"
    return "basis" if settings.get(ctx, "basis") else "polynomial" if settings.get(ctx, "degree") else "line"


def _numbers_rows(column: Column) -> bool:
    """Such as the unnamed first column that R and pandas write."""
    if not (isinstance(column, NumberColumn) and len(column.values) > 3):
        return False
    return column.name.lower() in ("column 1", "rownames", "id", "index") and bool((np.diff(column.values) == 1).all())


def _first_choice(source: Source, y: str | None) -> tuple[str, list[str]]:
    """The last column of numbers, against the first other column of numbers or dates."""
    filled = [column for column in source.columns.values() if column.present.any()] or [*source.columns.values()]
    y = y or next((column for column in reversed(filled) if column.kind == "number"), filled[-1]).name
    others = [column for column in filled if column.name != y]
    others.sort(key=lambda column: (column.kind == "text", _numbers_rows(column)))
    return y, [column.name for column in others[:1]]


def model(ctx: Context, source: Source) -> Model:
    y, using, chosen = settings.get(ctx, "predict"), settings.get(ctx, "using"), family(ctx)
    y, x = (y, []) if y and using is not None else _first_choice(source, y)
    degree, basis = settings.get(ctx, "degree"), settings.get(ctx, "basis")
    return Model(
        y,
        tuple(x if using is None else [name for name in data_links.read_names(using) if name != y]),
        (FIRST_DEGREE if degree is None else degree) if chosen == "polynomial" else "1",
        settings.get(ctx, "intercept") != "0",
        (FIRST_BASIS if basis is None else basis) if chosen == "basis" else None,
        settings.get(ctx, "alllevels") == "1",
    )


def choose_columns(ctx: Context, y: str, x: list[str]) -> None:
    settings.put(ctx, "predict", y)
    settings.put(ctx, "using", data_links.write_names(x))
