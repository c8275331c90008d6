"""Nearly dependent columns: a slider through a family of problems, and the measured errors against κ(A)."""

import numpy as np

from lstsq.core import Scalar
from lstsq.inputs import links
from lstsq.topics.methods.accuracy import Outcome
from lstsq.topics.methods.families import DIRECT, FAMILIES, Instance, delta, sweep
from lstsq.views.engine import Action, Choice, Context, Number, Op, per_language
from lstsq.views.parts.controls import button, op, setting, slider, tabs
from lstsq.views.screens.methods import error_plot
from lstsq.views.screens.methods.digits import score
from lstsq.views.screens.methods.parts import KEYS, ROLES, TOPIC, condition_number
from lstsq.views.typeset import Html, about, cell_text, decimal, el, formulas, plain, sup

FAMILY = Choice(KEYS, "matrix", tuple(FAMILIES))
PRECISION = Choice(KEYS, "precision", ("double", "single"))
NEARNESS = Number(KEYS, "nearness", 0, 1, 1000)  # by default, the first level of the family

_FIRST_LEVEL = {"polynomial": 5, "lauchli": 8}


def _chosen(ctx: Context) -> tuple[str, str, int, Instance]:
    family, precision = ctx[FAMILY], ctx[PRECISION]
    instances = sweep(family, precision)
    level = min(ctx[NEARNESS] or _FIRST_LEVEL[family], len(instances))
    return family, precision, level, instances[level - 1]


def _lauchli(ctx: Context, instance: Instance) -> list[Html]:
    """The matrix, and the entry of AᵀA in which δ gets lost."""
    A = instance.rounded.A
    stored = np.format_float_positional((A.T @ A)[0, 0], trim="-")
    rows = [["1"] * 3, *(["δ" if i == j else "0" for j in range(3)] for i in range(3))]
    return [
        el("p.formula", formulas.html("A = ", formulas.Matrix(rows))),
        el("p", ctx.say("methods.lauchli.stored"), el("code.stored", stored, data_result="stored", data_value=stored)),
    ]


def _polynomial(degree: int) -> list[Html]:
    powers = ["1", "t", *(f"t{sup(power)}" for power in range(2, degree + 1))]
    shown = powers if degree < 5 else [*powers[:3], "⋯", powers[-1]]
    return [el("p.formula", formulas.html("A = ", formulas.Matrix([shown])))]


def _controls(ctx: Context) -> Html:
    family, precision, level, instance = _chosen(ctx)
    if family == "lauchli":
        name, value, shown = formulas.html("δ"), decimal(delta(level)), _lauchli(ctx, instance)
    else:
        name, value, shown = ctx.say("methods.polynomial.degree"), about(level), _polynomial(level)
    last = len(sweep(family, precision))
    precisions = {name: ctx.say(f"methods.precision.{name}") for name in PRECISION.options}
    return el(
        "section.family",
        tabs(ctx, FAMILY, ctx.text("methods.family"), {name: ctx.say(f"methods.{name}.name") for name in FAMILIES}),
        tabs(ctx, PRECISION, ctx.text("methods.precision.title"), precisions),
        slider(name, setting(NEARNESS), level, 1, last, formulas.html(value), str(value)),
        el("p", ctx.say(f"methods.{family}.idea")),
        shown,
        button(ctx.say("methods.to_grid"), op("to-grid")),
    )


@per_language(None)
def _readout(ctx: Context, family: str, precision: str, level: int) -> Html:
    """The key to the plot, with each line's digits at the slider."""
    instance = sweep(family, precision)[level - 1]

    def row(name: str, role: str, title: str, outcome: Outcome) -> Html:
        stroke = el(f"span.stroke.{role}" + ".dashed" * (name in error_plot.DASHED))
        value = el("td", score(ctx, instance.truth, instance.trial, outcome, name))
        return el("tr", el("th", stroke, ctx.say(title), scope="row"), value, data_lights=name)

    rows = [row(name, ROLES[name], f"methods.{name}.name", instance.trial.outcomes[name]) for name in DIRECT]
    rows.append(row("input", "muted", "methods.rounding", Outcome(None, digits=instance.rounded.digits)))
    return el(
        "section.readout",
        el("h2", condition_number(ctx, instance.truth)),
        el("table", el("caption.note", ctx.say("methods.topics.digits")), el("tbody", rows)),
        el("p.card", ctx.say("methods.moral")),
    )


def render(ctx: Context) -> dict[str, Html]:
    family, precision, level, instance = _chosen(ctx)
    caption = ctx.say("methods.plot.caption", epsilon=about(instance.trial.precision.epsilon, 2))
    canvas = ctx.draw("errors", error_plot.scene(ctx, family, precision, level))
    return {
        "grid": _controls(ctx),
        "picture": el("figure.picture", canvas, el("figcaption", caption)),
        "details": _readout(ctx, family, precision, level),
    }


def _cell(value: Scalar) -> str:
    written = decimal(value, 15)
    return cell_text(written) if written.exact else plain(value)


def _to_grid(ctx: Context, _: Op) -> None:
    problem = _chosen(ctx)[3].truth.problem
    A, b = [list(map(_cell, row)) for row in problem.A], list(map(_cell, problem.b))
    ctx.open_problem(links.write_rows(A), links.write_rows([b]))
    ctx.reset(TOPIC)


ACTIONS: dict[str, Action] = {"to-grid": _to_grid}
