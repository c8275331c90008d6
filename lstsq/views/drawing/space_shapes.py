"""The shapes in the space of b: Col A, the columns, b, its projection and the residual."""

import math
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import product
from typing import Literal, get_args

import numpy as np

from lstsq.core import Array, length
from lstsq.topics.geometry import unit
from lstsq.topics.pictures import staging
from lstsq.views.drawing.scene import right_angle, shape
from lstsq.views.drawing.space import Space
from lstsq.views.engine.scenes import Shape, Style
from lstsq.views.typeset import Role, sub, sup

Layer = Literal["axes", "column-space", "columns", "b", "projection", "residual", "right-angle", "path"]
LAYERS: frozenset[Layer] = frozenset(get_args(Layer))
GIVEN: frozenset[Layer] = frozenset(["axes", "column-space", "columns", "b"])  # the problem without its answer
ORIGIN = np.zeros(3)
LEG: Style = {"width": 2, "dash": True, "middle": True, "minor": True}  # of a walk


def multiple(factor: Fraction | float, column: int) -> str:
    """A round multiple of a column, as in `2a₁`, `a₁/10` or `10⁻⁹a₁`."""
    name = f"a{sub(column + 1)}"
    if factor == 1:
        return name
    digit, power = f"{float(factor):.0e}".split("e")
    if abs(int(power)) > 3:
        return f"{digit}×".removeprefix("1×") + f"10{sup(int(power))}{name}"
    return f"{round(factor)}{name}" if factor > 1 else f"{name}/{round(1 / factor)}"


def axes(space: Space) -> list[Shape]:
    """The coordinate axes, named after the rows they stand for."""
    if space.diagram.kind != "literal":
        return []
    centre, radius, flat, shapes = space.stage.centre.tolist(), space.stage.radius, space.diagram.flat, []
    for row, direction in enumerate(space.diagram.basis):
        reach = max(0.4 * radius, centre[row] + (0.85 if flat else 0.35) * radius)
        name = space.ctx.text("picture.axis", row=row + 1)
        back = min(-0.3 * radius, centre[row] - 0.8 * radius) if flat else -0.15 * radius
        shapes += [
            shape("line", [ORIGIN, back * direction], "muted", "axis", width=1, opacity=0.45),
            shape("line", [ORIGIN, reach * direction], "muted", f"axis-{row + 1}", words=name, width=1, opacity=0.7),
        ]
    return shapes


def path_corners(space: Space, x: Array) -> list[Array]:
    """The corners of the walk x₁a₁ + x₂a₂ + …, or none if it would leave the picture."""
    return staging.walk(space.diagram, x, space.stage.radius)


def path(corners: Sequence[Array], role: Role = "projection", name: str = "x̂") -> list[Shape]:
    legs = [j for j in range(len(corners) - 1) if length(corners[j + 1] - corners[j]) > 0]
    if len(legs) < 2:
        return []
    labels = [f"{name}{sub(j + 1)}a{sub(j + 1)}" if len(legs) <= 3 else "" for j in legs]
    return [
        shape("arrow", corners[j : j + 2], role, "path", label, **LEG) for j, label in zip(legs, labels, strict=True)
    ]


def column_space(space: Space, corners: Sequence[Array] = ()) -> tuple[list[Shape], list[str]]:
    """Col A as a point, line, sheet or box, and the multiples of the columns that its grid counts."""
    picture, radius, span = space.diagram, space.stage.radius, space.diagram.span
    if not span:
        return [shape("dots", [ORIGIN], "space", "column-space", "Col A", width=8)], []
    tips = [a * space.stage.factors[j] for j, a in picture.columns.items()]
    bounds = staging.patch(picture, [*tips, *corners], radius)
    directions = np.array(span)
    if len(span) == 3:
        return _box(np.array(list(product(*bounds))) @ directions), []
    pivots = picture.vectors.pivots if picture.kind != "slice" else ()
    columns = [(directions @ picture.columns[j]).tolist() for j in pivots]
    if len(span) == 1:
        low, high = bounds[0][0] - 0.25 * radius, bounds[0][1] + 0.25 * radius
        gap = abs(columns[0][0])
        step = staging.grid_step(gap, radius)
        gap *= float(step)
        marks = range(math.ceil(low / gap), math.floor(high / gap) + 1) if radius / 50 < gap < 50 * radius else range(1)
        return [
            shape("line", np.outer([low, high], span[0]), "space", "column-space", "Col A", width=11, opacity=0.3),
            shape("dots", np.outer([k * gap for k in marks], span[0]), "space", "grid", width=2),
        ], [multiple(step, pivots[0])]
    (left, right), (bottom, top) = bounds
    outline = np.array([(left, bottom), (right, bottom), (right, top), (left, top)]) @ directions
    shapes, ends, steps = [shape("area", outline, "space", "column-space", "Col A")], [], []
    for j, column, other in zip(pivots, columns, columns[::-1], strict=True):
        lines, step = staging.rulings(column, other, bounds, radius)
        ends += lines
        steps += [multiple(step, j)] if lines else []
    if ends:
        shapes.append(shape("segments", np.array(ends) @ directions, "space", "grid", width=1, opacity=0.3))
    return shapes, steps


