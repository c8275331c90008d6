"""The path of gradient descent, on the contours of the error and in Col A."""

from functools import lru_cache

import numpy as np

from lstsq.core.rationals import to_floats
from lstsq.core.solution import Array
from lstsq.topics import landscape
from lstsq.topics.geometry import holds
from lstsq.topics.landscape import Landscape, Window
from lstsq.topics.methods.descent import Course, Run, descend
from lstsq.views import contours, picture, space_shapes
from lstsq.views.context import Context
from lstsq.views.markup import Html, el
from lstsq.views.scene import Scene, Shape, shape
from lstsq.views.space import Space

_ASPECT = 1.15
_ROOMY = (2.1, 2)  # the view holds the first steps at this rate, so that it stays still while the sliders move
_FARTHEST = 1e4  # in sizes of the picture: a path is cut off here, far out of sight


def _trail(points: Array, centre: Array, size: Array | float, label: str) -> list[Shape]:
    with np.errstate(all="ignore"):
        near = np.logical_and.accumulate((np.abs(points - centre) / size < _FARTHEST).all(axis=1))
    seen = points[near]
    shapes = [shape("line", seen, "own", "descent", width=2), shape("dots", seen, "own", "iterates", width=2.8)]
    return [*shapes, shape("dots", seen[-1:], "own", "iterate", label, width=5.5)] if near[-1] else shapes


@lru_cache(maxsize=16)
def _ground(course: Course, titles: tuple[str, ...]) -> tuple[Landscape, Window, Scene]:
    land = landscape.landscape(course.truth.solution, course.plane)
    view = landscape.window(land, land.place(descend(course, *_ROOMY).path), aspect=_ASPECT)
    return land, view, contours.scene(land, view, titles, "", equal=True)


def on_contours(ctx: Context, course: Course, run: Run, description: str, *, elsewhere: bool) -> Html:
    """`elsewhere` says that the path leads to another solution than the shortest."""
    unknowns, rank = len(course.lengths), course.truth.rank
    scaled = any(size != 1 for size in course.lengths)
    letter = "z" if scaled else "x"
    land, view, ground = _ground(course, (f"{letter}₁", f"{letter}₂") if unknowns <= 2 else ("u₁", "u₂"))
    if not land.drawable:
        return el("figure.picture", el("p.card", ctx.say("methods.gradient.undrawable")))
    marks = [
        shape("dots", contours.spots(land, view, land.centre), "projection", "limit", "" if elsewhere else "x̂", width=7)
    ]
    if land.dimension == 2 and rank == 1:
        floors = landscape.contours(land, view, [0.0])
        marks[:0] = [shape("line", floor, "solutions", "solutions", width=3) for floor in floors]
    if elsewhere and unknowns == 2:
        with np.errstate(all="ignore"):
            shortest = contours.spots(land, view, ctx.solution.x * to_floats(course.lengths))
        marks[-1]["role"] = "solutions"
        marks.append(shape("dots", shortest, "projection", "shortest", "x̂", width=7))
    ends = np.array([axis["range"] for axis in ground["axes"]])
    path = contours.spots(land, view, land.place(run.path))
    trail = _trail(path, ends.mean(axis=1), np.ptp(ends, axis=1), "")
    start = shape("dots", path[:1], "own", "start", words=ctx.text("methods.gradient.start"), width=5, hollow=True)
    scene = ground | {"shapes": [*ground["shapes"], *marks, *trail, start], "description": description}
    where = "line" if unknowns == 1 else "plane" if unknowns == 2 else "rows" if rank <= 2 else "shadow"
    said = [ctx.say(f"methods.gradient.on_{where}"), " ", ctx.say("methods.gradient.in_z") if scaled else None]
    return el("figure.picture", ctx.draw("contours", scene), el("figcaption", said))


def in_column_space(ctx: Context, course: Course, run: Run) -> Html:
    also = [point for point in descend(course, *_ROOMY).points[1:2] if np.isfinite(point).all()]
    space = Space(ctx, through=also[0] if also else None, also=also)
    shapes, _ = space_shapes.standard(space, set(space_shapes.PARTS) - {"path", "axes"}, also=also)
    with np.errstate(all="ignore"):
        points = space.place(run.points)
    shapes += _trail(points, space.stage.centre, space.stage.radius, "Axₖ")
    whole = space.picture.kind != "slice" or all(holds(space.picture, point) for point in run.points[:4])
    return picture.picture(space, shapes, hint=None if whole else ctx.say("methods.gradient.shadow"))
