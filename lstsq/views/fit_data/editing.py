"""The actions that change a small table: by its cells, or by its points in the pictures."""

import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

import numpy as np

from lstsq.core.errors import InputError
from lstsq.inputs import data_links, links
from lstsq.inputs.requests import Op
from lstsq.inputs.tables import NumberColumn
from lstsq.inputs.tables.table import distinct_names
from lstsq.topics.tidy import snap, tidy_step
from lstsq.views.context import Action, Context
from lstsq.views.fit_data import loading, settings, source, window
from lstsq.views.fit_data.model import choose_columns, model
from lstsq.views.fit_data.study import Study, study
from lstsq.views.numbers import cell_text, decimal
from lstsq.views.space import Space

Cells = list[list[str]]

MOST_ROWS = 60
MOST_COLUMNS = 12
_ONE_COLUMN = re.compile(r"[^\s,;|]*(\r?\n[^\s,;|]*)+")


def editable(ctx: Context) -> Cells | None:
    """The names and rows of a table that is in the link and small enough to be edited."""
    cells = source.cells(ctx)
    return cells if cells and len(cells) <= MOST_ROWS + 1 and len(cells[0]) <= MOST_COLUMNS else None


def moves_across(found: Study) -> bool:
    """Dates and categories stay as they are, so their points move only up and down."""
    return found.kind == "curve" and isinstance(next(iter(found.quantities.values())).column, NumberColumn)


def _edit(change: Callable[[Context, Cells, Op], None]) -> Action:
    def act(ctx: Context, action: Op) -> None:
        if cells := editable(ctx):
            change(ctx, cells, action)
            if len(cells) > MOST_ROWS + 1 or len(cells[0]) > MOST_COLUMNS:
                raise InputError("fit.editor_full", rows=MOST_ROWS, columns=MOST_COLUMNS)
            ctx.state["data"] = data_links.write_cells(cells)
            settings.forget(ctx, "_pasted", *settings.LAYOUT)

    return act


def _pin_columns(ctx: Context, renamed: dict[str, str]) -> None:
    """Keep the model on the same columns through an edit. A column that is not in `renamed` is gone."""
    with suppress(InputError):
        chosen = model(ctx, source.source(ctx))
        if chosen.y in renamed:
            choose_columns(ctx, renamed[chosen.y], [renamed[name] for name in chosen.x if name in renamed])
        else:
            settings.forget(ctx, "predict", "using")
    kept = [(renamed[name], kind) for name, kind in source.kinds(ctx).items() if name in renamed]
    ctx.set("kinds", links.write_rows(kept))


def _write(ctx: Context, cells: Cells, row: int, column: int, texts: list[str]) -> None:
    """Fill a column downward. Row 0 holds the names."""
    before = distinct_names(cells[0])
    cells += [[""] * len(before) for _ in range(row + len(texts) - len(cells))]
    for own, text in zip(cells[row:], texts, strict=False):
        own[column] = text
    if row == 0:
        _pin_columns(ctx, dict(zip(before, distinct_names(cells[0]), strict=True)))


def _position(cells: Cells, action: Op) -> tuple[int, int]:
    return action.integer("row", 0, len(cells) - 1), action.integer("column", 0, len(cells[0]) - 1)


def _cell(ctx: Context, cells: Cells, action: Op) -> None:
    _write(ctx, cells, *_position(cells, action), [action.text("value")])


def _fill(ctx: Context, cells: Cells, action: Op) -> None:
    _write(ctx, cells, *_position(cells, action), action.text("value").splitlines())


def _paste(ctx: Context, action: Op) -> None:
    """One column that is pasted on a cell fills in from there. Anything else is a new table."""
    fills = "row" in action.fields and _ONE_COLUMN.fullmatch(action.text("value"))
    (_edit(_fill) if fills else loading.paste)(ctx, action)


