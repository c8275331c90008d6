"""Gradient descent: its step size, its number of steps and the scaling of the columns."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from lstsq.core import Scalar, rounded
from lstsq.topics.methods.descent import Course, Run, descend, set_course
from lstsq.topics.methods.forecast import Forecast, forecast
from lstsq.topics.methods.samples import FOR_DESCENT
from lstsq.topics.methods.truth import Truth
from lstsq.views.engine import Action, Context, Flag, Number
from lstsq.views.parts.controls import op, setting, slider, switch
from lstsq.views.parts.readouts import readable
from lstsq.views.screens.methods.descent_pictures import in_column_space, letters, on_contours
from lstsq.views.screens.methods.parts import KEYS, condition_number, problem_side, true_entries, truth_of, vanishing
from lstsq.views.typeset import Html, Written, about, chain, decimal, el, formulas, plain, write_all

_NOTCH = 20  # positions of the slider to a unit of rate
_HIGHEST = 44
_MOST_STEPS = 200
_RATE_DIGITS = 6  # a rate from a link is taken as it is shown

RATE = Number(KEYS, "rate", 0.5, 1 / _NOTCH, _HIGHEST / _NOTCH)
ITERATIONS = Number(KEYS, "iterations", 20, 0, _MOST_STEPS)
SCALED = Flag(KEYS, "scaled")


def _listed(entries: Iterable[Written]) -> str:
    return f"({', '.join(map(str, entries))})"


def _controls(ctx: Context, course: Course, rate: Fraction, steps: int) -> Html:
    share = f"{decimal(rate, _RATE_DIGITS)}/σ₁{'(B)' * course.scaled}²"
    shown = formulas.html(*chain(f"η = {share}" if course.truth.rank else "η", about(rate / course.largest**2)))
    name, notch = ctx.say("methods.gradient.rate"), round(rate * _NOTCH)
    return el(
        "div.dials",
        el("div.rate.own", slider(name, op("rate"), notch, 1, _HIGHEST, shown, share)),
        slider(ctx.say("methods.gradient.steps"), setting(ITERATIONS), steps, 0, _MOST_STEPS, str(steps), str(steps)),
        switch(ctx, SCALED, ctx.say("methods.gradient.scaled")),
    )


def _at_most(count: int) -> str:
    """A long count is rounded up, so that it is still a bound."""
    unit = 1 if count < 10**9 else 10 ** (int(math.log10(count)) - 1)
    return str(about(-(-count // unit) * unit, 9))


def _claims(ctx: Context, course: Course, ahead: Forecast) -> Iterator[Html]:
    names, factor = letters(course), decimal(ahead.factor, _RATE_DIGITS)
    yield el("strong", ctx.say(f"methods.behaviour.{ahead.behaviour}"))
    if ahead.sigma:
        yield ctx.say("methods.gradient.spared", sigma=about(ahead.sigma))
    yield ctx.say(
        f"methods.behaviour.{ahead.behaviour}_why",
        factor=f"{formulas.equals(factor)}{factor}",
        zero=vanishing(course.truth),
    )
    if count := ahead.steps_per_digit:
        condition = condition_number(ctx, course.truth, names["A"])
        pace = "quick" if count == 1 else "pace"
        yield ctx.say(f"methods.gradient.{pace}", condition=condition, count=_at_most(count), **names)
    if ahead.ending:
        yield ctx.say(f"methods.gradient.{ahead.ending}")


def _numbers(ctx: Context, truth: Truth, run: Run, ahead: Forecast) -> Html:
    def line(name: str, role: str, symbol: str, vector: Sequence[Scalar], entries: Sequence[Written] = ()) -> Html:
        entries = entries or write_all(map(rounded, vector))
        shown = formulas.html(symbol, formulas.equals(*entries), _listed(entries))
        return el(f"p.{role}", shown, **readable(name, vector))

    distance = formulas.html(*chain("‖b − Axₖ‖", about(run.distance, 5)))
    return el(
        "div.reached.scroller",
        line("iterate", "own", "xₖ", run.x),
        line("limit", "solutions", "x(∞)", ahead.limit) if ahead.limit else None,
        line("x", "projection", "x̂", truth.x, true_entries(ctx, truth)),
        el("p.own", distance, data_result="distance", data_value=plain(run.distance)),
        tabindex=0,
    )


def render(ctx: Context) -> dict[str, Html]:
    truth = truth_of(ctx)
    rate = Fraction(f"{ctx[RATE]:.{_RATE_DIGITS}g}")
    steps = ctx[ITERATIONS]
    course = set_course(truth, ctx[SCALED])
    run, ahead = descend(course, float(rate), steps), forecast(truth, course, rate)
    description = ctx.text(
        "methods.gradient.description",
        steps=steps,
        x=_listed(about(entry, 4) for entry in run.x),
        distance=about(run.distance, 5),
    )
    pictures = [on_contours(ctx, course, run, ahead, description), in_column_space(ctx, course, run)]
    claims = [[claim, " "] for claim in _claims(ctx, course, ahead)]
    outcome = [
        el("p.card", claims, data_result="behaviour", data_value=ahead.behaviour),
        _numbers(ctx, truth, run, ahead),
    ]
    figure = el(
        "section.descent", _controls(ctx, course, rate, steps), el("div.pair", pictures), el("div.arrival", outcome)
    )
    return problem_side(ctx, "descent", FOR_DESCENT) | {"picture": figure}


ACTIONS: dict[str, Action] = {"rate": lambda ctx, action: ctx.set(RATE, action.integer("value", 1, _HIGHEST) / _NOTCH)}
