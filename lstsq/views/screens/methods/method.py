"""One method in detail: its source, its answers digit by digit, and where their error comes from."""

import inspect
import math
import re
from functools import cache
from textwrap import dedent

from lstsq.core import Number, to_column
from lstsq.topics.methods.accuracy import Trial
from lstsq.topics.methods.algorithms import METHODS, STEPS, Floats
from lstsq.topics.methods.digits import correct_digits
from lstsq.topics.methods.truth import Truth
from lstsq.views.engine import Context
from lstsq.views.parts.readouts import readable
from lstsq.views.screens.methods.parts import ROLES, error_size, true_entries
from lstsq.views.typeset import Child, Html, chain, el, formulas, group, sub

_SHOWN_DIGITS = {"single": 9, "double": 17}  # enough to tell any two numbers of the precision apart


@cache
def _source(name: str) -> Html:
    body = dedent(inspect.getsource(METHODS[name]).partition("\n")[2]).rstrip()
    pieces = re.split(r"\b(for|in|or|return)\b", body)
    return el("code", [el("b", piece) if index % 2 else piece for index, piece in enumerate(pieces)])


def _entry(value: float, true: Number, shown: int) -> Html:
    """A computed number, with the digits beyond its accuracy marked."""
    text = f"{value + 0.0:.{shown}g}".replace("-", "−")
    digits = correct_digits(to_column([value]), to_column([true]), -math.inf)
    if digits == math.inf:
        return group(text)
    mantissa, mark, power = text.partition("e")
    right = re.match(rf"−?[0.]*(\.?\d){{0,{math.floor(digits)}}}", mantissa) if digits >= 1 else None
    end = right.end() if right else 0
    return group(mantissa[:end], el("span.wrong", mantissa[end:]), mark, power)


def _answers(ctx: Context, truth: Truth, trials: dict[str, Trial], name: str) -> Html:
    outcomes = {precision: trial.outcomes[name] for precision, trial in trials.items()}
    best = true_entries(ctx, truth)

    def row(title: Child, cells: list[Html | None]) -> Html:
        return el("tr", el("th", title, scope="row"), [el("td", cell or "–") for cell in cells])

    def unknown(j: int, true: Number) -> Html:
        def entry(x: Floats | None, precision: str) -> Html | None:
            return None if x is None else el("code", _entry(float(x[j]), true, _SHOWN_DIGITS[precision]))

        title = formulas.html(*chain(f"x̂{sub(j + 1)}", best[j]))
        return row(title, [entry(outcome.x, precision) for precision, outcome in outcomes.items()])

    def errors(key: str, counts: list[float | None]) -> Html:
        cells = [None if digits is None else formulas.html(error_size(digits)) for digits in counts]
        return row(ctx.say(f"methods.errors.{key}"), cells)

    given = [
        trial.rounded.digits if trial.rounded and (truth.kind == "exact" or precision == "single") else None
        for precision, trial in trials.items()
    ]
    titles = [el("th", ctx.say(f"methods.precision.{precision}"), scope="col") for precision in trials]
    total = errors("total", [outcome.digits for outcome in outcomes.values()])
    own = errors("own", [outcome.own_digits for outcome in outcomes.values()])
    return el(
        "table.answers",
        el("thead", el("tr", el("td"), titles)),
        el("tbody", [unknown(j, true) for j, true in enumerate(truth.x)], **readable("x", truth.x)),
        el("tbody", total, errors("input", given), own),
    )


def _reasons(ctx: Context, trials: dict[str, Trial], name: str) -> list[Html]:
    reasons = {precision: trial.outcomes[name].reason for precision, trial in trials.items()}
    if len(set(reasons.values())) == 1:
        reasons = {"both": reasons["single"]}
    return [
        el("p.warning", el("strong", ctx.say(f"methods.within.{key}")), " ", ctx.say(f"methods.why.{why}", steps=STEPS))
        for key, why in reasons.items()
        if why
    ]


def method_panel(ctx: Context, truth: Truth, trials: dict[str, Trial], name: str) -> Html:
    return el(
        "section.method",
        el(f"h2.{ROLES[name]}", ctx.say(f"methods.{name}.name")),
        el("p", ctx.say(f"methods.{name}.idea", steps=STEPS)),
        el("pre.card.scroller", _source(name), tabindex=0, role="group", aria_label=ctx.text("methods.source")),
        _reasons(ctx, trials, name),
        el("div.scroller", _answers(ctx, truth, trials, name), tabindex=0),
    )
