"""Dependent terms in floating point: those that rounding explains, and what each is a combination of.

All is done on the triangle R of the centred matrix W = AT. A column's noise is the length of its rounding errors.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from lstsq.core import Array, Vector, length, to_column, to_flint, to_floats, to_fractions, tolerance, triangle
from lstsq.core.dense import EPSILON, invert_triangle
from lstsq.core.rounding import LONG_DIGITS, decimal_places
from lstsq.inputs.tables.cells import spread_rows
from lstsq.topics.fitting.centring import Centring

_WITNESSES = 256


def data_noise(centring: Centring, values: Mapping[str, np.ndarray], rows: int) -> Array:
    """How far the rounding of saved floats moves each column of W. Centring and functions both magnify it."""
    magnified = {*centring.frames, *(term.column for term in centring.terms if term.function)}
    sample = spread_rows(rows, _WITNESSES)
    at = {name: own[sample] for name, own in values.items() if magnified}
    numbers = [name for name, own in at.items() if own.dtype.kind == "f"]
    saved = {name for name in numbers if decimal_places((values if name in magnified else at)[name]) is None}
    if not saved:
        return np.zeros(len(centring.terms))
    # Short decimals were floats too, when the long ones were computed from them.
    shifts = {name: 2 * EPSILON * np.abs(at[name]).clip(max=10 ** (LONG_DIGITS - 1)) for name in numbers}
    shifts |= {name: tolerance(rows, len(centring.terms)) * np.abs(at[name]) for name in saved}
    moved = at | {name: at[name] + shift for name, shift in shifts.items()}
    change = np.nan_to_num(centring.matrix(moved, len(sample)) - centring.matrix(at, len(sample)), posinf=0, neginf=0)
    return np.array([length(column) * math.sqrt(rows / len(sample)) for column in change.T])


def beyond_noise(R: Array, columns: Sequence[int], noise: Array) -> list[int]:
    """Those of these independent columns that the noise could not move into the span of the ones before."""
    kept: list[int] = []
    for column in columns:
        last = invert_triangle(triangle(R[:, [*kept, column]]))[:, -1]  # the combination that has length 1
        if np.abs(last) @ noise[[*kept, column]] < 1:
            kept.append(column)
    return kept


def null_vectors(R: Array, pivots: list[int], T: list[list[Fraction]], noise: Array) -> list[Vector]:
    """For each other column, a vector of Nul A. A term that only rounding gives a part in it gets none."""
    n, rank = len(T), len(pivots)
    free = [j for j in range(n) if j not in pivots]
    R = triangle(R[:, pivots + free])
    inverse = invert_triangle(R[:rank, :rank])
    sizes = np.array([length(column) for column in R.T[:rank]])
    rows = to_floats(entry for j in pivots for entry in T[j]).reshape(rank, n)
    exact_T, vectors = to_flint(T), []
    for place, column in enumerate(free):
        weights = np.zeros(n)
        weights[pivots], weights[column] = -inverse @ R[:rank, rank + place], 1
        slack = float(np.abs(weights) @ noise)
        step, absent = _without_parts(rows @ weights, rows[:, pivots] @ inverse, slack)
        weights[pivots] += inverse @ step
        weights[pivots] *= np.abs(weights[pivots]) * sizes > slack
        if not np.isfinite(weights).all():
            raise OverflowError
        vector = list(to_fractions(exact_T * to_column(weights.tolist())))
        for part in absent:
            vector[pivots[part]] = Fraction()
        vectors.append(tuple(vector))
    return vectors


def _without_parts(parts: Array, slopes: Array, slack: float) -> tuple[Array, list[int]]:
    """A step within Col W changes the `parts` by `slopes` times it. Takes away each part that a short step can.

    Returns the whole step, and the places of those parts.
    """
    whole, absent = np.zeros(len(parts)), list[int]()
    while len(absent) < len(parts):
        reaches = np.array([length(row) for row in slopes])
        costs = np.nan_to_num(np.abs(parts) / reaches, nan=np.inf)
        costs[absent] = np.inf
        place = int(costs.argmin())
        if costs[place] > slack:
            break
        direction = slopes[place] / reaches[place]
        step = direction * -(parts[place] / reaches[place])
        whole, parts, slopes = whole + step, parts + slopes @ step, slopes - np.outer(slopes @ direction, direction)
        absent.append(place)
    return whole, absent
