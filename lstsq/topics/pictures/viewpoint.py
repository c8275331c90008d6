"""Where to look from. A camera turns about its `up` axis, and `toward` points at the viewer."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from lstsq.core import Array, length
from lstsq.topics.geometry import away_from, cross, perpendicular_to, unit
from lstsq.topics.pictures.diagram import Diagram

ELEVATION = math.radians(26)
_SHORT_OF_POLE = 1e-4  # at the pole, left and right are undefined


@dataclass(frozen=True)
class Camera:
    up: Array
    toward: Array
    zoom: float = 1.0

    @property
    def screen(self) -> Array:
        """The directions that appear as right and as up."""
        right = unit(cross(self.up, self.toward))
        return np.array([right, cross(self.toward, right)])


def _upright(picture: Diagram) -> Array:
    """The direction in which Col A lies level and b stands above it."""
    if picture.span and length(rise := picture.rise):
        return rise
    if len(picture.span) in (1, 2):
        return perpendicular_to(picture.span)
    return np.array([0.0, 0.0, 1.0])


def clearest(picture: Diagram, elevation: float = ELEVATION) -> Camera:
    """Of the views from a little above Col A, the one in which the arrows are most clearly apart."""
    up = _upright(picture)
    east = perpendicular_to([up])
    north = cross(up, east)
    angles = np.linspace(0, 2 * np.pi, 72, endpoint=False)[:, None]
    level = np.cos(angles) * east + np.sin(angles) * north
    right = np.cos(angles) * north - np.sin(angles) * east
    judged = elevation if 0.2 < elevation < 1 else ELEVATION  # edge on and from straight above, arrows must overlap
    above = math.cos(judged) * up - math.sin(judged) * level

    def seen(v: Array) -> Array:
        return np.asarray(right @ unit(v) + 1j * (above @ unit(v)))

    arrows = [seen(v) for v in (picture.target, picture.point, *list(picture.columns.values())[:4]) if v.any()]
    if not picture.span:  # only the axes are left to give depth
        arrows += map(seen, np.eye(3))
    # With no plane to lie across, the arrows are farthest apart when seen end on, which must not shorten b.
    score = 4 * np.log(0.02 + abs(seen(picture.target))) * (len(picture.span) == 3)
    for first, second in combinations(arrows, 2):
        score += np.log(0.02 + np.minimum(abs(np.angle(first * second.conjugate())), 0.6))
    for arrow in arrows:
        score += np.log(0.02 + abs(arrow))
    # The right triangle reads best side on, opening to the right with its foot toward the viewer.
    foot = unit(picture.point)
    score += 2.5 * (right @ foot) + 0.8 * (level @ foot)
    return Camera(up, math.cos(elevation) * level[np.argmax(score)] + math.sin(elevation) * up)


def edge_on(picture: Diagram) -> Camera:
    """Col A seen as a line, with the right triangle at its true shape."""
    up = _upright(picture)
    across = away_from(unit(picture.point), [up])
    return Camera(up, cross(unit(across), up)) if length(across) > 0.5 else clearest(picture, 0.0)


def along_residual(picture: Diagram) -> Camera:
    """Where b hides the point. If that is its foot, or b itself, this is straight down on Col A."""
    up, toward = _upright(picture), unit(picture.residual)
    if toward.any() and not picture.span:
        return Camera(perpendicular_to([toward]), toward)
    if length(cross(up, toward)) > _SHORT_OF_POLE:
        return Camera(up, toward)
    return clearest(picture, math.pi / 2 - _SHORT_OF_POLE)


PRESETS = {"reset": clearest, "edge": edge_on, "residual": along_residual}
