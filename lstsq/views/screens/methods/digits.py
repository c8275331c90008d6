"""Correct digits: every method on the problem in the grid, in both precisions."""

import math

from lstsq.topics.methods.accuracy import Outcome, Trial, run_trial
from lstsq.topics.methods.algorithms import METHODS
from lstsq.topics.methods.precisions import PRECISIONS
from lstsq.topics.methods.samples import HARD
from lstsq.topics.methods.truth import Truth
from lstsq.views.engine import Choice, Context
from lstsq.views.parts.controls import button, setting
from lstsq.views.screens.methods.method import method_panel
from lstsq.views.screens.methods.parts import KEYS, ROLES, condition_number, digit_count, problem_side, truth_of
from lstsq.views.typeset import Html, el

METHOD = Choice(KEYS, "method", tuple(METHODS))

_LOSSES = ("right", "method", "input")


def _bar(trial: Trial, digits: float) -> Html:
    """The precision's digits: those that are right, those that the method lost, and those that rounding had cost."""
    available = trial.precision.digits
    right = trial.precision.counted(digits)
    given = max(trial.precision.counted(trial.rounded.digits if trial.rounded else 0), right)
    widths = zip(_LOSSES, (right, given - right, available - given), strict=True)
    pieces = [el(f"span.{name}-digits", style=f"width:{100 * width / available:.1f}%") for name, width in widths]
    return el("span.digit-bar", pieces, aria_hidden="true")


def score(ctx: Context, truth: Truth, trial: Trial, outcome: Outcome, name: str) -> Html:
    """The number of correct digits, or the breakdown, with the reason in a few words."""
    if outcome.digits is None:
        count, value = el("strong.fault", ctx.say("methods.fails")), "fails"
    elif outcome.digits == math.inf:
        count, value = el("strong", ctx.say("methods.exact" if truth.kind == "exact" else "methods.all")), "exact"
    else:
        value = digit_count(trial.precision.counted(outcome.digits))
        count = el("strong.fault" if outcome.digits < 1 else "strong", value)
    reason = el("span.note", ctx.say(f"methods.brief.{outcome.reason}")) if outcome.reason else None
    return el("span.digit-count", count, " ", reason, data_result=name, data_value=value, data_reason=outcome.reason)


def _cell(ctx: Context, truth: Truth, trial: Trial, outcome: Outcome, name: str) -> Html:
    return el("td", score(ctx, truth, trial, outcome, name), _bar(trial, outcome.digits or 0))


def _input_cell(ctx: Context, truth: Truth, precision: str, trial: Trial) -> Html:
    if truth.kind != "exact" and precision == "double":
        return el("td.note", ctx.say("methods.unmeasured"))
    outcome = Outcome(None, digits=trial.rounded.digits) if trial.rounded else Outcome("too_large")
    return _cell(ctx, truth, trial, outcome, f"input-{precision}")


def _table(ctx: Context, truth: Truth, trials: dict[str, Trial], chosen: str) -> Html:
    def heading(precision: str) -> Html:
        available = el("span.note", ctx.say("methods.of_digits", digits=round(PRECISIONS[precision].digits)))
        return el("th", ctx.say(f"methods.precision.{precision}"), " ", available, scope="col")

    def row(name: str) -> Html:
        label = [el("strong", ctx.say(f"methods.{name}.name")), el("span.note", ctx.say(f"methods.{name}.formula"))]
        choose = button(label, setting(METHOD, name), aria_pressed=name == chosen)
        cells = [_cell(ctx, truth, trial, trial.outcomes[name], f"{name}-{key}") for key, trial in trials.items()]
        return el(f"tr.{ROLES[name]}", el("th", choose, scope="row"), cells)

    rounding = [el("strong", ctx.say("methods.rounding")), el("span.note", ctx.say("methods.rounding_note"))]
    given = [_input_cell(ctx, truth, *entry) for entry in trials.items()]
    return el(
        "table.scores",
        el("thead", el("tr", el("th", ctx.say("methods.topics.digits"), scope="col"), map(heading, trials))),
        el("tbody", el("tr.ink", el("th", el("div", rounding), scope="row"), given), map(row, METHODS)),
    )


def _notes(ctx: Context, truth: Truth, trials: dict[str, Trial]) -> list[Html]:
    """Whatever makes the count mean less, or other, than usual."""
    notes = [] if truth.kind == "exact" else [ctx.say(f"methods.notes.{truth.kind}")]
    if truth.rank < truth.problem.columns:
        notes.append(ctx.say("methods.notes.shortest"))
    if not any(truth.x) and truth.rank and any(truth.problem.b):
        notes.append(ctx.say("methods.notes.zero"))
    changed = [(key, t.rounded.rank) for key, t in trials.items() if t.rounded and t.rounded.rank != truth.rank]
    for precision, rank in changed[-1:]:
        notes.append(ctx.say(f"methods.notes.rank_{precision}", before=truth.rank, after=rank))
    return notes


def render(ctx: Context) -> dict[str, Html]:
    truth, chosen = truth_of(ctx), ctx[METHOD]
    trials = {name: run_trial(truth, precision) for name, precision in PRECISIONS.items()}
    key = [el("span", el(f"span.swatch.{name}-digits"), ctx.say(f"methods.key.{name}")) for name in _LOSSES]
    figure = el(
        "section.digits",
        _table(ctx, truth, trials, chosen),
        el("p.key", key, condition_number(ctx, truth)),
        el("p.note", [[note, " "] for note in _notes(ctx, truth, trials)] or ctx.say("methods.notes.usual")),
    )
    return problem_side(ctx, "hard", HARD) | {"picture": figure, "details": method_panel(ctx, truth, trials, chosen)}
