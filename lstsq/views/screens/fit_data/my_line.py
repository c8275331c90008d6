"""My line: the visitor's guess at the coefficients, and how far it is from the best."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lstsq.core.dense import length
from lstsq.core.errors import InputError
from lstsq.core.problem import Number, Problem
from lstsq.core.rationals import to_floats
from lstsq.core.solution import Array
from lstsq.inputs.cells import read_cell
from lstsq.inputs.requests import Op
from lstsq.topics import my_curve
from lstsq.topics.guess import measure
from lstsq.views.engine.context import Action, Context
from lstsq.views.parts.answers import answers
from lstsq.views.screens.fit_data import keys, window
from lstsq.views.screens.fit_data.editing import handle_number
from lstsq.views.screens.fit_data.study import MOST_LINKED, Study, study
from lstsq.views.typeset.numbers import cell_text, decimal

_BEST = "best"
_MAGNET = 0.02  # of the plot's height
_FARTHEST = 1e120


@dataclass(frozen=True, eq=False)
class Mine:
    """`miss` is b − Ax at the linked rows. `revealed` says whether the best fit is on show too."""

    x: Sequence[Fraction]
    grips: my_curve.Grips
    miss: Sequence[Number]
    squared_error: Number
    is_best: bool
    revealed: bool

    @property
    def floats(self) -> Array:
        return to_floats(self.x)


def grips(found: Study) -> my_curve.Grips | None:
    """None where the model is not one curve that a few points can steer."""
    if found.kind != "curve" or found.categories or not found.drawable:
        return None
    return my_curve.grips(found.fit, *window.around(found.across[found.shown], 0))


def _tolerance(found: Study) -> float:
    low, high = window.around(found.fit.solution.b[found.shown], 0)
    return (high - low) / 70


def _coefficients(ctx: Context, found: Study, held: my_curve.Grips) -> Sequence[Fraction]:
    """Before there is a guess, a level line through the middle of the points."""
    text = ctx[keys.GUESS]
    if text == _BEST:
        return found.fit.unrounded
    try:
        x = [Fraction(read_cell(part)) for part in text.split(",")[: my_curve.MOST_TERMS + 1]]
    except InputError:
        x = []
    if len(x) == len(held.at) and np.abs(to_floats(x) * np.abs(held.rows).max(axis=0).clip(1)).max() < _FARTHEST:
        return x
    middle = sum(window.around(found.fit.solution.b[found.shown], 0)) / 2
    return held.through(np.full(len(held.at), middle), _tolerance(found))


def current(ctx: Context, found: Study) -> Mine | None:
    held = grips(found) if ctx[keys.MINE] else None
    if not held:
        return None
    x, solution, rows = _coefficients(ctx, found, held), found.fit.solution, slice(found.linked)
    best = answers(solution, found.linked)
    miss: Sequence[Number] = best.residual
    error, is_best = best.squared_error, x is found.fit.unrounded
    if solution.exact and not is_best and found.fit.rows_used <= MOST_LINKED:
        exact = solution.exact
        guess = measure(Problem(tuple(map(tuple, exact.A)), tuple(exact.b)), solution, x)
        miss, error, is_best = guess.miss, guess.squared_error, not guess.squared_gap
    elif not is_best:
        distance = my_curve.distance(found.geometry.A, to_floats(x), solution.x, solution.residual_norm)
        miss, error = (solution.b[rows] - solution.A[rows] @ to_floats(x)).tolist(), distance**2
    return Mine(x, held, miss, error, is_best, is_best or ctx[keys.SHOW_BEST])


def _steer(ctx: Context, found: Study, held: my_curve.Grips, heights: Array) -> None:
    """Close to the best curve, the guess becomes it: round coefficients would seldom get there."""
    if length(heights - held.heights(found.fit.unrounded)) < _MAGNET * window.steady(ctx, found).size(1):
        return ctx.set(keys.GUESS, _BEST)
    x = held.through(heights.clip(-_FARTHEST, _FARTHEST), _tolerance(found))
    return ctx.set(keys.GUESS, ",".join(cell_text(decimal(entry, 15)) for entry in x))


def _move_grip(ctx: Context, action: Op) -> None:
    found = study(ctx)
    if held := grips(found):
        heights = held.heights(_coefficients(ctx, found, held))
        grip = handle_number(action, len(heights))
        heights[grip - 1] = np.clip(action.point("at")[1], *window.steady(ctx, found).ranges[1])
        _steer(ctx, found, held, heights)


def _move_coefficients(ctx: Context, action: Op) -> None:
    found = study(ctx)
    if (held := grips(found)) and len(held.at) <= 2:
        _steer(ctx, found, held, held.rows @ np.clip(action.point("at")[: len(held.at)], -_FARTHEST, _FARTHEST))


ACTIONS: dict[str, Action] = {"move-grip": _move_grip, "move-coefficients": _move_coefficients}
