"""The true slice of the space of x in which a family of solutions is drawn.

With three or more unknowns it is the plane through 0, the shortest solution x⁺ and the chosen solution x. Its first
direction lies in Null A and its second in Row A, so the solutions in it are a level line, square to x⁺.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from lstsq.core import Array, Solution, Vector, length, to_floats
from lstsq.topics.geometry import PARALLEL, away_from, plane_along, unit
from lstsq.topics.pictures.landscape import Landscape, landscape
from lstsq.topics.solutions.family import Family, difference

_MAGNET = Fraction(3, 2)  # in notches: a drag that comes this near a marked solution lands on it


def _direction(v: Sequence[Fraction]) -> Array:
    """A unit vector, or zero, even where the entries lie beyond the range of floats."""
    largest = max(map(abs, v)) or 1
    return unit(to_floats([entry / largest for entry in v]))


@dataclass(frozen=True, eq=False)
class Trough:
    """The solutions x⁺ + s·heading run through the slice."""

    family: Family
    land: Landscape
    heading: Vector
    holds_basic: bool

    @cached_property
    def direction(self) -> Array:
        return _direction(self.heading)

    @cached_property
    def along(self) -> Array:
        """The direction of the line of solutions, in the slice's coordinates."""
        return self.direction @ self.land.directions

    @cached_property
    def _lead(self) -> int:
        """Which of the free variables passes its notches fastest along the line."""
        speeds = zip(self.family.values(self.heading), self.family.scales, strict=True)
        return max(enumerate(abs(speed) / scale.step for speed, scale in speeds), key=lambda pair: pair[1])[0]

    @cached_property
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


@lru_cache(maxsize=64)
def _sliced(solution: Solution, family: Family, heading: Vector, holds_basic: bool) -> Trough:
    directions = None
    if len(heading) > 2:
        row = _direction(family.shortest) if any(family.shortest) else max(solution.A, key=length)
        directions = plane_along([_direction(heading), row])
    return Trough(family, landscape(solution, directions), heading, holds_basic)


@lru_cache(maxsize=32)
def _home(solution: Solution, family: Family) -> Trough:
    """The slice through the textbook solution, turned so that the first slider moves x to the right."""
    heading = difference(family.basic, family.shortest)
    heading = heading if any(heading) else family.null_basis[0]
    sign = 1 if next(filter(None, family.values(heading))) > 0 else -1
    return _sliced(solution, family, tuple([sign * entry for entry in heading]), True)


def trough(solution: Solution, family: Family, x: Vector, side: int = 1) -> tuple[Trough, int]:
    """The slice for the solution x, and the side of x⁺ on which x lies. Where it can, it holds the textbook solution.

    Otherwise the plane turns about x⁺ to follow x, which stays on the given `side` so that it does not jump.
    """
    if not solution.rank:
        land = landscape(solution, through=to_floats(x))
        return Trough(family, land, family.null_basis[0], not any(x[2:])), 1
    home, offset = _home(solution, family), difference(x, family.shortest)
    away = _direction(offset)
    if length(away_from(away, [home.direction])) < PARALLEL:
        return home, -1 if away @ home.direction < 0 else 1
    size = side * max(map(abs, offset))
    return _sliced(solution, family, tuple([entry / size for entry in offset]), family.basic == family.shortest), side
