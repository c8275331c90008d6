"""A landscape seen through a window: its contours and its heights there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from lstsq.core import Array, length
from lstsq.topics.geometry import chord
from lstsq.topics.pictures.landscape import LIMIT, Landscape
from lstsq.topics.pictures.window import Window, from_numbers
from lstsq.topics.tidy import tidy_step

_FINEST = 1e-10  # of a window, relative to its distance from zero: below this, floats are coarser than pixels
_MARGIN = 1.35
_RINGS = 8
_OUTSIDE = 1.6  # in half-widths of the window, from its middle: beyond its corners
_ARC = np.linspace(0, 1, 29)
_LABEL_ENDS = np.array([[-0.9, -0.6], [0.6, -0.9], [0.9, 0.6], [-0.6, 0.9]])


@dataclass(frozen=True, eq=False)
class ContourWindow(Window):
    step: float  # the gap from one contour to the next

    def numbers(self) -> list[float]:
        return [*super().numbers(), self.step]

    def has_aspect(self, aspect: float | None) -> bool:
        return not aspect or len(self.half) == 1 or math.isclose(self.half[0], aspect * self.half[1])


@lru_cache(maxsize=256)
def recalled(numbers: tuple[float, ...], axes: int) -> ContourWindow | None:
    """The same object for the same numbers, so that what was drawn for it can be used again."""
    box = from_numbers(numbers[:-1], axes)
    return ContourWindow(box.middle, box.half, numbers[-1]) if box and 1e-306 < numbers[-1] < 1e306 else None


def _extents(land: Landscape, gap: float) -> Array:
    """Half the box around the contour at this gap. A long contour is cut short, and a level axis gets 0."""
    slopes = [length(column) for column in land.R.T]
    sine = max(land.R[1, 1] / slopes[1], 0.15) if land.dimension == 2 and all(slopes) else 1.0
    return np.array([gap / slope / float(sine) if slope else 0.0 for slope in slopes])


def window(
    land: Landscape, points: ArrayLike = (), *, aspect: float | None = None, before: ContourWindow | None = None
) -> ContourWindow:
    """A window on the lowest point and on `points` (rows of coordinates). The one `before` is kept while it serves.

    With an `aspect` (width over height) the window suits equal scales; without, each axis gets a scale of its own.
    """
    held = np.vstack([land.centre, np.reshape(points, (-1, land.dimension))])
    held = held[(np.abs(held) < LIMIT).all(axis=1)]
    if not (land.drawable and len(held)):
        return ContourWindow(np.zeros(land.dimension), np.array([aspect or 1.0, 1.0])[: land.dimension], 1.0)
    middle, spread = held.min(axis=0) / 2 + held.max(axis=0) / 2, np.ptp(held, axis=0) / 2
    gap = 0.3 * float(land.gaps(held).max()) or land.floor or 0.5 * float(land.gaps(0 * middle)) or 1.0
    extents = np.fmin(_extents(land, gap), LIMIT)
    if aspect and land.dimension == 2:
        shape = np.array([aspect, 1.0])
        sizes = spread if spread.any() else extents
        half = shape * (max(sizes / shape) or float(np.abs(middle).max()) or 1.0)
        half = np.maximum(half, shape * max(_FINEST * float(np.abs(middle).max()), 1 / LIMIT))
    else:
        half = np.maximum(spread, extents)
        half = np.maximum(np.where(half > 0, half, half.max() or 1.0), np.maximum(_FINEST * np.abs(middle), 1 / LIMIT))
    half = _MARGIN * half
    if before and before.has_aspect(aspect) and before.serves(held, half).all():
        middle, half = before.middle, before.half
    corners = middle + half * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])[:, : land.dimension]
    step = float(tidy_step(1.4 * float(land.gaps(corners).max()) / _RINGS or 1.0))
    return ContourWindow(middle, half, step)


@dataclass(frozen=True)
class ContourMap:
    """Over a line, the map is a side view: the landscape is a parabola, and a point is drawn at its height."""

    land: Landscape
    view: ContourWindow

    @property
    def rings(self) -> list[float]:
        """Evenly spaced gaps, enough to fill the window."""
        return [k * self.view.step for k in range(1, 2 * _RINGS)]

    @cached_property
    def power(self) -> int:
        """The even power of ten in which errors are counted: 0, unless they would be unreadable or overflow."""
        power = math.floor(math.log10(math.hypot(self.land.floor, _RINGS * self.view.step)))
        return 0 if abs(power) < 7 else 2 * power

    def heights(self, u: ArrayLike) -> Array:
        """‖b − Ax‖² for each row of coordinates, in units of 10 to the `power`."""
        with np.errstate(all="ignore"):
            distances = np.hypot(self.land.floor, self.land.gaps(u)) / 10.0 ** (self.power // 2)
            return np.asarray(np.fmin(distances, 1e100) ** 2)

    def top(self, u: Array, like: Landscape | None) -> float:
        """The greatest height at u, of this landscape or of one whose scale it is to be seen on."""
        maps = [self, ContourMap(like, self.view)] if like else [self]
        tops = [float(own.heights(u).max()) for own in maps if own.land.drawable and own.power == self.power]
        return max(tops, default=0.0) or 1.0

    def spots(self, u: ArrayLike) -> Array:
        """Where rows of coordinates are drawn."""
        points = np.clip(np.nan_to_num(np.reshape(u, (-1, self.land.dimension))), -1e305, 1e305)
        return points if self.land.dimension == 2 else np.column_stack([points, self.heights(points)])

    def chord(self, point: Array, along: Array) -> Array:
        """The ends of the part of a line that lies in the window, as rows of coordinates."""
        return np.reshape(chord(point.tolist(), along.tolist(), self.view.ranges), (-1, self.land.dimension))

    def label_places(self) -> Array:
        """A point in view on every other contour, along a line from the lowest point: on it the gap grows evenly."""
        ends = self.view.middle + self.view.half * _LABEL_ENDS
        gaps = self.land.gaps(ends)
        end, widest = ends[gaps.argmax()], float(gaps.max())
        places = [end + (1 - gap / widest) * (self.land.centre - end) for gap in self.rings[1::2] if gap < widest]
        return np.reshape([u for u in places if self.view.holds(u)], (-1, 2))

    def valley(self) -> float:
        """The angle, within a window that is drawn square, at which the landscape rises least."""
        R, half = self.land.R, self.view.half
        with np.errstate(all="ignore"):
            across, up = np.linalg.svd(np.nan_to_num(R / np.abs(R).max() * (half / half.max())))[2][-1]
        return math.atan2(up, across)

    def draped(self, corners: Array) -> Array:
        """A path, subdivided so that it follows the landscape when it is `laid` on it."""
        if len(corners) > 1:
            along = np.linspace(0, len(corners) - 1, (len(corners) - 1) * max(2, 160 // len(corners)) + 1)
            corners = np.column_stack([np.interp(along, range(len(corners)), column) for column in corners.T])
        return self.laid(corners)

    def laid(self, u: Array) -> Array:
        """Rows of two coordinates with their heights. Outside the window they are NaN."""
        with np.errstate(all="ignore"):
            inside = (np.abs(u - self.view.middle) <= 1.001 * self.view.half).all(axis=1, keepdims=True)
        return np.where(inside, np.column_stack([u, self.heights(u)]), np.nan)

    def outlines(self, gaps: Sequence[float]) -> list[Array]:
        """For each gap whose contour comes near the window, a closed outline; the gap 0 gives the floor of a trough.

        Inside the window each is the true ellipse, or pair of parallel lines; it is cut short and closed outside.
        """
        land, view = self.land, self.view
        if not (land.drawable and land.R.any()):
            return []
        with np.errstate(all="ignore"):
            # In units of the window, and rescaled so that nothing overflows.
            size, reach = float(np.abs(land.R).max()), float(view.half.max())
            (a, b), (_, d) = ((land.R / size) * (view.half / reach)).tolist()
            scale = max(abs(a), abs(b), abs(d)) or 1.0
            a, b, d = a / scale, b / scale, d / scale
            steep = (math.hypot(a + d, b) + math.hypot(a - d, b)) / 2
            gentle = abs(a * d) / (steep or 1.0)
            angle = math.atan2(2 * a * b, a * a - b * b - d * d) / 2
            turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
            across, along = turn @ ((land.centre - view.middle) / view.half)
            radii = np.array(gaps)[:, None] / size / reach / scale
            widths, lengths = radii / steep, np.where(gentle > 0, np.minimum(radii / gentle, 1e100), 1e100)
            # Only the stretch of each contour that runs past the window is sampled, so thin ones stay smooth.
            first, last = (np.arcsin(np.clip((side * _OUTSIDE - along) / lengths, -1, 1)) for side in (-1, 1))
            near = ((first < last) & (np.abs(widths - abs(across)) < _OUTSIDE))[:, 0]
            angles = (first + (last - first) * (_ARC if gentle else _ARC[[0, -1]]))[near]
            out, on = widths[near] * np.cos(angles), along + lengths[near] * np.sin(angles)
            sideways = np.clip(across + np.hstack([out, -out[:, ::-1], out[:, :1]]), -4, 4)
            outlines = np.stack([sideways, np.hstack([on, on[:, ::-1], on[:, :1]])], axis=-1)
            return list(view.middle + outlines @ turn * view.half)
