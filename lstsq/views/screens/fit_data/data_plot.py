"""The points with the fit and their vertical errors, and the residuals on their own."""

from collections.abc import Callable
from typing import Unpack

import numpy as np

from lstsq.core import Array
from lstsq.inputs.tables import brief
from lstsq.topics.fitting import Fit
from lstsq.topics.my_curve import terms_at
from lstsq.topics.pictures.window import Window, around
from lstsq.views.drawing import Handle, Plot, Shape, Style, handle, plot, shape
from lstsq.views.engine import Context
from lstsq.views.engine.scenes import HandleOptions
from lstsq.views.screens.fit_data import keys, window
from lstsq.views.screens.fit_data.my_line import Mine
from lstsq.views.screens.fit_data.study import Study
from lstsq.views.typeset import Html, Role, sub

_SAMPLES = 241
_NAMED = 4  # up to this many residuals are labelled
_DESCRIBED = 6
_GROUP_ROLES: tuple[Role, ...] = ("b", "space", "own", "column", "solutions", "ink")


def _dot_size(found: Study) -> float:
    count = len(found.shown)
    return 6 if count <= 12 else 4.5 if count <= 60 else 3.2 if count <= 400 else 1.8


def _dots(found: Study, heights: Array) -> list[Shape]:
    """Those that are linked one by one, the rest together. Categories on one plot differ in colour and fill."""
    points, width = np.column_stack([found.across[found.shown], heights]), _dot_size(found)
    codes = np.zeros(len(points), int)
    if found.kind == "curve" and found.categories:
        codes = next(iter(found.categories.values())).values[found.shown]

    def dots(at: Array, code: int, **style: Unpack[Style]) -> Shape:
        if code % 2 and width > 2:
            style["hollow"] = True
        return shape("dots", at, _GROUP_ROLES[code], "point", **(style | {"width": width}))

    rest, rest_codes = points[found.linked :], codes[found.linked :]
    shapes = [dots(rest[rest_codes == code], code, opacity=0.55) for code in set(rest_codes.tolist())]
    linked = zip(points, codes.tolist(), found.words, strict=False)
    return shapes + [dots(point[None], code, link=word, lights=word) for point, code, word in linked]


def _errors(found: Study, starts: Array, ends: Array, role: Role, squares: bool = False, name: str = "") -> list[Shape]:
    """A vertical line for each point. In a crowd they would hide the points, so one shows only when it is lit."""
    count, shapes = len(found.shown), []
    part = "residual" if role == "residual" else "own-residual"
    look: Style = {"width": 3.5 if count <= 12 else 2 if count <= 60 else 1, "middle": True}
    look["opacity"] = 0 if count > found.linked else 1 if count <= 60 else 0.45
    drawn = slice(None if squares else found.linked)
    sides = zip(*(values[drawn].tolist() for values in (found.across[found.shown], starts, ends)), strict=True)
    for i, (t, start, end) in enumerate(sides):
        side, word = [(t, start), (t, end)], found.words[i] if i < found.linked else ""
        if squares:
            shapes.append(shape("square", side, role, "square", opacity=min(1, 9 / count**0.8), link=word, lights=word))
        if word:
            label = name + sub(i + 1) if name and count <= _NAMED and start != end else ""
            shapes.append(shape("line", side, role, part, label, **(look | {"link": word, "lights": word})))
    return shapes


def _curve(found: Study, view: Window, heights: Callable[[Array], Array], role: Role, part: str) -> list[Shape]:
    """The graph of a function, broken where it is undefined and where it leaps across the window, as at a pole."""
    straight = found.is_straight
    t = np.linspace(*view.ranges[0], 2 if straight else _SAMPLES)
    if not straight and len(found.shown) <= _SAMPLES:
        t = np.union1d(t, found.across)  # so that each residual ends on the curve, however it wiggles
    (low, high), far = view.ranges[1], 1e4 * view.size(1)
    with np.errstate(all="ignore"):
        y = heights(t)
        y = np.where(np.isfinite(y), y if straight else y.clip(low - far, high + far), np.nan)
    sides = (y > high).astype(int) - (y < low)
    poles = (sides[1:] * sides[:-1] < 0) & any(term.kind == "function" for term in found.fit.model)
    breaks = np.flatnonzero(np.isnan(y[1:]) | np.isnan(y[:-1]) | poles) + 1
    pieces = np.split(np.column_stack([t, y]), breaks) if len(breaks) else [np.column_stack([t, y])]
    return [shape("line", piece, role, part, width=3.5) for piece in pieces if len(piece) > 1]


def _predictor(fit: Fit, name: str, held: dict[str, str]) -> Callable[[Array], Array]:
    return lambda t: fit.predict({name: t, **held})


