"""What the visitor can do: slide, drag or jump along the solutions, and swing the last column."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from lstsq.core import InputError, to_floats
from lstsq.inputs.cells import read_cell
from lstsq.inputs.grid import Grid
from lstsq.topics.solutions.swing import END, Swing
from lstsq.views.engine import Action, Context, Op
from lstsq.views.parts import grid, picture
from lstsq.views.parts.entries import entry_text
from lstsq.views.screens.all_solutions.b_space import space_for
from lstsq.views.screens.all_solutions.keys import FREE, STEERED, STEERING, SWING
from lstsq.views.screens.all_solutions.situation import Chosen, choose, situation


def _choosing(act: Callable[[Context, Op, Chosen], None]) -> Action:
    """An action that is dropped if an edit has meanwhile left only one solution."""

    def action(ctx: Context, op: Op) -> None:
        if chosen := situation(ctx).chosen:
            act(ctx, op, chosen)

    return action


def _slide(ctx: Context, op: Op, chosen: Chosen) -> None:
    family = chosen.family
    values, index = list(family.values(chosen.x)), op.integer("index", 0, len(family.free) - 1)
    scale = family.scales[index]
    values[index] = scale.value(op.integer("value", -scale.notches, scale.notches))
    choose(ctx, family, values, chosen.side)


def _drag(ctx: Context, op: Op, chosen: Chosen) -> None:
    family, trough = chosen.family, chosen.trough
    at = op.point("at")[: trough.land.dimension]
    if len(family.free) == len(chosen.x):  # A = 0: every point of the picture is a solution
        moved = [scale.value(scale.notch(Fraction(value))) for value, scale in zip(at, family.scales, strict=False)]
        return choose(ctx, family, [*moved, *chosen.x[len(at) :]])
    with np.errstate(all="ignore"):
        distance = np.nan_to_num((at - trough.land.place(to_floats(family.shortest))) @ trough.along)
    return choose(ctx, family, *trough.nearest(float(distance)))


def _jump(ctx: Context, op: Op, chosen: Chosen) -> None:
    family = chosen.family
    choose(ctx, family, family.values(family.basic if op.text("to") == "textbook" else family.shortest))


def _swing(ctx: Context, op: Op) -> None:
    position = op.integer("value", 0, END)
    if situation(ctx).swing:
        ctx[SWING] = position
        ctx.reset(FREE)


def end_cells(typed: Grid, swing: Swing) -> list[str] | None:
    """The last column at the end of its swing, as cells. None if they cannot be typed without rounding."""
    cells = []
    for row, entry in zip(typed.A, swing.column(END), strict=True):
        text = entry_text(Fraction(entry))
        try:
            if not swing.solution.exact or read_cell(text) != entry:
                text = row[swing.onto] if swing.factor == 1 else f"{entry_text(swing.factor)}*({row[swing.onto]})"
                read_cell(text)
        except InputError:
            return None
        cells.append(text if entry else "0")
    return cells


def _keep(ctx: Context, _: Op) -> None:
    """Write the swung column into the grid, so that the other pages have it too."""
    swing = None if ctx.stale else situation(ctx).swing
    if swing and (cells := end_cells(ctx.grid, swing)):
        ctx.grid = ctx.grid.with_column(ctx.grid.columns - 1, cells)
        ctx.reset(SWING, STEERED)  # the family is the same one, so the chosen solution stays


def _example(ctx: Context, op: Op) -> None:
    """An example opens as it is, even if it is the one that was being swung."""
    grid.ACTIONS["example"](ctx, op)
    ctx.reset(*STEERING)


ACTIONS: dict[str, Action] = {
    **picture.ACTIONS,
    "camera": lambda ctx, op: picture.preset(space_for(ctx, situation(ctx)), op),
    "example": _example,
    "free-slide": _choosing(_slide),
    "free-drag": _choosing(_drag),
    "free-jump": _choosing(_jump),
    "swing": _swing,
    "swing-keep": _keep,
}
