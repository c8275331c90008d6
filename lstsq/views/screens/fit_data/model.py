"""The model that the state describes for a table."""

from dataclasses import dataclass

from lstsq.inputs import data_links
from lstsq.inputs.tables import Column, NumberColumn
from lstsq.views.engine.context import Context
from lstsq.views.screens.fit_data import settings
from lstsq.views.screens.fit_data.source import Source

FAMILIES = ("line", "polynomial", "basis")
FIRST_DEGREE = "2"
FIRST_BASIS = "1, sin(t), cos(t)"
_GLANCE = 30_000  # rows, by which a column is suggested
_ROW_NAMES = ("column 1", "rownames", "id", "index")
_TIMES = ("year", "month", "day", "date", "연도", "년", "월", "일")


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


def positional(source: Source, y: str | None = None) -> tuple[str, list[str]]:
    """What a link means when it names no columns: the last of numbers, against the first other one."""
    names = list(source.columns)
    y = y or next((name for name in reversed(names) if source.columns[name].kind == "number"), names[-1])
    return y, [name for name in names if name != y][:1]


def _is_dull(column: Column) -> bool:
    """Empty, constant, or the row numbers that R and pandas write."""
    if not isinstance(column, NumberColumn):
        return False
    values = column.values[:_GLANCE][column.present[:_GLANCE]]
    counts = column.name.lower() in _ROW_NAMES and bool((values[1:] == values[:-1] + 1).all())
    return bool((values == values[:1]).all()) or (counts and len(values) > 3)


def suggested(source: Source, y: str | None = None) -> tuple[str, list[str]]:
    """As `positional`, for a table that was not written for this page: it passes over unlikely columns."""
    columns = list(source.columns.values())
    y = (
        y
        or max(
            reversed(columns), key=lambda c: (c.kind == "number", not _is_dull(c), c.name.lower() not in _TIMES)
        ).name
    )
    others = sorted((c for c in columns if c.name != y), key=lambda c: (c.kind == "text", _is_dull(c)))
    return y, [column.name for column in others[:1]]


def model(ctx: Context, source: Source) -> Model:
    y, using, chosen = settings.get(ctx, "predict"), settings.get(ctx, "using"), family(ctx)
    y, x = (y, []) if y and using is not None else (suggested if ctx.upload else positional)(source, y)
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
