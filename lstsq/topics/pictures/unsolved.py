"""A view of a problem that does not give its answer away: nothing here depends on where the target's foot is."""

import math
from dataclasses import replace

import numpy as np

from lstsq.core import Array, length
from lstsq.topics.geometry import away_from, cross, is_right, unit
from lstsq.topics.pictures import viewpoint
from lstsq.topics.pictures.diagram import Diagram, Vectors

_REACH = 0.85  # of the target's length; with its margin the patch then holds the foot, wherever that is


def around_the_foot(vectors: Vectors) -> list[Array]:
    """Points of the span that frame the quarter over which the target stands, always out to the same distance."""
    target, reach = unit(vectors.target), _REACH * length(vectors.target)
    return [(reach if is_right(way, target) else math.copysign(reach, way @ target)) * way for way in vectors.span]


def basis(vectors: Vectors) -> Array:
    """Directions that start from the target, so that none of them is the residual's."""
    return np.asarray(np.linalg.qr(np.column_stack([vectors.target, vectors.columns[:, vectors.pivots]]))[0])


def camera(picture: Diagram, side_on: int | None) -> viewpoint.Camera:
    """The span lies level, and up is the coordinate axis that has the target most clearly above it.

    The column `side_on`, or else the target, runs across the screen: a slant toward the viewer would look square.
    """
    ways = [away_from(side * axis, picture.span) for axis in np.eye(3) for side in (-1, 1)]
    up = max((unit(way) for way in ways if length(way) > 0.3), key=lambda way: float(way @ picture.target))
    if side_on is None:
        return viewpoint.clearest(replace(picture, point=picture.target, residual=up))
    a = picture.columns[side_on]
    level = cross(unit(math.copysign(1, a @ picture.target) * a), up)
    return viewpoint.Camera(up, math.cos(viewpoint.ELEVATION) * level + math.sin(viewpoint.ELEVATION) * up)