def _best(found: Study, view: Window) -> list[Shape]:
    fit = found.fit
    if found.kind == "fitted":
        return [shape("line", [(end, end) for end in view.ranges[0]], "projection", "fit", width=3.5)]
    if found.kind == "mean":
        return [shape("line", [(end, fit.coefficients[0]) for end in view.ranges[0]], "projection", "fit", width=3.5)]
    if found.kind == "groups":
        ((name, own),) = found.categories.items()
        means = enumerate(fit.predict({name: own.levels}).tolist())
        return [shape("line", [(k - 0.42, y), (k + 0.42, y)], "projection", "fit", width=3.5) for k, y in means]
    (name,) = found.quantities
    if not found.categories:
        return _curve(found, view, _predictor(fit, name, {}), "projection", "fit")
    ((group, own),) = found.categories.items()
    shapes = []
    for level, role in zip(own.levels, _GROUP_ROLES, strict=False):
        pieces = _curve(found, view, _predictor(fit, name, {group: level}), role, "fit")
        shapes += [*pieces[:-1], *(piece | {"words": brief(level)} for piece in pieces[-1:])]
    return shapes


def _handles(ctx: Context, found: Study, view: Window) -> list[Handle]:
    fit, steps = found.fit, [2 * float(window.step(view, axis)) for axis in (0, 1)]
    handles, guarded = [], keys.is_guarded(ctx)
    for i, (t, y, word) in enumerate(zip(found.across.tolist(), fit.solution.b.tolist(), found.words, strict=True)):
        place = f"({t:.6g}, {y:.6g})" if found.moves_across else f"{y:.6g}"
        label = ctx.text("fit.plot.handle", number=i + 1, place=place)
        options = HandleOptions(remove="data-remove-row", guarded=guarded, link=word, lights=word)
        handles.append(handle(word, (t, y), "b", label, "move-point", steps, **options))
    return handles


def _grips(ctx: Context, mine: Mine, view: Window) -> list[Handle]:
    places = zip(mine.grips.at.tolist(), mine.grips.heights(mine.x).tolist(), strict=True)
    steps = (0, view.size(1) / 30)
    return [
        handle(f"grip-{k}", (t, y), "own", ctx.text("fit.mine.grip", number=k), "move-grip", steps)
        for k, (t, y) in enumerate(places, 1)
    ]


def listed(values: Array) -> str:
    first = ", ".join([f"{value + 0.0:.4g}" for value in values[:_DESCRIBED].tolist()]).replace("-", "−")
    return first + ", …" * (len(values) > _DESCRIBED)


def thinning_note(ctx: Context, found: Study) -> Html:
    return ctx.say("fit.plot.thinned", shown=f"{len(found.shown):,}", rows=f"{found.fit.rows_used:,}")


def data_scene(ctx: Context, found: Study, mine: Mine | None, movable: bool, equation: str) -> Plot:
    view, solution, rows = window.current(ctx, found), found.fit.solution, found.shown
    b, fitted, squares = solution.b[rows], solution.projection[rows], ctx[keys.SQUARES]
    fitted = b if solution.consistent else fitted
    shapes: list[Shape] = []
    if not mine or mine.revealed:
        shapes += _errors(found, fitted, b, "residual", squares, "" if mine else "r") + _best(found, view)
    if mine and not mine.is_best:
        x, fitted = mine.floats, solution.A[rows] @ mine.floats
        errors = _errors(found, fitted, b, "own", squares)
        shapes += [drawn | {"dash": mine.revealed and drawn["kind"] == "line"} for drawn in errors]
        shapes += _curve(found, view, lambda t: terms_at(found.fit, t) @ x, "own", "own")
    dots = _dots(found, b)
    shapes = dots + shapes if len(rows) > found.linked else shapes + dots
    handles = (_handles(ctx, found, view) if movable else []) + (_grips(ctx, mine, view) if mine else [])
    across, up = window.across(ctx, found, view), window.titled(found.fit.y, found.fit.y_unit)
    values = {"rows": f"{found.fit.rows_used:,}", "y": up, "x": across["title"], "equation": equation}
    description = ctx.text("fit.plot.description", **values, b=listed(b), residual=listed(b - fitted))
    click = "add-point" if movable and found.takes_points and not (mine or keys.is_guarded(ctx)) else ""
    return plot(across, window.axis(up, view.ranges[1]), shapes, description, handles=handles, click=click)


def residual_scene(ctx: Context, found: Study) -> Plot:
    view, solution = window.current(ctx, found), found.fit.solution
    residual = np.zeros(len(found.shown)) if solution.consistent else solution.residual[found.shown]
    reach = float(np.abs(residual).max())
    shapes = [shape("line", [(end, 0) for end in view.ranges[0]], "projection", "zero")]
    shapes += _errors(found, 0 * residual, residual, "residual") if len(residual) <= 60 else []
    shapes += [dot | {"role": "residual"} if dot["role"] == "b" else dot for dot in _dots(found, residual)]
    across = window.across(ctx, found, view)
    up = window.axis(ctx.text("fit.results.residual"), around(np.array([-reach, reach]), margin=0.1).ranges[0], marks=6)
    return plot(across, up, shapes, ctx.text("fit.results.plot", x=across["title"], residual=listed(residual)))
