"""Gradient descent: its step size, its number of steps and the scaling of the columns."""

from collections.abc import Sequence
from fractions import Fraction

from lstsq.core.problem import Number
from lstsq.topics.methods.descent import Course, Run, behaviour, descend, set_course, steps_per_digit
from lstsq.topics.methods.digits import exactly
from lstsq.topics.methods.samples import FOR_DESCENT
from lstsq.topics.methods.truth import Truth
from lstsq.views import formulas
from lstsq.views.context import Action, Context
from lstsq.views.controls import op, setting, slider, switch
from lstsq.views.markup import Html, el
from lstsq.views.methods.descent_pictures import in_column_space, on_contours
from lstsq.views.methods.parts import Regions, about, condition_number, listed, problem_side, truth_of
from lstsq.views.numbers import plain, write_all

_NOTCH = 20  # positions of the slider to a unit of rate
_HIGHEST = 44
_MOST_STEPS = 200
_SAME = 10  # digits to which two solutions must agree to count as one


def _controls(ctx: Context, course: Course, rate: float, steps: int) -> Html:
    step = about(Fraction(rate) / course.largest**2)
    shown = formulas.html(f"η = {rate:g}/σ₁² ≈ " if course.truth.rank else "η ≈ ", step)
    name, notch = ctx.say("methods.gradient.rate"), round(rate * _NOTCH)
    return el(
        "div.dials",
        el("div.rate.own", slider(name, op("rate"), notch, 1, _HIGHEST, shown, f"{rate:g}/σ₁²")),
        slider(ctx.say("methods.gradient.steps"), setting("iterations"), steps, 0, _MOST_STEPS, str(steps), str(steps)),
        switch(ctx, "scaled", ctx.say("methods.gradient.scaled")),
    )


def _verdict(ctx: Context, truth: Truth, course: Course, rate: float, *, elsewhere: bool) -> Html:
    kind = behaviour(course, rate)
    said = [el("strong", ctx.say(f"methods.behaviour.{kind}")), ctx.say(f"methods.behaviour.{kind}_why")]
    if kind in ("smooth", "zigzag"):
        count = steps_per_digit(course, rate)
        pace = "methods.gradient.quick" if count == 1 else "methods.gradient.pace"
        said.append(
            ctx.say(
                pace,
                condition=condition_number(ctx, course.truth, "κ"),
                count=str(about(count, 9 if count < 1e9 else 2)),
            )
        )
        if truth.rank < truth.problem.columns:
            said.append(ctx.say("methods.gradient.elsewhere" if elsewhere else "methods.gradient.shortest"))
    return el("p.card", [[part, " "] for part in said], data_result="behaviour", data_value=kind)


def _numbers(ctx: Context, truth: Truth, course: Course, run: Run, *, elsewhere: bool) -> Html:
    def line(name: str, role: str, symbol: str, vector: Sequence[Number], exact: bool = False) -> Html:
        entries = write_all(vector, digits=4) if exact else [about(entry, 4) for entry in vector]
        shown = formulas.html(symbol, formulas.equals(*entries), listed(entries))
        return el(f"p.{role}", shown, data_result=name, data_value=",".join(map(plain, vector)))

    return el(
        "div.reached.scroller",
        line("iterate", "own", "xₖ", run.x),
        line("limit", "solutions", "x(∞)", course.limit) if elsewhere else None,
        line("x", "projection", "x̂", truth.x, truth.kind == "exact"),
        el("p.own", formulas.html("‖b − Axₖ‖ ≈ ", about(run.distance, 5))),
        tabindex=0,
    )


def render(ctx: Context) -> Regions:
    truth = truth_of(ctx)
    rate = ctx.number("rate", 0.5, 1 / _NOTCH, _HIGHEST / _NOTCH)
    steps = ctx.integer("iterations", 20, 0, _MOST_STEPS)
    course = set_course(truth, ctx.flag("scaled"))
    run = descend(course, rate, steps)
    elsewhere = truth.rank < truth.problem.columns and truth.digits(exactly(course.limit)) < _SAME
    description = ctx.text(
        "methods.gradient.description",
        steps=steps,
        x=listed(about(entry, 4) for entry in run.x),
        distance=about(run.distance, 5),
    )
    pictures = [on_contours(ctx, course, run, description, elsewhere=elsewhere), in_column_space(ctx, course, run)]
    outcome = [
        _verdict(ctx, truth, course, rate, elsewhere=elsewhere),
        _numbers(ctx, truth, course, run, elsewhere=elsewhere),
    ]
    figure = el(
        "section.descent", _controls(ctx, course, rate, steps), el("div.pair", pictures), el("div.arrival", outcome)
    )
    return problem_side(ctx, "descent", FOR_DESCENT) | {"picture": figure}


ACTIONS: dict[str, Action] = {
    "rate": lambda ctx, action: ctx.set("rate", f"{action.integer('value', 1, _HIGHEST) / _NOTCH:g}")
}
