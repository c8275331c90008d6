"""From a table and the choice of a model to a Fit."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from numbers import Integral
from os import PathLike
from typing import Any

import numpy as np

from lstsq.core import InputError, Vector, to_float
from lstsq.inputs.functions import Values
from lstsq.inputs.tables import Column, DateColumn, Lines, NumberColumn, Table, as_table, brief
from lstsq.inputs.tables.cells import Mask
from lstsq.topics.fitting.basis import Function, read_basis
from lstsq.topics.fitting.estimates import estimate
from lstsq.topics.fitting.result import Dependency, Fit
from lstsq.topics.fitting.terms import MAX_ENTRIES, MAX_TERMS, Design, Term, model_terms
from lstsq.topics.fitting.variables import Quantity, as_numbers, variable


def fit(
    table: Table | str | PathLike[str] | Mapping[str, Any],
    y: str,
    x: str | Sequence[str],
    degree: int = 1,
    intercept: bool = True,
    basis: str | Sequence[str] | None = None,
    all_levels: bool = False,
) -> Fit:
    """Fit column y by least squares on the columns x. A row is left out only if one of those is missing.

    The table is one from `read_table`, a path, a data frame or a dictionary of columns.

    Each predictor of numbers or dates enters with its powers up to `degree`, or as the `t` of the `basis` functions,
    such as "1, sin(t), cos(t)". A column of text enters as an indicator for each level but the first in sorted order;
    `all_levels` keeps that one too.

    >>> line = fit({"t": [0, 1, 2], "b": [6, 0, 0]}, y="b", x="t")
    >>> line.terms, line.coefficients.tolist()
    (('intercept', 't'), [5.0, -3.0])
    """
    if not isinstance(degree, Integral) or not 0 <= degree <= MAX_TERMS:
        raise InputError("fitting.bad_degree", limit=MAX_TERMS)
    table = as_table(table)
    response, chosen = _columns(table, y, list(x) if isinstance(x, Iterable) and not isinstance(x, str) else [x])
    functions = _basis(basis, chosen, degree)
    if functions:  # before they are evaluated
        _check_size(np.count_nonzero(response.present & chosen[0].present), len(functions))
    used, left_out, evaluated = _usable_rows(table, response, chosen, functions)
    predictors = {column.name: variable(column, used) for column in chosen}
    terms = model_terms(predictors, int(degree), intercept, functions, all_levels)
    rows = np.flatnonzero(used)
    _check_size(len(rows), len(terms))

    # A full set of indicators adds up to the column of ones.
    centred = any(term.is_constant or (term.kind == "indicator" and term.baseline is None) for term in terms)
    found = estimate(Design(terms, predictors, evaluated, len(rows)), Quantity(response, used), centred)
    return Fit(
        y=response.name,
        y_unit=response.unit,
        terms=tuple(term.name for term in terms),
        coefficients=found.solution.x,
        standard_errors=tuple(found.errors.get(place) for place in range(len(terms))),
        residual_sd=found.residual_sd,
        r_squared=found.r_squared,
        centred=centred,
        rows_used=len(rows),
        dependencies=tuple(_dependency(vector, terms) for vector in found.null_basis),
        left_out=tuple(left_out),
        model=terms,
        solution=found.solution,
        rows=rows,
        lines=table.lines[rows] if left_out else table.lines,
        predictors=predictors,
        unrounded=found.x,
    )


def _check_size(rows: int, terms: int) -> None:
    if rows * terms > MAX_ENTRIES:
        raise InputError("fitting.too_large", rows=f"{rows:,}", terms=terms, limit=f"{MAX_ENTRIES:,}")


def _columns(table: Table, y: str, x: list[str]) -> tuple[NumberColumn, list[Column]]:
    if len(x) > MAX_TERMS:
        raise InputError("fitting.too_many_terms", terms=len(x), limit=MAX_TERMS)
    response, *chosen = columns = table.read([y, *x])
    for place, column in enumerate(columns):
        if column in columns[:place]:
            raise InputError("fitting.used_twice", column=brief(column.name))
    if isinstance(response, DateColumn) and response.clock:
        response = as_numbers(response)
    if not isinstance(response, NumberColumn):
        row = int(response.present.argmax())
        text = table.cells[table.columns.index(response.name)].text(row)
        raise InputError("fitting.y_not_numbers", column=brief(response.name), text=brief(text), line=table.lines[row])
    for column in columns:
        if column.fault:
            raise copy(column.fault)  # a raised error holds its traceback, and the table would keep that alive
    return response, chosen


def _basis(basis: str | Sequence[str] | None, chosen: list[Column], degree: int) -> list[Function]:
    if basis is None:
        return []
    if len(chosen) != 1 or chosen[0].kind == "text":
        raise InputError("fitting.basis_needs_one")
    if degree != 1:
        raise InputError("fitting.basis_with_degree")
    functions = read_basis(basis, chosen[0].name)
    if not functions:
        raise InputError("fitting.no_terms")
    if len(functions) > MAX_TERMS:
        raise InputError("fitting.too_many_terms", terms=len(functions), limit=MAX_TERMS)
    return functions


def _usable_rows(
    table: Table, response: Column, chosen: list[Column], functions: list[Function]
) -> tuple[Mask, list[Lines], dict[Function, Values]]:
    """The rows that have all they need, the others by cause, and each function at the former."""
    used = np.ones(table.rows, bool)
    left_out = []

    def leave_out(reason: str, name: str, good: Mask, if_none_is_left: str) -> None:
        if (bad := used & ~good).any():
            left_out.append(Lines(f"fitting.left_out.{reason}", table.lines[bad], name))
            used[bad] = False
            if not used.any():
                raise InputError(if_none_is_left)

    for column in (response, *chosen):
        leave_out("missing", column.name, column.present, "fitting.no_rows")
    complete = used.copy()
    if not functions or not isinstance(predictor := variable(chosen[0], complete), Quantity):
        return used, left_out, {}
    evaluated = {function: function.of(predictor) for function in functions}
    for function, (values, _) in evaluated.items():
        defined = np.zeros(table.rows, bool)
        defined[complete] = ~np.isnan(values)
        leave_out("undefined", function.text, defined, "fitting.never_defined")
    kept = slice(None) if (used == complete).all() else used[complete]
    return used, left_out, {function: Values(values[kept], error) for function, (values, error) in evaluated.items()}


def _dependency(vector: Vector, terms: Sequence[Term]) -> Dependency:
    *earlier, last = (place for place, weight in enumerate(vector) if weight)
    return Dependency(terms[last].name, tuple((to_float(-vector[j] / vector[last]), terms[j].name) for j in earlier))
