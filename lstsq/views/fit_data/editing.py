"""The actions that change a small table by its cells."""

import re
from collections.abc import Callable
from contextlib import suppress

from lstsq.core.errors import InputError
from lstsq.inputs import data_links, links
from lstsq.inputs.requests import Op
from lstsq.inputs.tables.table import distinct_names
from lstsq.views.context import Action, Context
from lstsq.views.fit_data import loading, settings, source
from lstsq.views.fit_data.model import choose_columns, model

Cells = list[list[str]]

MOST_ROWS = 60
MOST_COLUMNS = 12
_ONE_COLUMN = re.compile(r"[^\s,;|]*(\r?\n[^\s,;|]*)+")


def editable(ctx: Context) -> Cells | None:
    """The names and rows of a table that is in the link and small enough to be edited."""
    cells = source.cells(ctx)
    return cells if cells and len(cells) <= MOST_ROWS + 1 and len(cells[0]) <= MOST_COLUMNS else None


def edit(change: Callable[[Context, Cells, Op], None]) -> Action:
    """An action that changes the cells in place, and writes them to the link."""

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
    (edit(_fill) if fills else loading.paste)(ctx, action)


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


def handle_number(action: Op, most: int) -> int:
    """The 3 of a handle named `row-3`."""
    return Op("", {"number": action.text("handle").rpartition("-")[2]}).integer("number", 1, most)


def _remove_row(_: Context, cells: Cells, action: Op) -> None:
    if len(cells) <= 2:
        raise InputError("fit.last_point")
    del cells[handle_number(action, len(cells) - 1) if "handle" in action.fields else -1]


ACTIONS: dict[str, Action] = {
    "data-cell": edit(_cell),
    "data-paste": _paste,
    "data-remove-row": edit(_remove_row),
    "data-add-column": edit(_add_column),
    "data-remove-column": edit(_remove_column),
}
