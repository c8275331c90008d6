"""The actions that change a small table by its cells."""

from collections.abc import Callable
from contextlib import suppress

from lstsq.core import InputError
from lstsq.inputs import data_links, table_edits
from lstsq.inputs.blocks import Block
from lstsq.inputs.tables import NumberColumn
from lstsq.inputs.tables.table import distinct_names
from lstsq.views.engine import Action, Context, Op
from lstsq.views.screens.fit_data import keys, shelf, source
from lstsq.views.screens.fit_data.model import choose_columns, model

Cells = list[list[str]]

MOST_ROWS = 60
MOST_COLUMNS = 12


def has_room(lines: int, columns: int) -> bool:
    """`lines` counts the names too."""
    return lines <= MOST_ROWS + 1 and columns <= MOST_COLUMNS


def _require_room(lines: int, columns: int) -> None:
    if not has_room(lines, columns):
        raise InputError("fit.editor_full", rows=MOST_ROWS, columns=MOST_COLUMNS)


def editable(ctx: Context) -> Cells | None:
    """The names and rows of a table that is in the link and small enough to be edited."""
    cells = source.cells(ctx)
    return cells if cells and has_room(len(cells), len(cells[0])) else None


def edit(change: Callable[[Context, Cells, Op], None], *, types: bool = False) -> Action:
    """An action that changes the cells in place, and writes them to the link. Typing makes them the visitor's own."""

    def act(ctx: Context, action: Op) -> None:
        if cells := editable(ctx):
            change(ctx, cells, action)
            _require_room(len(cells), len(cells[0]))
            mark, data = _table_mark(ctx), data_links.write_cells(cells)
            if types or keys.is_measured(ctx):
                shelf.claim(ctx)
            else:
                ctx[keys.SAMPLE] = True
            ctx.reset(keys.PASTED, *keys.LAYOUT)
            ctx[keys.DATA], ctx[keys.DECIMAL] = data, mark or ""  # the mark is for what is typed next

    return act


def _table_mark(ctx: Context) -> str | None:
    """The one that the visitor chose, or a comma if they pasted a table with decimal commas."""
    if keys.PASTED in ctx and keys.DECIMAL not in ctx:
        with suppress(InputError):
            columns = source.source(ctx).columns.values()
            return "," if any(isinstance(own, NumberColumn) and own.decimal == "," for own in columns) else None
    return ctx[keys.DECIMAL] or None


def decimal_mark(ctx: Context, cells: Cells, column: int) -> str | None:
    """What a comma that is typed in this column means, if anything shows it."""
    return table_edits.mark_shown_by(row[column] for row in cells[1:]) or _table_mark(ctx)


def settle_commas(ctx: Context) -> None:
    """Read the cells that were asked about by the mark that is now chosen."""
    if (cells := source.cells(ctx)) and (mark := _table_mark(ctx)):
        rows = [[table_edits.stored(text, mark) if text.startswith("=") else text for text in row] for row in cells[1:]]
        if rows != cells[1:]:
            ctx[keys.DATA] = data_links.write_cells([cells[0], *rows])


def _pin_columns(ctx: Context, renamed: dict[str, str]) -> None:
    """Keep the model on the same columns through an edit. A column that is not in `renamed` is gone."""
    with suppress(InputError):
        chosen = model(ctx, source.source(ctx))
        if chosen.y in renamed:
            choose_columns(ctx, renamed[chosen.y], [renamed[name] for name in chosen.x if name in renamed])
        else:
            ctx.reset(keys.PREDICT, keys.USING)
    for key in keys.BY_COLUMN:
        ctx[key] = [(renamed[name], own) for name, own in ctx[key] if name in renamed]


def write(ctx: Context, cells: Cells, top: int, left: int, block: Block) -> None:
    """Put a block over the cells, which grow as needed. Row 0 holds the names."""
    before = distinct_names(cells[0])
    height, width = max(len(cells), top + len(block)), max(len(before), left + max(map(len, block), default=0))
    _require_room(height, width)
    cells += [[] for _ in range(height - len(cells))]
    for row in cells:
        row += [""] * (width - len(row))
    for row, texts in zip(cells[top:], block, strict=False):
        row[left : left + len(texts)] = [""] * len(texts)  # what is overwritten says nothing of the decimal mark
    marks = [decimal_mark(ctx, cells, column) for column in range(left, width)]
    for row, texts in zip(cells[top:], block, strict=False):
        row[left : left + len(texts)] = map(table_edits.stored, texts, marks) if top else texts
    if top == 0 or width > len(before):
        _pin_columns(ctx, dict(zip(before, distinct_names(cells[0]), strict=False)))


def position(cells: Cells, action: Op) -> tuple[int, int]:
    return action.integer("row", 0, len(cells) - 1), action.integer("column", 0, len(cells[0]) - 1)


def _cell(ctx: Context, cells: Cells, action: Op) -> None:
    write(ctx, cells, *position(cells, action), [[action.text("value")]])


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
    "data-cell": edit(_cell, types=True),
    "data-remove-row": edit(_remove_row),
    "data-add-column": edit(_add_column),
    "data-remove-column": edit(_remove_column),
}
