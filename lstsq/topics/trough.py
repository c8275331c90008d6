"""The true slice of the space of x in which a family of solutions is drawn.

With three or more unknowns it is the plane through 0, the shortest solution x⁺ and the chosen solution x. Its first
direction lies in Null A and its second in Row A, so the solutions in it are a level line, square to x⁺.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lstsq.core.rationals import Vector, to_floats
from lstsq.core.solution import Array, Solution
from lstsq.topics.family import Family, difference
from lstsq.topics.geometry import PARALLEL, away_from, length, unit
from lstsq.topics.landscape import Landscape, landscape, plane_along

_MAGNET = Fraction(3, 2)  # in notches: a drag that comes this near a marked solution lands on it


def _direction(v: Sequence[Fraction]) -> Array:
    """A unit vector, or zero, even where the entries lie beyond the range of floats."""
    largest = max(map(abs, v)) or 1
    return unit(to_floats([entry / largest for entry in v]))


@dataclass(frozen=True, eq=False)
class Trough:
    """The solutions x⁺ + s·heading run through the slice. `side` is the sign of s for the chosen solution."""

    family: Family
    land: Landscape
    heading: Vector
    side: int
    holds_basic: bool

    @property
    def along(self) -> Array:
        """The direction of the line of solutions, in the slice's coordinates."""
        return _direction(self.heading) @ self.land.directions

    @property
    def _lead(self) -> int:
        """Which of the free variables passes its notches fastest along the line."""
        speeds = zip(self.family.values(self.heading), self.family.scales, strict=True)
        return max(enumerate(abs(speed) / scale.step for speed, scale in speeds), key=lambda pair: pair[1])[0]

    @property
    def notch_length(self) -> float:
        """The distance along the line from one notch to the next."""
        per_notch = self.family.scales[self._lead].step / self.heading[self.family.free[self._lead]]
        return length(to_floats([entry * per_notch for entry in self.heading]))

    def nearest(self, distance: float) -> tuple[Vector, int]:
        """The free variables of a round solution about this far along the line from x⁺, and its side."""
        family, lead = self.family, self._lead
        scale, speeds = family.scales[lead], family.values(self.heading)
        notches = min(max(distance / (self.notch_length or 1.0), -1e3), 1e3) * (1 if speeds[lead] > 0 else -1)
        wanted = scale.best + Fraction(notches) * scale.step
        mark = min([scale.best, *[Fraction()] * self.holds_basic], key=lambda value: abs(value - wanted))
        value = mark if abs(mark - wanted) < _MAGNET * scale.step else scale.value(scale.notch(wanted))
        s = (value - scale.best) / speeds[lead]
        values = [other.best + s * speed for other, speed in zip(family.scales, speeds, strict=True)]
        return tuple(values), -1 if s < 0 else 1


def trough(solution: Solution, family: Family, x: Vector, side: int = 1) -> Trough:
    """The slice for the solution x. Where it can, it holds the textbook solution too.

    Otherwise the plane turns about x⁺ to follow x, which stays on the given `side` so that it does not jump.
    """
    shortest = family.shortest
    heading = difference(family.basic, shortest) if family.basic != shortest else family.null_basis[0]
    if next(value for value in family.values(heading) if value) < 0:
        heading = tuple([-entry for entry in heading])
    offset = difference(x, shortest)
    home, away = _direction(heading), _direction(offset)
    at_home = length(away_from(away, [home])) < PARALLEL
    if at_home:
        side = -1 if away @ home < 0 else 1
    else:
        heading = tuple([side * entry for entry in offset])
    if len(x) <= 2 or not solution.rank:
        land = landscape(solution, through=None if len(x) <= 2 else np.nan_to_num(to_floats(x)))
    else:
        row = _direction(shortest) if any(shortest) else max(solution.A, key=length)
        land = landscape(solution, plane_along([_direction(heading), row]))
    return Trough(family, land, heading, side, at_home or family.basic == shortest)
