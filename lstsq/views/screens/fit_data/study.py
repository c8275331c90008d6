"""A fit with what the pictures need of it, made once for each table and model."""

import json
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np

from lstsq.core import Array, InputError, Solution
from lstsq.inputs.tables.cells import Integers
from lstsq.topics.fitting import Fit, equation_numbers, fit, grid_cells
from lstsq.topics.fitting.variables import Categories, Quantity
from lstsq.topics.pictures import thinning
from lstsq.views.engine import Context, pick, stamp
from lstsq.views.engine.keys import FILE
from lstsq.views.screens.fit_data import keys
from lstsq.views.screens.fit_data.model import Model, model
from lstsq.views.screens.fit_data.source import Loaded, source

MOST_LINKED = 400  # up to this many points, each lights up its own row
FIRST_LINKED = 20
_MOST_CURVES = 6
_MOST_GROUPS = 12
_LARGEST = 1e300


@dataclass(frozen=True, eq=False)
class Study:
    fit: Fit

    @cached_property
    def quantities(self) -> dict[str, Quantity]:
        return {name: own for name, own in self.fit.predictors.items() if isinstance(own, Quantity)}

    @cached_property
    def categories(self) -> dict[str, Categories]:
        return {name: own for name, own in self.fit.predictors.items() if isinstance(own, Categories)}

    @cached_property
    def kind(self) -> Literal["curve", "groups", "mean", "plane", "fitted"]:
        """How the data are plotted. A "curve" is drawn once for each category, if there are a few."""
        levels = [len(own.levels) for own in self.categories.values()]
        if len(self.quantities) == 1 and len(levels) <= 1 and sum(levels) <= _MOST_CURVES:
            return "curve"
        if not self.quantities and len(levels) <= 1 and sum(levels) <= _MOST_GROUPS:
            return "groups" if levels else "mean"
        return "plane" if len(self.quantities) == 2 and not levels else "fitted"

    @property
    def moves_across(self) -> bool:
        """Dates and categories stay as they are, so their points move only up and down."""
        return self.kind == "curve" and not next(iter(self.quantities.values())).time

    @property
    def takes_points(self) -> bool:
        """Whether a place on the plot says all that a new row needs."""
        return self.moves_across and not self.categories

    @property
    def is_straight(self) -> bool:
        return all(term.kind != "function" and term.power <= 1 for term in self.fit.model)

    @cached_property
    def across(self) -> Array:
        """Each row's place from left to right."""
        if self.kind == "curve":
            return next(iter(self.quantities.values())).values
        if self.kind == "groups":
            codes = next(iter(self.categories.values())).values
            order = np.argsort(codes, kind="stable")
            sizes = np.bincount(codes)
            ranks = np.empty(len(codes))
            ranks[order] = np.arange(len(codes)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
            return np.asarray(codes + 0.7 * ((ranks + 0.5) / sizes[codes] - 0.5))  # side by side within a group
        return self.fit.lines.astype(float) if self.kind == "mean" else self.fit.solution.projection

    @cached_property
    def shown(self) -> Integers:
        """The rows that are drawn. They begin with the `linked` ones."""
        solution = self.fit.solution
        if self.fit.rows_used <= thinning.MOST_POINTS:
            return np.arange(self.fit.rows_used)
        edges = [own.values for own in self.quantities.values()] if self.kind == "plane" else [self.across]
        kept = thinning.thin(solution.residual, [solution.b, *edges], thinning.MOST_POINTS - self.linked)
        return np.union1d(np.arange(self.linked), kept)

    @property
    def linked(self) -> int:
        """How many of the first rows are written out, and tied to their points."""
        return self.fit.rows_used if self.fit.rows_used <= MOST_LINKED else FIRST_LINKED

    @cached_property
    def words(self) -> list[str]:
        """For each linked row, the word by which pointing finds it. It counts the table's rows from 1."""
        return [f"row-{row + 1}" for row in self.fit.rows[: self.linked].tolist()]

    @cached_property
    def geometry(self) -> Solution:
        return thinning.compact(self.fit.solution)

    @cached_property
    def drawable(self) -> bool:
        """Whether differences and margins of the numbers stay within the range of floats."""
        solution = self.fit.solution
        arrays = (solution.A, solution.b, solution.x, *(own.values for own in self.quantities.values()))
        return all(array.min() >= -_LARGEST and array.max() <= _LARGEST for array in arrays)

    @cached_property
    def numbers(self) -> tuple[Decimal, ...]:
        return equation_numbers(self.fit)

    @cached_property
    def cells(self) -> tuple[list[list[str]], list[str]] | None:
        return grid_cells(self.fit)


def _make(found: Loaded, chosen: Model) -> Study:
    degree = int(chosen.degree) if chosen.degree.isdecimal() and len(chosen.degree) < 9 else -1
    return Study(fit(found.table, chosen.y, chosen.x, degree, chosen.intercept, chosen.basis, chosen.all_levels))


_remembered = lru_cache(maxsize=32)(_make)


def study(ctx: Context) -> Study:
    """Raises `InputError` if the table cannot be read or the model cannot be fitted."""
    found = source(ctx)
    return study_of(ctx, found, model(ctx, found))


def study_of(ctx: Context, found: Loaded, chosen: Model) -> Study:
    if not ctx.upload:
        return _remembered(found, chosen)
    cache = ctx.upload.cache  # so that nothing made from a file outlives it
    if cache.get("model") != chosen:
        cache.update(study=_make(found, chosen), model=chosen)
    kept: Study = cache["study"]
    return kept


def recipe_stamp(ctx: Context) -> str:
    """It changes with anything that the fit depends on."""
    return stamp(json.dumps(pick(keys.RECIPE, ctx.state)))


def last_good(ctx: Context) -> Study | None:
    """The fit as it was before a cell or the model went wrong."""
    recipe = ctx[keys.GOOD]
    if recipe is not None and FILE.read(recipe) == ctx[FILE]:
        with suppress(InputError):
            return study(ctx.with_state(recipe))
    return None
