"""Try your own x: a point to drag on Col A, sliders, and how far it is from the best."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

import numpy as np

from lstsq.core.errors import InputError
from lstsq.core.problem import Number
from lstsq.core.rationals import float_sqrt
from lstsq.inputs.cells import read_cell
from lstsq.inputs.requests import Op
from lstsq.inputs.solving import solve
from lstsq.topics.geometry import cross, length, unit
from lstsq.topics.guess import NOTCHES, Guess, best_x, measure, notch_sizes
from lstsq.views.drawing.scene import Shape, handle
from lstsq.views.drawing.space import Space
from lstsq.views.engine.context import Action, Context
from lstsq.views.engine.keys import DECIMALS, X
from lstsq.views.parts.controls import button, op, slider
from lstsq.views.parts.picture import has_rings
from lstsq.views.typeset import formulas
from lstsq.views.typeset.formulas import Part, Tinted, equals
from lstsq.views.typeset.markup import Html, el, group
from lstsq.views.typeset.notation import sub
from lstsq.views.typeset.numbers import Written, cell_text, decimal, is_short, plain, square_root, write, write_all

_BEST = "best"  # stands for an x̂ that is too long to write
_LONGEST = 1e308
_FARTHEST = 50  # times ‖b‖
_MAGNET = 0.035  # of the picture's radius


def current(ctx: Context) -> Guess:
    """The visitor's x; before they have one, a point a fair way from the foot."""
    best, texts = best_x(ctx.solution), ctx[X].split(",")
    try:
        x = list(best) if texts == [_BEST] else [Fraction(read_cell(text)) for text in texts]
    except InputError:
        x = []
    if len(x) != len(best):
        steps = notch_sizes(ctx.solution)
        x = [round(entry / step / 10) * 10 * step for entry, step in zip(best, steps, strict=True)]
        for j, sign in zip(ctx.solution.pivots, (-1, 1), strict=False):
            x[j] += sign * 10 * steps[j] * (-1 if x[j] < 0 else 1)
    return measure(ctx.problem, ctx.solution, x)


def entry_text(entry: Fraction) -> str:
    """As typed in a cell or a link: exact if it is short, else to 15 digits."""
    written = decimal(entry, 15)
    return plain(entry) if is_short(entry) and not written.exact else cell_text(written)


def _store(ctx: Context, x: Sequence[Fraction]) -> None:
    best, texts = best_x(ctx.solution), list(map(entry_text, x))
    ctx[X] = _BEST if texts == list(map(entry_text, best)) and not all(map(is_short, best)) else ",".join(texts)


def _slide(ctx: Context, action: Op) -> None:
    x, j = list(current(ctx).x), action.integer("column", 0, ctx.problem.columns - 1)
    notch, step, best = (
        action.integer("value", -NOTCHES, NOTCHES),
        notch_sizes(ctx.solution)[j],
        best_x(ctx.solution)[j],
    )
    x[j] = best if notch == round(best / step) else notch * step  # the nearest notch is x̂ itself
    _store(ctx, x)


def _drag(ctx: Context, action: Op) -> None:
    guess = current(ctx)
    space = space_for(ctx, guess)
    picture, radius = space.picture, space.stage.radius
    target = np.clip(action.point("at"), -20 * radius, 20 * radius)
    ray = unit(np.array(action.point("along")))
    if len(picture.span) == 2 and not picture.flat:
        normal = cross(*picture.span)
        if abs(ray @ normal) > 0.05:  # seen edge on, the ray does not meet the plane
            target = target - (target @ normal) / (ray @ normal) * ray
    elif len(picture.span) == 1:
        seen = picture.span[0] - (picture.span[0] @ ray) * ray
        target = picture.span[0] * (target @ seen) / max(seen @ seen, 0.01)
    if length(target - picture.projection) < _MAGNET * radius:
        return _store(ctx, best_x(ctx.solution))
    change = solve(ctx.solution.A, picture.basis @ target - guess.point).x
    if not np.isfinite(change).all():
        raise InputError("picture.too_far")
    moves = zip(guess.x, change.tolist(), notch_sizes(ctx.solution), strict=True)
    return _store(ctx, [round((entry + Fraction(move)) / step) * step for entry, move, step in moves])


ACTIONS: dict[str, Action] = {
    "own-slide": _slide,
    "own-drag": _drag,
    "own-best": lambda ctx, _: _store(ctx, best_x(ctx.solution)),
}


