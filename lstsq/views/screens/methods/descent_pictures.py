"""The path of gradient descent, on the contours of the error and in Col A."""

from functools import lru_cache

import numpy as np

from lstsq.core.rationals import to_floats
from lstsq.core.solution import Array
from lstsq.topics import landscape
from lstsq.topics.geometry import holds
from lstsq.topics.landscape import Landscape, Window
from lstsq.topics.methods.descent import Course, Run, descend
from lstsq.topics.methods.forecast import Forecast
from lstsq.views.drawing import contours, space_shapes
from lstsq.views.drawing.scene import Scene, Shape, shape
from lstsq.views.drawing.space import Space
from lstsq.views.engine.context import Context
from lstsq.views.parts import picture
from lstsq.views.typeset.markup import Html, el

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


def letters(course: Course) -> dict[str, str]:
    """The names of the matrix and of the unknowns with which the steps are taken."""
    return {"A": "B", "x": "z"} if course.scaled else {"A": "A", "x": "x"}


def _goals(ctx: Context, course: Course, ahead: Forecast, land: Landscape, view: Window) -> list[Shape]:
    """The solutions, x̂ where the picture holds it, and the end of the path if that is another."""

    def dot(point: Array, role: str, part: str, label: str) -> Shape:
        return shape("dots", contours.spots(land, view, point), role, part, label, width=7)

    floors = landscape.contours(land, view, [0.0]) if land.dimension == 2 and course.truth.rank == 1 else []
    marks = [shape("line", floor, "solutions", "solutions", width=3) for floor in floors]
    if ahead.limit:
        marks.append(dot(land.centre, "solutions", "limit", ""))
    label = letters(course)["x"] + "\N{COMBINING CIRCUMFLEX ACCENT}"
    if not course.scaled or course.truth.rank == len(course.lengths) or ahead.ending == "same":
        marks.append(dot(land.centre, "projection", "shortest", label))
    elif len(course.lengths) <= 2:
        with np.errstate(all="ignore"):
            marks.append(dot(ctx.solution.x * to_floats(course.lengths), "projection", "shortest", label))
    return marks


def on_contours(ctx: Context, course: Course, run: Run, ahead: Forecast, description: str) -> Html:
    unknowns, rank, names = len(course.lengths), course.truth.rank, letters(course)
    letter = names["x"] if unknowns <= 2 else "u"
    land, view, ground = _ground(course, (f"{letter}₁", f"{letter}₂"))
    if not land.drawable:
        return el("figure.picture", el("p.card", ctx.say("methods.gradient.undrawable")))
    marks = _goals(ctx, course, ahead, land, view)
    ends = np.array([axis["range"] for axis in ground["axes"]])
    path = contours.spots(land, view, land.place(run.path))
    trail = _trail(path, ends.mean(axis=1), np.ptp(ends, axis=1), "")
    start = shape("dots", path[:1], "own", "start", words=ctx.text("methods.gradient.start"), width=5, hollow=True)
    scene = ground | {"shapes": [*ground["shapes"], *marks, *trail, start], "description": description}
    where = "line" if unknowns == 1 else "plane" if unknowns == 2 else "rows" if rank <= 2 else "shadow"
    scaling = ctx.say("methods.gradient.in_z") if course.scaled else None
    said = [scaling, " ", ctx.say(f"methods.gradient.on_{where}", **names)]
    return el("figure.picture", ctx.draw("contours", scene), el("figcaption", said))


def in_column_space(ctx: Context, course: Course, run: Run) -> Html:
    also = [point for point in descend(course, *_ROOMY).points[1:2] if np.isfinite(point).all()]
    space = Space(ctx, through=also[0] if also else None, also=also)
    shapes, _ = space_shapes.standard(space, set(space_shapes.PARTS) - {"path", "axes"}, also=also)
    with np.errstate(all="ignore"):
        points = space.place(run.points)
    shapes += _trail(points, space.stage.centre, space.stage.radius, "Axₖ")
    drawn = run.points[np.isfinite(run.points).all(axis=1)]
    whole = space.picture.kind != "slice" or all(holds(space.picture, point) for point in drawn)
    return picture.picture(space, shapes, hint=None if whole else ctx.say("methods.gradient.shadow"))
