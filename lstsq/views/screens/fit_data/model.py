"""The model that the state describes for a table."""

from dataclasses import dataclass

from lstsq.inputs import data_links
from lstsq.inputs.tables import Column, NumberColumn
from lstsq.views.engine import Context
from lstsq.views.screens.fit_data import keys
from lstsq.views.screens.fit_data.source import Loaded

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
    if chosen := ctx[keys.FAMILY]:
        return chosen
    for given in (ctx.state, keys.built_in(ctx.state)):
        for name, key in (("polynomial", keys.DEGREE), ("basis", keys.BASIS)):
            if given.get(key.name):
                return name
    return "line"


def positional(source: Loaded, y: str | None = None) -> tuple[str, list[str]]:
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


def _merit(column: Column) -> tuple[bool, ...]:
    return column.kind == "number", not _is_dull(column), column.name.lower() not in _TIMES


def suggested(source: Loaded, y: str | None = None) -> tuple[str, list[str]]:
    """As `positional`, for a table that was not written for this page: it passes over unlikely columns."""
    columns = list(source.columns.values())
    y = y or max(reversed(columns), key=_merit).name
    others = sorted((c for c in columns if c.name != y), key=lambda c: (c.kind == "text", _is_dull(c)))
    return y, [column.name for column in others[:1]]


def model(ctx: Context, source: Loaded) -> Model:
    y, using, chosen = ctx[keys.PREDICT], ctx[keys.USING], family(ctx)
    is_given = bool(using) or keys.USING in ctx
    y, x = (y, []) if y and is_given else (suggested if ctx.upload else positional)(source, y)
    return Model(
        y,
        tuple([name for name in data_links.read_names(using) if name != y] if is_given else x),
        ctx[keys.DEGREE] if chosen == "polynomial" else "1",
        ctx[keys.INTERCEPT],
        ctx[keys.BASIS] if chosen == "basis" else None,
        ctx[keys.ALL_LEVELS],
    )


def choose_columns(ctx: Context, y: str, x: list[str]) -> None:
    ctx[keys.PREDICT], ctx[keys.USING] = y, data_links.write_names(x)
