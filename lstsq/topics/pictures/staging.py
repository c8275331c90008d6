"""How much of the space is in view, and the patch of Col A that is drawn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

import numpy as np

from lstsq.core import Array, length
from lstsq.topics.geometry import chord
from lstsq.topics.pictures.diagram import Diagram
from lstsq.topics.pictures.viewpoint import Camera
from lstsq.topics.tidy import tidy_step

_READABLE = (1 / 9, 6)  # a column's drawn length, as a multiple of ‖b‖
_MARGIN = 1.2
_REACH = 2.5  # how many radii from the origin the walk may wander and still be drawn
_LABEL_ROOM = 0.19  # in radii
_SMALLEST_FRAME = (0.9, 0.6)


@dataclass(frozen=True)
class Stage:
    """What is in view, and the round factor by which each column is drawn (1 unless it would be unreadable).

    `radius` is the size of the scene. `frame` is the half width and half height of the view, in radii, along the two
    directions `screen` in which the camera faced when the stage was set.
    """

    centre: Array
    radius: float
    frame: Array
    screen: Array
    factors: tuple[float, ...]

    def numbers(self) -> list[float]:
        return [*self.centre.tolist(), self.radius, *self.frame.tolist(), *self.screen.ravel().tolist(), *self.factors]

    @staticmethod
    def of(numbers: Sequence[float]) -> "Stage | None":
        if len(numbers) < 13 or min(*numbers[3:6], *numbers[12:]) <= 0:
            return None
        values = np.array(numbers[:12])
        return Stage(values[:3], numbers[3], values[4:6], values[6:].reshape(2, 3), tuple(numbers[12:]))

    def shows(self, points: Array) -> bool:
        offsets = points - self.centre
        near = np.abs(offsets).max() < 1.5 * self.radius
        return bool(near and (np.abs(offsets @ self.screen.T) < 0.97 * self.radius * self.frame).all())


def _factor(column: float, reference: float, before: float) -> float:
    for factor in (1.0, before):
        if not column or _READABLE[0] * reference <= column * factor <= _READABLE[1] * reference:
            return factor
    return float(tidy_step(0.7 * reference / column))


def stage(picture: Diagram, camera: Camera, before: Stage | None = None, also: Sequence[Array] = ()) -> Stage:
    """A stage for the picture and the walk to its point Ax.

    The one `before` is kept while it still serves, so that edits do not rescale.
    """
    x = picture.vectors.x
    sizes = [length(picture.columns[j]) if j in picture.columns else 0.0 for j in range(len(x))]
    reference = length(picture.target) or max(sizes) or 1.0
    earlier = (*(before.factors if before else ()), *[1.0] * len(x))
    factors = tuple(_factor(size, reference, factor) for size, factor in zip(sizes, earlier, strict=False))
    tips = [a * factors[j] for j, a in picture.columns.items()]
    points = np.array([np.zeros(3), picture.target, picture.point, *tips, *also])
    centre = points.min(axis=0) / 2 + points.max(axis=0) / 2
    radius = _MARGIN * (max(map(length, points - centre)) or 1.0)
    if before and radius > 0.55 * before.radius and before.shows(points):
        return replace(before, factors=factors)
    screen = camera.screen
    seen = (points - centre) @ screen.T / radius
    extremes = [seen - _LABEL_ROOM, seen + _LABEL_ROOM]
    if picture.span:
        bounds = patch(picture, [*tips, *also, *walk(picture, x, radius)], radius)
        corners = np.array(list(product(*bounds)))
        extremes.append((corners @ np.array(picture.span) - centre) @ screen.T / radius)
    low, high = np.vstack(extremes).min(axis=0), np.vstack(extremes).max(axis=0)
    frame = np.maximum((high - low) / 2 + 0.03, _SMALLEST_FRAME)
    return Stage(centre + radius * (low + high) / 2 @ screen, radius, frame, screen, factors)


def walk(picture: Diagram, x: Array, radius: float) -> list[Array]:
    """The corners of the walk x₁a₁ + x₂a₂ + …, or none if it would leave the picture."""
    if picture.kind == "slice":
        return []
    corners = [np.zeros(3)]
    for j, weight in enumerate(x.tolist()):
        if not abs(weight) * length(picture.columns[j]) <= 2 * _REACH * radius:
            return []
        corners.append(corners[-1] + weight * picture.columns[j])
    return corners if max(map(length, corners)) <= _REACH * radius else []


def patch(picture: Diagram, others: Sequence[Array], radius: float) -> list[tuple[float, float]]:
    """For each direction of the span, a roomy interval for the point, a target in the span, and near `others`."""
    span, lying = picture.span, [picture.point] if length(picture.rise) else [picture.point, picture.target]
    bounds, points = [], [point for point in [*lying, *others] if length(point) <= _REACH * radius]
    for along in (np.array(span) @ np.array([np.zeros(3), *points]).T).tolist():
        low, high = min(along), max(along)
        room = max(0.24 * radius, (1.1 * radius - (high - low)) / 2) if len(span) < 3 else 0.08 * radius
        bounds.append((low - room, high + room))
    return bounds


def grid_step(gap: float, radius: float) -> Fraction:
    """How many times a column lies between grid lines, when once would put them `gap` apart."""
    return Fraction(1) if radius / 9 <= gap <= 1.7 * radius else tidy_step(radius / 3.5 / gap)


def rulings(
    column: Sequence[float], along: Sequence[float], bounds: Sequence[tuple[float, float]], radius: float
) -> tuple[list[list[float]], Fraction]:
    """Lines parallel to `along` through round multiples of `column`, cut to a rectangle of the plane.

    Returns the ends of the lines, two by two, and the multiple from one line to the next.
    """
    size = math.hypot(*along) or 1.0
    dx, dy = along[0] / size, along[1] / size
    gap = abs(column[1] * dx - column[0] * dy)
    if not 1e-290 < gap / radius < 1e290:
        return [], Fraction(1)
    step = grid_step(gap, radius)
    gap *= float(step)
    offsets = [y * dx - x * dy for x in bounds[0] for y in bounds[1]]
    ends = []
    for k in range(math.ceil(min(offsets) / gap), math.floor(max(offsets) / gap) + 1)[:200]:
        ends += chord((-dy * k * gap, dx * k * gap), (dx, dy), bounds)
    return ends, step
