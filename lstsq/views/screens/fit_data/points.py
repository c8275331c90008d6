"""The actions that change a small table by its points in the pictures."""

import re
from contextlib import suppress
from fractions import Fraction

import numpy as np

from lstsq.core import InputError
from lstsq.inputs.tables.table import distinct_names
from lstsq.topics.tidy import snap, stepped, tidy_step
from lstsq.views.engine import Action, Context, Op
from lstsq.views.screens.fit_data import keys, spaces, window
from lstsq.views.screens.fit_data.editing import Cells, edit, handle_number
from lstsq.views.screens.fit_data.study import Study, study
from lstsq.views.typeset import cell_text, decimal


def _write(found: Study, cells: Cells, row: int, axis: int, value: Fraction | None) -> None:
    """One coordinate of a point, unless it stays as it is, with its column's unit where the other cells have it."""
    if value is None:
        return
    name, unit = found.fit.y, found.fit.y_unit
    if axis == 0:
        ((name, own),) = found.quantities.items()
        unit = own.unit
    column, text = distinct_names(cells[0]).index(name), cell_text(decimal(value, 15))
    example = cells[found.fit.rows[0] + 1][column]
    if ":" in example:
        cells[row][column] = _clock(max(float(value), 0), unit, example.count(":"))
        return
    unit = unit if any(unit in own[column] for own in cells[1:]) else ""
    leads = unit and re.match(rf"\D*{re.escape(unit)}", example)
    cells[row][column] = re.sub("^-?", lambda sign: sign[0] + unit, text) if leads else text + unit


def _clock(value: float, unit: str, colons: int) -> str:
    """Hours or seconds, written as the column's other times are."""
    if unit == "h":
        value = value * 60 * 60 if colons > 1 else value * 60
    whole, last = divmod(round(value), 60)
    return f"{whole // 60}:{whole % 60:02}:{last:02}" if colons > 1 else f"{whole}:{last:02}"


def _place(ctx: Context, found: Study, cells: Cells, row: int, at: list[float], before: list[float] | None) -> None:
    """A new point gets round coordinates, and one that was somewhere `before` moves by round steps."""
    view = window.current(ctx, found)
    for axis in (0, 1) if found.moves_across else (1,):
        value, step = float(np.clip(at[axis], *view.ranges[axis])), window.step(view, axis)
        _write(found, cells, row, axis, stepped(before[axis], value, step) if before else snap(value, step))


def _move_point(ctx: Context, cells: Cells, action: Op) -> None:
    row, found = handle_number(action, len(cells) - 1), study(ctx)
    for place in np.flatnonzero(found.fit.rows == row - 1) if found.drawable else ():
        _place(ctx, found, cells, row, action.point("at"), [found.across[place], found.fit.solution.b[place]])


def _add_point(ctx: Context, cells: Cells, action: Op) -> None:
    found = study(ctx)
    if found.drawable and found.takes_points:
        cells.append([""] * len(cells[0]))
        _place(ctx, found, cells, -1, action.point("at"), None)


def _add_row(ctx: Context, cells: Cells, _: Op) -> None:
    """A copy of the last row, one step further on: unlike an empty row, it is a point that can be moved."""
    cells.append(list(cells[-1]) if len(cells) > 1 else [""] * len(cells[0]))
    with suppress(InputError):
        found = study(ctx)
        if found.drawable and found.moves_across:
            places = np.unique(found.across)
            gap = float(np.ptp(places)) / max(len(places) - 1, 1) or 1.0
            _write(found, cells, -1, 0, snap(places[-1] + gap, tidy_step(gap)))


def _move_b(ctx: Context, cells: Cells, action: Op) -> None:
    """The tip of b holds the height of every point."""
    found = study(ctx)
    if found.drawable:
        space, step = spaces.space_for(ctx, found), window.step(window.current(ctx, found), 1)
        heights = space.diagram.basis @ space.pointed_at(action.point("at"))
        for row, before, height in zip(
            found.fit.rows.tolist(), found.fit.solution.b.tolist(), heights.tolist(), strict=True
        ):
            _write(found, cells, row + 1, 1, stepped(before, height, step))


ACTIONS: dict[str, Action] = {
    "move-point": edit(_move_point),
    "add-point": lambda ctx, action: None if keys.is_guarded(ctx) else edit(_add_point)(ctx, action),
    "data-add-row": edit(_add_row),
    "move-b": edit(_move_b),
}
