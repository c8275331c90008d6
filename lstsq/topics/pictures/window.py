"""The box of a plot that is in view, and when it has to change."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lstsq.core import Array

_FINEST = 1e-12  # of a range, relative to its distance from zero
_RANGE = (1e-306, 1e306)


@dataclass(frozen=True, eq=False)
class Window:
    middle: Array
    half: Array

    @cached_property
    def ranges(self) -> list[tuple[float, float]]:
        return list(zip((self.middle - self.half).tolist(), (self.middle + self.half).tolist(), strict=True))

    def size(self, axis: int) -> float:
        return 2 * float(self.half[axis])

    def holds(self, u: ArrayLike) -> bool:
        return bool((np.abs(np.asarray(u) - self.middle) <= self.half).all())

    def serves(self, held: Array, half: Array) -> NDArray[np.bool_]:
        """For each axis, whether it shows the rows of `held` clear of its ends, and is not much longer than needed."""
        return np.asarray((np.abs(held - self.middle) < 0.92 * self.half).all(axis=0) & (0.5 * self.half < half))

    def numbers(self) -> list[float]:
        return [*self.middle.tolist(), *self.half.tolist()]


def from_numbers(numbers: Sequence[float], axes: int) -> Window | None:
    """The window whose `numbers` these are, if anything can be drawn in it."""
    middle, half = numbers[:axes], numbers[axes:]
    if len(half) != axes or max(map(abs, numbers)) >= _RANGE[1]:
        return None
    is_wide = all(size > max(_FINEST / 4 * abs(centre), _RANGE[0]) for centre, size in zip(middle, half, strict=True))
    return Window(np.array(middle), np.array(half)) if is_wide else None


def around(*columns: Array, margin: float = 0.0, before: Window | None = None) -> Window:
    """A window with an axis for each column of values, and room at both ends. Axes from `before` stay if they serve."""
    held = np.array([(values.min(), values.max()) for values in columns], dtype=float).T
    middles, halves = [], []
    for low, high in held.T.tolist():
        size = max(abs(low), abs(high))
        span = high - low if high - low > max(_FINEST * size, 1e-300) else max(size, 1e-300) if size else 1.0
        middles.append(low / 2 + high / 2)
        halves.append((0.5 + margin) * span)
    middle, half = np.array(middles), np.array(halves)
    if before:
        kept = before.serves(held, half)
        middle, half = np.where(kept, before.middle, middle), np.where(kept, before.half, half)
    return Window(middle, half)