def _add_column(ctx: Context, cells: Cells, _: Op) -> None:
    _pin_columns(ctx, {name: name for name in distinct_names(cells[0])})
    for row in cells:
        row.append("")
    cells[0][-1] = distinct_names(cells[0])[-1]


def _remove_column(ctx: Context, cells: Cells, _: Op) -> None:
    if len(cells[0]) > 1:
        _pin_columns(ctx, {name: name for name in distinct_names(cells[0])[:-1]})
        for row in cells:
            row.pop()


def _row(cells: Cells, action: Op) -> int:
    number = Op("", {"row": action.text("handle").removeprefix("row-")})
    return number.integer("row", 1, len(cells) - 1)


def _remove_row(_: Context, cells: Cells, action: Op) -> None:
    if len(cells) <= 2:
        raise InputError("fit.last_point")
    del cells[_row(cells, action) if "handle" in action.fields else -1]


def _text(value: float, step: Fraction) -> str:
    return cell_text(decimal(snap(value, step), 15))


def _place(ctx: Context, cells: Cells, row: int, at: list[float], before: tuple[float, float] | None = None) -> None:
    """Write a point's coordinates in its row. One that has hardly moved from `before` keeps all its digits."""
    found, names = study(ctx), distinct_names(cells[0])
    view = window.steady(ctx, found)
    columns = {1: found.fit.y} | ({0: next(iter(found.quantities))} if moves_across(found) else {})
    for axis, name in columns.items():
        value, step = float(np.clip(at[axis], *view.ranges[axis])), view.step(axis)
        if before is None or abs(value - before[axis]) > step / 2:
            cells[row][names.index(name)] = _text(value, step)


def _move_point(ctx: Context, cells: Cells, action: Op) -> None:
    row, found = _row(cells, action), study(ctx)
    for place in np.flatnonzero(found.fit.rows == row - 1) if found.drawable else ():
        _place(ctx, cells, row, action.point("at"), (found.across[place], found.fit.solution.b[place]))


def _add_point(ctx: Context, cells: Cells, action: Op) -> None:
    found = study(ctx)
    if found.drawable and moves_across(found) and not found.categories:
        cells.append([""] * len(cells[0]))
        _place(ctx, cells, -1, action.point("at"))


def _add_row(ctx: Context, cells: Cells, _: Op) -> None:
    """A copy of the last row, one step further on: unlike an empty row, it is a point that can be moved."""
    cells.append(list(cells[-1]) if len(cells) > 1 else [""] * len(cells[0]))
    with suppress(InputError):
        found = study(ctx)
        if found.drawable and moves_across(found):
            places = np.unique(found.across)
            gap = float(np.ptp(places)) / max(len(places) - 1, 1) or 1.0
            step = min(window.steady(ctx, found).step(0), tidy_step(gap))
            column = distinct_names(cells[0]).index(next(iter(found.quantities)))
            cells[-1][column] = _text(places[-1] + gap, step)


def _move_b(ctx: Context, cells: Cells, action: Op) -> None:
    """The tip of b holds the height of every point."""
    found = study(ctx)
    if not found.drawable:
        return
    space = Space(ctx, found.geometry, prefix=settings.space_prefix(ctx))
    reach, step = 20 * space.stage.radius, window.steady(ctx, found).step(1)
    heights = space.picture.basis @ np.clip(action.point("at"), -reach, reach)
    column = distinct_names(cells[0]).index(found.fit.y)
    for row, height in zip(found.fit.rows.tolist(), heights.tolist(), strict=True):
        cells[row + 1][column] = _text(height, step)


ACTIONS: dict[str, Action] = {
    "data-cell": _edit(_cell),
    "data-paste": _paste,
    "data-add-row": _edit(_add_row),
    "data-remove-row": _edit(_remove_row),
    "data-add-column": _edit(_add_column),
    "data-remove-column": _edit(_remove_column),
    "move-point": _edit(_move_point),
    "add-point": _edit(_add_point),
    "move-b": _edit(_move_b),
}
