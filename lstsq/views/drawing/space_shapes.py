"""The shapes in the space of b: Col A, the columns, b, its projection and the residual."""

import math
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import product

import numpy as np

from lstsq.core.solution import Array
from lstsq.topics import staging
from lstsq.topics.geometry import holds, length, unit
from lstsq.topics.tidy import tidy_step
from lstsq.views.drawing.scene import Shape, shape
from lstsq.views.drawing.space import Space
from lstsq.views.typeset.notation import sub, sup

PARTS = ("axes", "column-space", "columns", "b", "projection", "residual", "right-angle", "path")
ORIGIN = np.zeros(3)


def multiple(factor: Fraction, column: int) -> str:
    """A round multiple of a column, as in `2a₁`, `a₁/10` or `10⁻⁹a₁`."""
    name, (digit, power) = f"a{sub(column + 1)}", f"{float(factor):.0e}".split("e")
    if abs(int(power)) > 3:
        return f"{digit}×".removeprefix("1×") + f"10{sup(int(power))}{name}"
    return name if factor == 1 else f"{factor}{name}" if factor > 1 else f"{name}/{1 / factor}"


def axes(space: Space) -> list[Shape]:
    """The coordinate axes, named after the rows they stand for."""
    if space.picture.kind != "literal":
        return []
    centre, radius = space.stage.centre.tolist(), space.stage.radius
    shapes = []
    for row, direction in enumerate(space.picture.basis):
        reach = max(0.4 * radius, centre[row] + (0.85 if space.picture.flat else 0.35) * radius)
        name = space.ctx.text("picture.axis", row=row + 1)
        back = min(-0.3 * radius, centre[row] - 0.8 * radius) if space.picture.flat else -0.15 * radius
        shapes += [
            shape("line", [ORIGIN, back * direction], "muted", "axis", width=1, opacity=0.45),
            shape("line", [ORIGIN, reach * direction], "muted", f"axis-{row + 1}", words=name, width=1, opacity=0.7),
        ]
    return shapes


def path_corners(space: Space, x: Array) -> list[Array]:
    """The corners of the walk x₁a₁ + x₂a₂ + …, or none if it would leave the picture."""
    return staging.walk(space.picture, x, space.stage.radius)


def path(corners: Sequence[Array], role: str = "projection", name: str = "x̂", part: str = "path") -> list[Shape]:
    legs = [j for j in range(len(corners) - 1) if length(corners[j + 1] - corners[j]) > 0]
    if len(legs) < 2:
        return []
    labels = [f"{name}{sub(j + 1)}a{sub(j + 1)}" if len(legs) <= 3 else "" for j in legs]
    style = {"width": 2, "dash": True, "middle": True, "minor": True}
    return [
        shape("arrow", corners[j : j + 2], role, part, label, **style) for j, label in zip(legs, labels, strict=True)
    ]


def column_space(space: Space, corners: Sequence[Array] = ()) -> tuple[list[Shape], list[str]]:
    """Col A as a point, line, sheet or box, and the multiples of the columns that its grid counts."""
    picture, radius, span = space.picture, space.stage.radius, space.picture.span
    if not span:
        return [shape("dots", [ORIGIN], "space", "column-space", "Col A", width=8)], []
    tips = [a * space.stage.factors[j] for j, a in picture.columns.items()]
    bounds = staging.patch(span, [picture.projection, *tips, *corners], radius)
    directions = np.array(span)
    if len(span) == 3:
        return _box(np.array(list(product(*bounds))) @ directions), []
    pivots = space.solution.pivots if picture.kind != "slice" else ()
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
    for j, a in space.picture.columns.items():
        factor = space.stage.factors[j]
        label, name = multiple(tidy_step(factor), j), f"column-{j + 1}"
        shapes.append(shape("arrow", [ORIGIN, a * factor], "column", name, label, width=3, factor=factor, link=name))
    return shapes


def right_angle(corner: Array, first: Array, second: Array, size: float, role: str = "residual") -> Shape:
    u, v = size * unit(first), size * unit(second)
    return shape("line", [corner + u, corner + u + v, corner + v], role, "right-angle", width=1.6)


def right_angles(space: Space) -> list[Shape]:
    """At the foot, one mark toward each independent column; in a slice, one along each of its directions."""
    picture = space.picture
    if not picture.residual.any():
        return []
    size = min(0.085 * space.stage.radius, 0.5 * length(picture.residual))
    sides = picture.span if picture.kind == "slice" else [unit(picture.columns[j]) for j in space.solution.pivots]
    inward = [-side if side @ picture.projection > 0 else side for side in sides]
    return [right_angle(picture.projection, picture.residual, side, size) for side in inward]


def standard(
    space: Space, parts: Collection[str] = PARTS, x: Array | None = None, also: Sequence[Array] = ()
) -> tuple[list[Shape], list[str]]:
    """The chosen parts of the usual picture, and the grid's steps.

    The path follows `x`, by default x̂. The patch of Col A is also made to hold the vectors in `also`.
    """
    picture = space.picture
    b, p = picture.b, picture.projection
    corners = path_corners(space, space.solution.x if x is None else x)
    shapes, steps = column_space(space, [*corners, *map(space.place, also)]) if "column-space" in parts else ([], [])
    if "axes" in parts:
        shapes += axes(space)
    if "path" in parts:
        shapes += path(corners) if x is None else path(corners, "own", "x")
    if "projection" in parts:
        name = "Ax̂" if picture.residual.any() or "b" not in parts else ""
        shapes.append(shape("arrow", [ORIGIN, p], "projection", "projection", name, width=4.5, link="projection"))
    if "columns" in parts:
        shapes += columns(space)
    if "right-angle" in parts:
        shapes += right_angles(space)
    if "residual" in parts:
        name = "r" if picture.residual.any() else ""
        shapes.append(shape("line", [p, b], "residual", "residual", name, width=4, dash=True, middle=True, link="r"))
    if "b" in parts:
        name = "b = Ax̂" if "projection" in parts and not picture.residual.any() else "b"
        shapes.append(shape("arrow", [ORIGIN, b], "b", "b", name, width=4.5, link="b"))
    return shapes, steps


def attempt(space: Space, point: Array, *, triangle: bool = True, label: str = "Ax", miss: str = "") -> list[Shape]:
    """Another point of Col A (one entry per row), its slanted miss, and the right triangle it makes with the foot."""
    picture = space.picture
    if not (np.isfinite(point).all() and holds(picture, point)):
        return []
    own = space.place(point)
    shapes = [shape("line", [own, picture.b], "own", "own-residual", miss, width=3, dash=True, middle=True)]
    if triangle:
        gap = own - picture.projection
        shapes.insert(0, shape("area", [own, picture.projection, picture.b], "own", "triangle", opacity=0.4))
        shapes.append(shape("line", [picture.projection, own], "own", "gap", width=2))
        size = min(0.085 * space.stage.radius, 0.5 * length(gap), 0.5 * length(picture.residual))
        if size > 1e-3 * space.stage.radius:
            shapes.append(right_angle(picture.projection, picture.residual, gap, size, "own"))
    return [*shapes, shape("dots", [own], "own", "own", label, width=6)]