def space_for(ctx: Context, guess: Guess) -> Space:
    """The picture with the visitor's point in it, unless that is too far away to draw."""
    return Space(ctx, through=guess.point, also=[guess.point]) if _is_near(ctx, guess) else Space(ctx)


def _is_near(ctx: Context, guess: Guess) -> bool:
    reach = _FARTHEST * (length(ctx.solution.b) or float(abs(ctx.solution.A).max()))
    return length(guess.point) <= reach and bool(np.isfinite(guess.point).all())


def way_to_move(ctx: Context, guess: Guess) -> Literal["drag", "slide", "stuck"]:
    """How the visitor can move Ax: by its ring, only by the sliders, or, where Col A is one point, not at all."""
    if not ctx.solution.rank:
        return "stuck"
    return "drag" if has_rings(ctx) and _is_near(ctx, guess) else "slide"


def own_handles(space: Space, guess: Guess) -> list[Shape]:
    if way_to_move(space.ctx, guess) != "drag":
        return []
    step, label = 0.07 * space.stage.radius, space.ctx.text("picture.handle", name="Ax")
    return [handle("own", space.place(guess.point), "own", label, "own-drag", (step, step))]


def written(ctx: Context, values: Sequence[Number]) -> list[Written]:
    if not ctx.solution.exact:
        return [decimal(value)._replace(exact=False) for value in values]
    return write_all(values, ctx[DECIMALS] or all(decimal(value).exact for value in values))


def sliders(ctx: Context, guess: Guess) -> Html:
    rows = []
    for j, (entry, step) in enumerate(zip(guess.x, notch_sizes(ctx.solution), strict=True)):
        shown = decimal(entry) if decimal(entry).exact else write(entry, ctx[DECIMALS])
        notch = max(-NOTCHES, min(NOTCHES, round(entry / step)))
        name, value = formulas.html(f"x{sub(j + 1)}"), formulas.html("" if shown.exact else "≈ ", shown)
        rows.append(slider(name, op("own-slide", column=j), notch, -NOTCHES, NOTCHES, value, str(shown)))
    return el("div.sliders.own", rows)


def distances(ctx: Context, guess: Guess) -> Html:
    """The distance from Ax to b, and the best one, as numbers and as bars."""

    def row(key: str, role: str, square: Fraction) -> Html:
        root = square_root(square, decimals=True)
        root = root._replace(exact=root.exact and ctx.solution.exact is not None)
        share = min(float_sqrt(square), _LONGEST) / (min(float_sqrt(guess.squared_error), _LONGEST) or 1.0)
        text = el("span", el("span", ctx.say(key)), formulas.html(equals(root), root))
        return el(f"div.distance.{role}", text, el("span.bar", style=f"width:{100 * share:.1f}%"))

    best = row("own.best", "residual", guess.squared_best)
    value = plain(guess.squared_error)
    return el("div", row("own.yours", "own", guess.squared_error), best, data_result="own-error", data_value=value)


def pythagoras(ctx: Context, guess: Guess) -> Html:
    whole, best, gap = written(ctx, [guess.squared_error, guess.squared_best, guess.squared_gap])
    cells: list[Part] = [
        *(Tinted("own", ["‖b − Ax‖²"]), "=", Tinted("residual", ["‖b − Ax̂‖²"]), "+", Tinted("own", ["‖Ax̂ − Ax‖²"])),
        *(Tinted("own", [whole]), equals(whole, best, gap), Tinted("residual", [best]), "+", Tinted("own", [gap])),
    ]
    return el("div.pythagoras", [formulas.html(cell) for cell in cells])


def dots(ctx: Context, guess: Guess) -> Html:
    lines = [
        el("li.reached" if value == 0 else "li", formulas.html(f"a{sub(j + 1)} · (b − Ax)", equals(shown), shown))
        for j, (value, shown) in enumerate(zip(guess.dots, written(ctx, guess.dots), strict=True))
    ]
    return el("ul.dots", lines, data_result="own-dots", data_value=",".join(map(plain, guess.dots)))


def ending(ctx: Context, guess: Guess, praise: str) -> Html:
    """A way to the best x, or the message `praise` once there."""
    label = ctx.say("own.show" if ctx.solution.rank == ctx.problem.columns else "own.show_any")
    return el("div", button(label, op("own-best")) if any(guess.dots) else el("p.found", ctx.say(praise)))


def panel(ctx: Context, guess: Guess) -> Html:
    measures = [distances(ctx, guess), pythagoras(ctx, guess), dots(ctx, guess)]
    return group(sliders(ctx, guess), measures, ending(ctx, guess, "own.found"))
