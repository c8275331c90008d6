"""A fitted model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from lstsq.core import Array, InputError, Solution, Vector, to_column, to_flint, to_floats, to_fractions
from lstsq.inputs.tables import Lines
from lstsq.inputs.tables.cells import Integers
from lstsq.topics.fitting.centring import Centring
from lstsq.topics.fitting.terms import Term
from lstsq.topics.fitting.variables import Categories, Quantity, Variable


@dataclass(frozen=True, eq=False)
class Estimates:
    """`x` is the solution before it is rounded: a polynomial far from zero needs more digits than a float has.

    `null_basis` has a vector for each dependent term. `errors` are the standard errors of the terms that have one.
    """

    solution: Solution
    x: Vector
    null_basis: tuple[Vector, ...]
    residual_sd: float | None
    errors: Mapping[int, float]
    r_squared: float | None


def determined(pivots: Sequence[int], null_basis: Sequence[Vector]) -> list[int]:
    """The places among the pivots of the terms whose coefficient is the same in every solution."""
    return [place for place, term in enumerate(pivots) if not any(vector[term] for vector in null_basis)]


def require_finite(*arrays: Array) -> None:
    if not all(np.isfinite(array.max(initial=0)) and np.isfinite(array.min(initial=0)) for array in arrays):
        raise InputError("fitting.overflow")


@dataclass(frozen=True)
class Dependency:
    """A term that equals this weighted sum of earlier terms. With no parts, it is zero in every row."""

    term: str
    parts: tuple[tuple[float, str], ...]


@dataclass(frozen=True, eq=False)
class Fit:
    """A model fitted by least squares. What is undefined is None, never NaN.

    Attributes
    ----------
    y, y_unit : str
        The column that is predicted, and its unit, if any.
    terms : tuple of str
        The names of the columns of A. `model` describes each.
    coefficients : (n,) ndarray
        The shortest solution, in the table's own units.
    standard_errors : tuple of float or None
        None for a term that takes part in a dependency, and for all if no degree of freedom is left.
    residual_sd : float or None
        ‖b − Ax‖ / √(rows − rank).
    r_squared : float or None
        1 − ‖b − Ax‖² / ‖b − mean‖² if `centred`, else 1 − ‖b − Ax‖² / ‖b‖². None if the divisor is 0.
    solution : Solution
        Its A, b, projection (the fitted values) and residual have an entry for each row used.
    rows, lines : (rows_used,) ndarray
        Those rows' places in the table, from 0, and their lines in the file, from 1.
    left_out : tuple of Lines
        The other rows, each under the first reason that applies.
    predictors : mapping of str to Quantity or Categories
        Each predictor's `values` at the rows used.
    """

    y: str
    y_unit: str
    terms: tuple[str, ...]
    coefficients: Array
    standard_errors: tuple[float | None, ...]
    residual_sd: float | None
    r_squared: float | None
    centred: bool
    rows_used: int
    dependencies: tuple[Dependency, ...]
    left_out: tuple[Lines, ...] = field(repr=False)
    model: tuple[Term, ...] = field(repr=False)
    solution: Solution = field(repr=False)
    rows: Integers = field(repr=False)
    lines: Integers = field(repr=False)
    predictors: Mapping[str, Variable] = field(repr=False)
    unrounded: Vector = field(repr=False)

    @property
    def is_exact(self) -> bool:
        return self.solution.exact is not None

    def predict(self, values: Mapping[str, Any]) -> Array:
        """The model at new points, given for each predictor as arrays that broadcast together.

        A date is given as a date or as time on its `TimeAxis`, and a category by its text. Where a basis function is
        undefined the result is NaN, which a chart draws as a gap.
        """
        arrays = np.broadcast_arrays(*(self._encoded(name, values) for name in self.predictors))
        flat = {name: array.ravel() for name, array in zip(self.predictors, arrays, strict=True)}
        shape = arrays[0].shape if arrays else ()
        centring, weights = self._curve
        with np.errstate(all="ignore"):
            heights = centring.matrix(flat, int(np.prod(shape))) @ weights
        return np.where(np.isfinite(heights), heights, np.nan).reshape(shape)

    @cached_property
    def _curve(self) -> tuple[Centring, Array]:
        """In the table's units the terms of a polynomial can cancel to the last digit; centred, they do not."""
        centring = Centring.of(self.model, {name: own.values for name, own in self.predictors.items()})
        if not centring.frames:
            return centring, self.coefficients
        weights = to_flint(centring.transform()).solve(to_column(self.unrounded))
        return centring, to_floats(to_fractions(weights))

    def _encoded(self, name: str, values: Mapping[str, Any]) -> np.ndarray:
        if name not in values:
            raise InputError("fitting.needs_value", column=name)
        own = self.predictors[name]
        if not isinstance(own, Categories):
            return _numbers(name, own, np.asarray(values[name]))
        levels = np.asarray(values[name], object)
        codes = {level: code for code, level in enumerate(own.levels)}
        try:
            return np.array([codes[str(level)] for level in levels.flat]).reshape(levels.shape)
        except KeyError as error:
            raise InputError("fitting.unknown_level", level=error.args[0], column=name) from None


def _numbers(name: str, own: Quantity, given: np.ndarray) -> Array:
    try:
        if own.time and given.dtype.kind not in "iuf":
            return own.time.times(given)
        if given.dtype.kind not in "mM":  # NumPy would turn a date into a count of its own units
            return given.astype(float)
    except (TypeError, ValueError):
        pass
    raise InputError("fitting.bad_value", column=name)
