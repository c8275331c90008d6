"""Where to look from. A camera turns about its `up` axis, and `toward` points at the viewer."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from lstsq.core.solution import Array
from lstsq.topics.geometry import Diagram, away_from, cross, length, perpendicular_to, unit

ELEVATION = math.radians(26)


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
    if picture.residual.any() and picture.span:
        return unit(picture.residual)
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

    arrows = [seen(v) for v in (picture.b, picture.projection, *list(picture.columns.values())[:4]) if v.any()]
    if not picture.span:  # only the axes are left to give depth
        arrows += map(seen, np.eye(3))
    # With no plane to lie across, the arrows are farthest apart when seen end on, which must not shorten b.
    score = 4 * np.log(0.02 + abs(seen(picture.b))) * (len(picture.span) == 3)
    for first, second in combinations(arrows, 2):
        score += np.log(0.02 + np.minimum(abs(np.angle(first * second.conjugate())), 0.6))
    for arrow in arrows:
        score += np.log(0.02 + abs(arrow))
    # The right triangle reads best side on, opening to the right with its foot toward the viewer.
    foot = unit(picture.projection)
    score += 2.5 * (right @ foot) + 0.8 * (level @ foot)
    return Camera(up, math.cos(elevation) * level[np.argmax(score)] + math.sin(elevation) * up)


def edge_on(picture: Diagram) -> Camera:
    """Col A seen as a line, with the right triangle at its true shape."""
    up = _upright(picture)
    across = away_from(unit(picture.projection), [up])
    return Camera(up, cross(unit(across), up)) if length(across) > 0.5 else clearest(picture, 0.0)


def along_residual(picture: Diagram) -> Camera:
    """Straight down on Col A, where b hides its projection."""
    camera = clearest(picture, math.pi / 2 - 1e-4)  # short of the pole, where left and right are undefined
    if picture.span or not picture.residual.any():
        return camera
    return Camera(perpendicular_to([unit(picture.residual)]), unit(picture.residual))


PRESETS = {"reset": clearest, "edge": edge_on, "residual": along_residual}
