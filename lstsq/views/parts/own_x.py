"""Try your own x: a point to drag on Col A, sliders, and how far it is from the best."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

import numpy as np

from lstsq.core import Scalar, float_sqrt, known, length, square_root
from lstsq.topics.guess import NOTCHES, Guess, at_notch, best_x, dragged, is_near, measure, notch_sizes, opening_x
from lstsq.views.drawing import Handle, Space, handle
from lstsq.views.engine import Action, Context, Op
from lstsq.views.engine.keys import X
from lstsq.views.parts.controls import button, number_slider, op
from lstsq.views.parts.entries import entry_text, read_entries, write_entries
from lstsq.views.parts.picture import has_rings
from lstsq.views.parts.readouts import distance_bar, pythagoras, readable, style_of
from lstsq.views.typeset import Html, Role, Written, el, equals, formulas, group, sub, write, write_all
from lstsq.views.typeset.numbers import is_short

_BEST = "best"  # stands for an x̂ that is too long to write
_LONGEST = 1e308
_MAGNET = 0.035  # of the picture's radius


def current(ctx: Context) -> Guess:
    """The visitor's x; before they have one, a point a fair way from the foot."""
    x = best_x(ctx.solution) if ctx[X] == _BEST else read_entries(ctx[X])
    return measure(ctx.problem, ctx.solution, x if len(x) == ctx.problem.columns else opening_x(ctx.solution))


def _store(ctx: Context, x: Sequence[Fraction]) -> None:
    best = best_x(ctx.solution)
    is_long_best = not all(map(is_short, best)) and list(map(entry_text, x)) == list(map(entry_text, best))
    ctx[X] = _BEST if is_long_best else write_entries(x, ctx[X])


def _slide(ctx: Context, action: Op) -> None:
    x, j = list(current(ctx).x), action.integer("column", 0, ctx.problem.columns - 1)
    x[j] = at_notch(ctx.solution, j, action.integer("value", -NOTCHES, NOTCHES))
    _store(ctx, x)


def _drag(ctx: Context, action: Op) -> None:
    guess = current(ctx)
    space = space_for(ctx, guess)
    picture = space.diagram
    target = picture.on_span(space.pointed_at(action.point("at")), np.array(action.point("along")))
    if length(target - picture.point) >= _MAGNET * space.stage.radius:
        _store(ctx, dragged(ctx.solution, guess, picture.basis @ target))
    elif any(guess.dots):  # of many best solutions, the visitor's own stays
        _store(ctx, best_x(ctx.solution))


ACTIONS: dict[str, Action] = {
    "own-slide": _slide,
    "own-drag": _drag,
    "own-best": lambda ctx, _: _store(ctx, best_x(ctx.solution)),
}


def space_for(ctx: Context, guess: Guess) -> Space:
    """The picture with the visitor's point in it, unless that is too far away to draw."""
    near = [guess.point] if is_near(ctx.solution, guess.point) else []
    return Space(ctx, through=near, also=near)


def way_to_move(ctx: Context, guess: Guess) -> Literal["drag", "slide", "stuck"]:
    """How the visitor can move Ax: by its ring, only by the sliders, or, where Col A is one point, not at all."""
    if not ctx.solution.rank:
        return "stuck"
    return "drag" if has_rings(ctx) and is_near(ctx.solution, guess.point) else "slide"


def own_handles(space: Space, guess: Guess) -> list[Handle]:
    if way_to_move(space.ctx, guess) != "drag":
        return []
    step, label = 0.07 * space.stage.radius, space.ctx.text("picture.handle", name="Ax")
    return [handle("own", space.diagram.place(guess.point), "own", label, "own-drag", (step, step))]


def written(ctx: Context, values: Sequence[Scalar]) -> list[Written]:
    """Numbers that follow from the visitor's x."""
    return write_all(known(values, ctx.solution.exact is not None), style_of(ctx).with_points())


def sliders(ctx: Context, guess: Guess) -> Html:
    rows, style = [], style_of(ctx).with_points()
    for j, (entry, step) in enumerate(zip(guess.x, notch_sizes(ctx.solution), strict=True)):
        shown = write(entry, style)
        notch = max(-NOTCHES, min(NOTCHES, round(entry / step)))
        rows.append(number_slider(formulas.html(f"x{sub(j + 1)}"), op("own-slide", column=j), notch, NOTCHES, shown))
    return el("div.sliders.own", rows)


def distances(ctx: Context, guess: Guess) -> Html:
    """The distance from Ax to b, and the best one, as numbers and as bars."""

    def row(key: str, role: Role, square: Fraction) -> Html:
        root = write(square_root(*known([square], ctx.solution.exact is not None)), style_of(ctx))
        share = min(float_sqrt(square), _LONGEST) / (min(float_sqrt(guess.squared_error), _LONGEST) or 1.0)
        return distance_bar(ctx.say(key), role, root, share)

    bars = row("own.yours", "own", guess.squared_error), row("own.best", "residual", guess.squared_best)
    return el("div", bars, **readable("own-error", [guess.squared_error]))


def squares(ctx: Context, guess: Guess) -> Html:
    numbers = written(ctx, [guess.squared_error, guess.squared_best, guess.squared_gap])
    return pythagoras(("‖b − Ax‖²", "‖b − Ax̂‖²", "‖Ax̂ − Ax‖²"), ("own", "residual", "own"), numbers)


def dots(ctx: Context, guess: Guess) -> Html:
    lines = [
        el("li.reached" if value == 0 else "li", formulas.html(f"a{sub(j + 1)} · (b − Ax)", equals(shown), shown))
        for j, (value, shown) in enumerate(zip(guess.dots, written(ctx, guess.dots), strict=True))
    ]
    return el("ul.dots", lines, **readable("own-dots", guess.dots))


def ending(ctx: Context, guess: Guess, praise: str) -> Html:
    """A way to the best x, or the message `praise` once there."""
    label = ctx.say("own.show" if ctx.solution.rank == ctx.problem.columns else "own.show_any")
    return el("div", button(label, op("own-best")) if any(guess.dots) else el("p.found", ctx.say(praise)))


def panel(ctx: Context, guess: Guess) -> Html:
    measures = [distances(ctx, guess), squares(ctx, guess), dots(ctx, guess)]
    return group(sliders(ctx, guess), measures, ending(ctx, guess, "own.found"))
