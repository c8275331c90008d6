"""The path of gradient descent, on the contours of the error and in Col A."""

from functools import partial

import numpy as np

from lstsq.core import Array, per_notation, to_floats
from lstsq.topics.methods.descent import Course, Run, descend
from lstsq.topics.methods.forecast import Forecast
from lstsq.topics.pictures import contour_map, landscape
from lstsq.topics.pictures.contour_map import ContourMap
from lstsq.views.drawing import Plot, Shape, Space, contours, shape, space_shapes
from lstsq.views.drawing.contours import Sketch
from lstsq.views.engine import Context
from lstsq.views.parts import picture
from lstsq.views.typeset import Html, el

_ASPECT = 1.15
_ROOMY = (2.1, 2)  # the view holds the first steps at this rate, so that it stays still while the sliders move
_FARTHEST = 1e4  # in sizes of the picture: a path is cut off here, far out of sight


def _trail(points: Array, centre: Array, size: Array | float, label: str) -> list[Shape]:
    with np.errstate(all="ignore"):
        near = np.logical_and.accumulate((np.abs(points - centre) / size < _FARTHEST).all(axis=1))
    seen = points[near]
    shapes = [shape("line", seen, "own", "descent", width=2), shape("dots", seen, "own", "iterates", width=2.8)]
    return [*shapes, shape("dots", seen[-1:], "own", "iterate", label, width=5.5)] if near[-1] else shapes


@per_notation(16)
def _ground(course: Course, titles: tuple[str, ...]) -> tuple[ContourMap, Plot]:
    land = landscape.landscape(course.truth.solution, course.plane)
    ground = ContourMap(land, contour_map.window(land, land.place(descend(course, *_ROOMY).path), aspect=_ASPECT))
    return ground, Sketch(ground, titles, equal=True).scene("")


def letters(course: Course) -> dict[str, str]:
    """The names of the matrix and of the unknowns with which the steps are taken."""
    return {"A": "B", "x": "z"} if course.scaled else {"A": "A", "x": "x"}


def _goals(ctx: Context, course: Course, ahead: Forecast, ground: ContourMap) -> list[Shape]:
    """The solutions, x̂ where the picture holds it, and the end of the path if that is another."""
    centre, dot = ground.land.centre, partial(contours.dot, ground, width=7)
    marks = contours.trough_floor(ground) if course.truth.rank == 1 else []
    if ahead.limit:
        marks.append(dot(centre, "solutions", "limit", ""))
    label = letters(course)["x"] + "\N{COMBINING CIRCUMFLEX ACCENT}"
    if not course.scaled or course.truth.rank == len(course.lengths) or ahead.ending == "same":
        marks.append(dot(centre, "projection", "shortest", label))
    elif len(course.lengths) <= 2:
        with np.errstate(all="ignore"):
            marks.append(dot(ctx.solution.x * to_floats(course.lengths), "projection", "shortest", label))
    return marks


def on_contours(ctx: Context, course: Course, run: Run, ahead: Forecast, description: str) -> Html:
    unknowns, rank, names = len(course.lengths), course.truth.rank, letters(course)
    letter = names["x"] if unknowns <= 2 else "u"
    ground, bare = _ground(course, (f"{letter}₁", f"{letter}₂"))
    if not ground.land.drawable:
        return el("figure.picture", el("p.card", ctx.say("methods.gradient.undrawable")))
    marks = _goals(ctx, course, ahead, ground)
    ends = np.array([axis["range"] for axis in bare["axes"]])
    path = ground.spots(ground.land.place(run.path))
    trail = _trail(path, ends.mean(axis=1), np.ptp(ends, axis=1), "")
    start = shape("dots", path[:1], "own", "start", words=ctx.text("methods.gradient.start"), width=5, hollow=True)
    scene = bare | {"shapes": [*bare["shapes"], *marks, *trail, start], "description": description}
    where = "line" if unknowns == 1 else "plane" if unknowns == 2 else "rows" if rank <= 2 else "shadow"
    scaling = ctx.say("methods.gradient.in_z") if course.scaled else None
    said = [scaling, " ", ctx.say(f"methods.gradient.on_{where}", **names)]
    return el("figure.picture", ctx.draw("contours", scene), el("figcaption", said))


def in_column_space(ctx: Context, course: Course, run: Run) -> Html:
    also = [point for point in descend(course, *_ROOMY).points[1:2] if np.isfinite(point).all()]
    space = Space(ctx, through=also, also=also)
    shapes, _ = space_shapes.standard(space, space_shapes.LAYERS - {"path", "axes"}, also=also)
    with np.errstate(all="ignore"):
        points = space.diagram.place(run.points)
    shapes += _trail(points, space.stage.centre, space.stage.radius, "Axₖ")
    drawn = run.points[np.isfinite(run.points).all(axis=1)]
    whole = space.diagram.kind != "slice" or all(space.diagram.holds(point) for point in drawn)
    return picture.picture(space, shapes, hint=None if whole else ctx.say("methods.gradient.shadow"))
