"""What the tabs of the Methods page share."""

import math
from collections.abc import Mapping
from fractions import Fraction

from lstsq.core import known
from lstsq.topics.methods.digits import log_size
from lstsq.topics.methods.truth import Truth, find_truth
from lstsq.topics.tidy import tidy_step
from lstsq.views.drawing import Axis, Tick, axis
from lstsq.views.engine import Choice, Context, Owner
from lstsq.views.parts import grid
from lstsq.views.parts.controls import op
from lstsq.views.parts.readouts import readable, style_of
from lstsq.views.typeset import Html, Role, Written, about, chain, el, equals, formulas, group, sup, write_all

KEYS = Owner()
TOPIC = Choice(KEYS, "topic", ("digits", "condition", "qr", "svd", "descent"))

# The methods that form AᵀA share a colour, and so do the stable ones.
ROLES: dict[str, Role] = {
    "inverse": "own",
    "cholesky": "own",
    "gram-schmidt": "solutions",
    "householder": "projection",
    "svd": "projection",
    "descent": "column",
}


def truth_of(ctx: Context) -> Truth:
    return find_truth(ctx.problem, ctx.solution)


def true_entries(ctx: Context, truth: Truth) -> list[Written]:
    return write_all(known(truth.x, truth.kind == "exact"), style_of(ctx))


def vanishing(truth: Truth) -> str:
    """`= 0` or `≈ 0`, for what vanishes as surely as the truth is known."""
    return f"{equals(*write_all(known([Fraction()], truth.kind == 'exact')))}0"


def scientific(log: float) -> Written:
    """Two digits of 10^log, to be read against a logarithmic axis."""
    power = math.floor(log)
    if -3 < power < 3:
        return about(10**log)
    top, _, carry = f"{10 ** (log - power):.1e}".partition("e")
    return Written(False, top, "", power + int(carry), False)


def error_size(digits: float) -> Written:
    """The relative error that leaves so many correct digits."""
    return Written(False, "0") if digits == math.inf else scientific(-digits)


def digit_count(digits: float) -> str:
    """Rounded down, so that it never claims a digit too many."""
    return f"{math.floor(10 * digits + 1e-9) / 10:.1f}"


def condition_number(ctx: Context, truth: Truth, matrix: str = "A") -> Html:
    if truth.condition is None:
        return el("span", ctx.say("methods.no_condition"))
    of = "" if matrix == "A" else f"({matrix})"
    name = f"κ({matrix})" if truth.rank == truth.problem.columns else f"σ₁{of}/σᵣ{of}"
    shown = formulas.html(*chain(name, scientific(log_size(truth.condition))))
    return el("span", shown, **readable("condition", [truth.condition]))


def log_axis(title: str, low: float, high: float, ticked: tuple[float, float] | None = None, *named: Tick) -> Axis:
    """An axis of powers of ten. Its ticks keep to the range `ticked`, which leaves room for `named` rows."""
    first, last = ticked or (low, high)
    step = max(1, int(tidy_step((last - first) / 4)))
    powers = range(math.ceil(first / step) * step, math.floor(last) + 1, step)
    ticks = [(power, f"10{sup(power)}" if power else "1") for power in powers]
    return axis(title, low, high, ticks=[*ticks, *named])


def problem_side(ctx: Context, title: str, samples: Mapping[str, tuple[str, str]]) -> dict[str, Html]:
    """The grid, the problems that suit this tab, and the usual gallery."""
    entries = []
    for name, problem in samples.items():
        label, note = ctx.say(f"methods.samples.{name}"), ctx.say(f"methods.samples.{name}_note")
        entries.append(grid.example(label, note, op("sample", name=name), problem == ctx.typed))
    own = el("details.gallery", el("summary", ctx.say(f"methods.samples.{title}")), el("ul", entries), open=True)
    return {"grid": grid.editor(ctx), "examples": group(own, grid.gallery(ctx))}