def _box(corners: Array) -> list[Shape]:
    faces = [(0, 1, 3, 2), (4, 5, 7, 6), (0, 1, 5, 4), (2, 3, 7, 6), (0, 2, 6, 4), (1, 3, 7, 5)]
    return [
        shape("area", corners[list(face)], "space", "column-space", "" if index else "Col A", opacity=0.3)
        for index, face in enumerate(faces)
    ]


def columns(space: Space) -> list[Shape]:
    """Each column, times the round factor that its label names."""
    shapes = []
    for j, a in space.diagram.columns.items():
        factor = space.stage.factors[j]
        label, name = multiple(factor, j), f"column-{j + 1}"
        shapes.append(shape("arrow", [ORIGIN, a * factor], "column", name, label, width=3, factor=factor, link=name))
    return shapes


def right_angles(space: Space) -> list[Shape]:
    """At the point, a mark toward each independent column, or direction of a slice, that is square to the residual."""
    picture = space.diagram
    size = min(0.085 * space.stage.radius, 0.5 * length(picture.residual))
    sides = picture.span if picture.kind == "slice" else [unit(picture.columns[j]) for j in picture.vectors.pivots]
    clearly = 1e-9 * space.stage.radius  # or rounding would flip a mark whose side is square to the point as well
    inward = [-side if side @ picture.point > clearly else side for side in sides]
    return [mark for side in inward for mark in right_angle(picture.point, picture.residual, side, size)]


def standard(
    space: Space, layers: Collection[Layer] = LAYERS, x: Array | None = None, also: Sequence[Array] = ()
) -> tuple[list[Shape], list[str]]:
    """The chosen layers of the usual picture, and the grid's steps.

    The path follows `x`, by default x̂. The patch of Col A is also made to hold the vectors in `also`.
    """
    picture = space.diagram
    b, p, misses = picture.target, picture.point, length(picture.residual) > 0
    corners = path_corners(space, picture.vectors.x if x is None else x)
    shapes, steps = (
        column_space(space, [*corners, *map(space.diagram.place, also)]) if "column-space" in layers else ([], [])
    )
    if "axes" in layers:
        shapes += axes(space)
    if "path" in layers:
        shapes += path(corners) if x is None else path(corners, "own", "x")
    if "projection" in layers:
        name = "Ax̂" if misses or "b" not in layers else ""
        shapes.append(shape("arrow", [ORIGIN, p], "projection", "projection", name, width=4.5, link="projection"))
    if "columns" in layers:
        shapes += columns(space)
    if "right-angle" in layers:
        shapes += right_angles(space)
    if "residual" in layers:
        name = "r" if misses else ""
        shapes.append(shape("line", [p, b], "residual", "residual", name, width=4, dash=True, middle=True, link="r"))
    if "b" in layers:
        name = "b = Ax̂" if "projection" in layers and not misses else "b"
        shapes.append(shape("arrow", [ORIGIN, b], "b", "b", name, width=4.5, link="b"))
    return shapes, steps


def attempt(space: Space, point: Array, *, triangle: bool = True, label: str = "Ax", miss: str = "") -> list[Shape]:
    """Another point of Col A (one entry per row), its slanted miss, and the triangle that it makes with the first."""
    picture = space.diagram
    if not (np.isfinite(point).all() and picture.holds(point)):
        return []
    own = space.diagram.place(point)
    shapes = [shape("line", [own, picture.target], "own", "own-residual", miss, width=3, dash=True, middle=True)]
    if triangle:
        gap = own - picture.point
        shapes.insert(0, shape("area", [own, picture.point, picture.target], "own", "triangle", opacity=0.4))
        shapes.append(shape("line", [picture.point, own], "own", "gap", width=2))
        size = min(0.085 * space.stage.radius, 0.5 * length(gap), 0.5 * length(picture.residual))
        if size > 1e-3 * space.stage.radius:
            shapes += right_angle(picture.point, picture.residual, gap, size, "own")
    return [*shapes, shape("dots", [own], "own", "own", label, width=6)]
