"""The learner's wrong points as the picture shows them, and what it says about them."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from lstsq.core import Array, dot, length, square_root
from lstsq.topics.guess import steepest
from lstsq.topics.practice.entries import Vector
from lstsq.topics.practice.key import AnswerKey
from lstsq.views.drawing import Shape, Space, space_shapes
from lstsq.views.screens.practice.marking import Marking
from lstsq.views.typeset import decimal, equals, sub

_FARTHEST = 8  # times ‖b‖: the view makes room for a point up to here
_DRAWABLE = 10**6

Remark = tuple[str, dict[str, object]]  # the name of a message, and its values


class Attempt(NamedTuple):
    label: str
    exact: Vector
    point: Array
    is_near: bool


def drawable(vector: Vector | None) -> Array | None:
    return np.array(vector, dtype=float) if vector and max(map(abs, vector)) < _DRAWABLE else None


def attempts(key: AnswerKey, marking: Marking) -> Iterator[Attempt]:
    """A very distant point is brought nearer along its own direction, and still lies far out of view."""
    points = {"Ax": marking.missed_x and key.point(marking.missed_x), "p": marking.missed_point}
    for label, exact in points.items():
        if exact:
            shrink = max(Fraction(1), *(abs(entry) / _DRAWABLE for entry in exact))
            point = np.array([entry / shrink for entry in exact], dtype=float)
            yield Attempt(label, exact, point, length(point) <= _FARTHEST * length(key.solution.b))


def shapes(space: Space, marking: Marking, attempt: Attempt) -> list[Shape]:
    """Only Ax is sure to lie in Col A, and so to make a right triangle with the foot."""
    label, triangle = attempt.label, marking.shows_foot and attempt.label == "Ax"
    return space_shapes.attempt(space, attempt.point, triangle=triangle, label=label, miss=f"b − {label}")


def _length(vector: Vector) -> str:
    root = decimal(square_root(dot(vector, vector)))
    return f"{equals(root)}{root}"


def remarks(space: Space, key: AnswerKey, marking: Marking, attempt: Attempt) -> Iterator[Remark]:
    if attempt.label == "p":
        yield "own_point_outside" if marking.is_outside else "own_point", {}
    if not (attempt.is_near and space.diagram.holds(attempt.point)):
        yield "not_drawn", {"name": attempt.label}
    elif attempt.label == "Ax":
        miss = _length(key.miss(attempt.exact))
        if marking.shows_foot:
            best = _length(key.exact.residual)
            yield "barely_longer" if miss.split()[-1] == best.split()[-1] else "longer", {"length": miss, "best": best}
            return
        j, angle = steepest(key.solution, attempt.point)
        name = "barely_slanted" if angle == 90 else "slanted"
        yield name, {"length": miss, "column": f"a{sub(j + 1)}", "angle": angle}
