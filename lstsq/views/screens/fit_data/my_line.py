"""My line: the visitor's guess at the coefficients, and how far it is from the best."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lstsq.core import Array, Number, Scalar, length, to_floats
from lstsq.topics import my_curve
from lstsq.views.engine import Action, Context, Op
from lstsq.views.parts.entries import read_entries, write_entries
from lstsq.views.parts.readouts import answers
from lstsq.views.screens.fit_data import keys, window
from lstsq.views.screens.fit_data.editing import handle_number
from lstsq.views.screens.fit_data.study import Study, study

_BEST = "best"
_MAGNET = 0.02  # of the plot's height


@dataclass(frozen=True, eq=False)
class Mine:
    """`miss` is b − Ax at the linked rows. `revealed` says whether the best fit is on show too."""

    x: Sequence[Fraction]
    grips: my_curve.Grips
    miss: Sequence[Number]
    squared_error: Scalar
    is_best: bool
    revealed: bool

    @property
    def floats(self) -> Array:
        return to_floats(self.x)


def grips(found: Study) -> my_curve.Grips | None:
    """None where the model is not one curve that a few points can steer."""
    if found.kind != "curve" or found.categories or not found.drawable:
        return None
    return my_curve.grips(found.fit, found.across[found.shown], found.fit.solution.b[found.shown])


def _coefficients(ctx: Context, found: Study, held: my_curve.Grips) -> Sequence[Fraction]:
    """Before there is a guess, a level line through the middle of the points."""
    text = ctx[keys.GUESS]
    if text == _BEST:
        return found.fit.unrounded
    x = read_entries(text)
    return x if held.can_steer(x) else held.level()


def current(ctx: Context, found: Study) -> Mine | None:
    held = grips(found) if ctx[keys.MINE] else None
    if not held:
        return None
    x, solution = _coefficients(ctx, found, held), found.fit.solution
    if x is found.fit.unrounded:
        best = answers(solution, found.linked)
        return Mine(x, held, best.residual, best.squared_error, True, True)
    miss, error, is_best = my_curve.measure(solution, found.geometry, x, found.linked)
    return Mine(x, held, miss, error, is_best, is_best or ctx[keys.SHOW_BEST])


def _steer(ctx: Context, found: Study, held: my_curve.Grips, heights: Array) -> None:
    """Close to the best curve, the guess becomes it: round coefficients would seldom get there."""
    if length(heights - held.heights(found.fit.unrounded)) < _MAGNET * window.current(ctx, found).size(1):
        return ctx.set(keys.GUESS, _BEST)
    before = _coefficients(ctx, found, held)
    x = held.through(heights, () if before is found.fit.unrounded else before)
    return ctx.set(keys.GUESS, write_entries(x, ctx[keys.GUESS]))


def _move_grip(ctx: Context, action: Op) -> None:
    found = study(ctx)
    if held := grips(found):
        heights = held.heights(_coefficients(ctx, found, held))
        grip = handle_number(action, len(heights))
        heights[grip - 1] = np.clip(action.point("at")[1], *window.current(ctx, found).ranges[1])
        _steer(ctx, found, held, heights)


def _move_coefficients(ctx: Context, action: Op) -> None:
    found = study(ctx)
    if (held := grips(found)) and len(held.at) <= 2:
        _steer(ctx, found, held, held.heights_near(action.point("at")))


ACTIONS: dict[str, Action] = {"move-grip": _move_grip, "move-coefficients": _move_coefficients}
