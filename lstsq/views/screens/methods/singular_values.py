"""The singular values and the rank: as they are, and as each precision finds them."""

import math
from collections.abc import Mapping

from lstsq.topics.methods.algorithms import cutoff
from lstsq.topics.methods.digits import log_size
from lstsq.topics.methods.precisions import PRECISIONS, Rounded, round_to
from lstsq.topics.methods.samples import HARD
from lstsq.topics.methods.truth import Truth
from lstsq.views.drawing import Plot, axis, plot, shape
from lstsq.views.engine import Context
from lstsq.views.parts.readouts import readable
from lstsq.views.screens.methods.parts import condition_number, log_axis, problem_side, truth_of, vanishing
from lstsq.views.typeset import Html, Role, about, el, equals, formulas, sub

_ROLES: dict[str, Role] = {"single": "own", "double": "projection"}
_ASIDE = {"single": -0.08, "double": 0.08}


def _values(ctx: Context, truth: Truth) -> list[str]:
    """Every singular value in words, with the zeros."""
    ends = [f"{equals(size)}{size}" for size in (about(value, 4) for value in truth.singular_values)]
    ends += [vanishing(truth)] * (min(ctx.problem.rows, ctx.problem.columns) - truth.rank)
    return [f"σ{sub(i + 1)}{end}" for i, end in enumerate(ends)]


def _scene(ctx: Context, truth: Truth, found: Mapping[str, Rounded]) -> Plot:
    texts, true = _values(ctx, truth), list(map(log_size, truth.singular_values))
    count = len(texts)
    logs = {key: [log_size(s) if s else None for s in seen.singular_values.tolist()] for key, seen in found.items()}
    cutoffs = {key: top + math.log10(cutoff(found[key].A)) for key, (top, *_) in logs.items() if top is not None}
    held = [*true, *cutoffs.values(), *(log for column in logs.values() for log in column if log is not None)] or [0.0]
    span = max(max(held) - min(held), 4)
    low, high = min(held) - 0.06 * span, max(held) + 0.08 * span
    zero, room = low - 0.07 * span, 0.45 * count  # beside the stems, for the names of the cutoffs
    up = log_axis(ctx.text("methods.sigma.axis"), zero - 0.04 * span, high, (low, high), (zero, "0"))
    right = count + 0.5 + room
    across = axis("", 0.5, right, ticks=[(i + 1, f"σ{sub(i + 1)}") for i in range(count)])
    tops = list(enumerate([*true, *[zero] * (count - truth.rank)], 1))
    shapes = [shape("segments", [end for i, top in tops for end in ((i, zero), (i, top))], "space", "stems", width=5)]
    for key, height in cutoffs.items():
        words, line = ctx.text(f"methods.sigma.cutoff_{key}"), [(0.5, height), (right, height)]
        shapes.append(shape("line", line, _ROLES[key], f"cutoff-{key}", width=1.6, dash=True))
        shapes.append(shape("label", [(right - room / 2, height)], _ROLES[key], f"cutoff-{key}", words=words))
    shapes.append(shape("dots", tops, "space", "singular-values", width=8))
    for key, column in logs.items():
        dots = [(i + _ASIDE[key] * count**0.6, zero if log is None else log) for i, log in enumerate(column, 1)]
        shapes.append(shape("dots", dots, _ROLES[key], f"found-{key}", width=4.5, hollow=key == "single"))
    return plot(across, up, shapes, ctx.text("methods.sigma.description", values=", ".join(texts), rank=truth.rank))


def _seen(ctx: Context, precision: str, rounded: Rounded | None) -> Html:
    mark = el(f"span.dot.{_ROLES[precision]}.{precision}")
    title = el("th", mark, ctx.say(f"methods.sigma.seen_{precision}"), scope="row")
    if rounded is None:
        return el("tr", title, el("td.note", ctx.say("methods.brief.too_large")))
    rank = rounded.seen_rank
    return el("tr", title, el("td", el("strong", str(rank)), data_result=f"rank-{precision}", data_value=rank))


def render(ctx: Context) -> dict[str, Html]:
    truth = truth_of(ctx)
    rounded = {name: round_to(precision, truth) for name, precision in PRECISIONS.items()}
    found = {name: seen for name, seen in rounded.items() if seen and math.isfinite(seen.singular_values[0])}
    name = el("th", el("span.dot.space"), ctx.say("methods.sigma.rank"), scope="row")
    rank = el("td", el("strong", str(truth.rank)), data_result="rank", data_value=truth.rank)
    sigmas = [el("li", formulas.html(text)) for text in _values(ctx, truth)]
    details = el(
        "section.readout",
        el("p.card", ctx.say("methods.sigma.idea")),
        el("ul.sigmas", sigmas, **readable("singular-values", truth.singular_values)),
        el("p", condition_number(ctx, truth)),
        el("table", el("tbody", el("tr", name, rank), [_seen(ctx, key, found.get(key)) for key in rounded])),
        None if truth.kind == "exact" else el("p.note", ctx.say("methods.sigma.held")),
    )
    canvas = ctx.draw("singular-values", _scene(ctx, truth, found))
    figure = el("figure.picture", canvas, el("figcaption", ctx.say("methods.sigma.caption")))
    return problem_side(ctx, "hard", HARD) | {"picture": figure, "details": details}
