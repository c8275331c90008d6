"""The terms of a model. Each is one column of A."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

import numpy as np

from lstsq.core import Array, InputError
from lstsq.inputs.functions import Values
from lstsq.inputs.tables import brief
from lstsq.topics.fitting.basis import Function
from lstsq.topics.fitting.variables import Categories, Quantity, TimeAxis, Variable

MAX_TERMS = 100
MAX_ENTRIES = 20_000_000


@dataclass(frozen=True)
class Term:
    """One column of A: all ones, a power of `column`, 1 where `column` is `level`, or a function of `column`.

    `baseline` is the level that an indicator is compared with, if one has no term of its own. `unit` is the
    column's, and `time` says how its dates became numbers.
    """

    name: str
    kind: Literal["intercept", "power", "indicator", "function"]
    column: str = ""
    power: int = 0
    level: str = ""
    baseline: str | None = None
    unit: str = ""
    time: TimeAxis | None = None
    function: Function | None = field(default=None, repr=False, compare=False)
    code: int = field(default=0, repr=False)

    @property
    def is_constant(self) -> bool:
        return self.kind == "intercept" or (self.function is not None and self.function.is_constant)

    def notes(self) -> list[tuple[str, dict[str, object]]]:
        """What one must know to use its coefficient, as message keys with their values."""
        values: dict[str, object] = {"column": self.column, "unit": self.unit, "level": self.baseline}
        values["origin"] = self.time and self.time.origin_text
        applies = {
            "variable": self.function and self.column != "t",
            self.time.unit if self.time else "": self.time,
            "unit": self.unit,
            "baseline": self.baseline is not None,
        }
        return [(f"fitting.notes.{key}", values) for key, found in applies.items() if found and not self.is_constant]

    def floats(self, values: Mapping[str, np.ndarray]) -> Any:
        if self.kind == "intercept":
            return 1.0
        own = values[self.column]
        if self.function:
            return self.function.on(own).values
        if self.kind == "indicator" or self.power == 1:
            return own if self.power else own == self.code
        size = np.abs(own) ** self.power  # NumPy takes far longer over a negative base
        return np.copysign(size, own) if self.power % 2 else size

    def fractions(self, variables: Mapping[str, Variable], rows: int) -> Sequence[Fraction] | None:
        """The column exactly, or None if it has no short rational form."""
        if self.kind == "intercept":
            return [Fraction(1)] * rows
        own = variables[self.column]
        if isinstance(own, Categories):
            choices = Fraction(0), Fraction(1)
            return [choices[code == self.code] for code in own.values.tolist()]
        if own.fractions is None or self.power == 1:
            return own.fractions
        if self.function:
            return _exact_values(self.function, own.fractions)
        return [value**self.power for value in own.fractions]


def _exact_values(function: Function, points: list[Fraction]) -> list[Fraction] | None:
    values = []
    for point in points:
        if not isinstance(value := function.at(point), Fraction):
            return None
        values.append(value)
    return values


def model_terms(
    predictors: Mapping[str, Variable], degree: int, intercept: bool, basis: Sequence[Function], all_levels: bool
) -> tuple[Term, ...]:
    """The intercept, unless a basis function is a constant, and then each predictor's terms in turn."""
    wanted = intercept and not any(function.is_constant for function in basis)
    terms = [Term("intercept", "intercept")] if wanted else []
    for name, own in predictors.items():
        if isinstance(own, Categories):
            # Without an intercept, dropping a level would force that group's line through the origin.
            needs_all = not intercept and not any(term.kind == "indicator" for term in terms)
            terms += _indicators(name, own, all_levels or needs_all)
        else:
            terms += _functions(name, own, basis) if basis else _powers(name, own, degree)
    if not terms:
        raise InputError("fitting.no_terms")
    if len(terms) > MAX_TERMS:
        raise InputError("fitting.too_many_terms", terms=len(terms), limit=MAX_TERMS)
    return tuple(terms)


def _powers(name: str, own: Quantity, degree: int) -> list[Term]:
    return [
        Term(name if power == 1 else f"{name}^{power}", "power", name, power, unit=own.unit, time=own.time)
        for power in range(1, degree + 1)
    ]


def _functions(name: str, own: Quantity, basis: Sequence[Function]) -> list[Term]:
    """A list that opens as a polynomial does, with 1, t, t², has those powers marked, so that they can be centred."""
    powers = [0] * len(basis)
    first = int(basis[0].is_power(0))
    for power, function in enumerate(basis[first:], 1):
        if not function.is_power(power):
            break
        powers[first + power - 1] = power
    return [
        Term(each.text, "function", name, power, unit=own.unit, time=own.time, function=each)
        for each, power in zip(basis, powers, strict=True)
    ]


def _indicators(name: str, own: Categories, all_levels: bool) -> list[Term]:
    if len(own.levels) > MAX_TERMS:
        raise InputError("fitting.too_many_levels", column=brief(name), levels=f"{len(own.levels):,}", limit=MAX_TERMS)
    if len(own.levels) == 1 and not all_levels:
        raise InputError("fitting.one_level", column=brief(name), level=brief(own.levels[0]))
    baseline = None if all_levels else own.levels[0]
    return [
        Term(f"{name}={level}", "indicator", name, level=level, baseline=baseline, code=code)
        for code, level in enumerate(own.levels)
        if level != baseline
    ]


def design_matrix(
    terms: Sequence[Term], values: Mapping[str, np.ndarray], rows: int, known: Mapping[Function, Values] | None = None
) -> Array:
    """`known` has the functions that were evaluated at these values already."""
    A = np.empty((rows, len(terms)), order="F")
    with np.errstate(all="ignore"):
        for place, term in enumerate(terms):
            A[:, place] = known[term.function].values if known and term.function else term.floats(values)
    return A


@dataclass(frozen=True, eq=False)
class Design:
    """A model on the rows that are used: all that A is made from."""

    terms: Sequence[Term]
    predictors: Mapping[str, Variable]
    functions: Mapping[Function, Values]
    rows: int

    @cached_property
    def values(self) -> dict[str, np.ndarray]:
        return {name: own.values for name, own in self.predictors.items()}

    @property
    def errors(self) -> Array:
        """For each term, the length of what its evaluation may be off by."""
        return np.array([self.functions[term.function].error if term.function else 0.0 for term in self.terms])

    def matrix(self) -> Array:
        return design_matrix(self.terms, self.values, self.rows, self.functions)
