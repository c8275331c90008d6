"""The fitted equation in the table's own names and units. Names are always text, never mathematics."""

import re
from collections.abc import Sequence
from decimal import Decimal

from lstsq.core import known
from lstsq.topics.fitting import Fit, Term
from lstsq.views.engine import Context
from lstsq.views.typeset import Child, Html, Written, el, formulas, group, sup
from lstsq.views.typeset.numbers import rounded_to

_ONE_FACTOR = re.compile(r"[^\W\d]\w*(\([^()]*\))?(\^\d+|[⁰-⁹²³]+)?")


def term_name(ctx: Context, term: Term) -> str:
    if term.kind == "intercept":
        return ctx.text("fit.intercept_term")
    if term.kind == "indicator":
        return f"{term.column} = {term.level}"
    if term.kind == "power" and term.power > 1:
        return (term.column if term.column.isidentifier() else f"({term.column})") + sup(term.power)
    return term.name


def factor(ctx: Context, term: Term) -> str:
    """The term as it stands after its coefficient."""
    name = term_name(ctx, term)
    if term.kind == "intercept" or (term.function and name == "1"):
        return ""
    if term.kind == "indicator":
        return f"[{name}]"
    if term.function:
        return name if _ONE_FACTOR.fullmatch(name) else f"({name})"
    return f"({name})" if term.power == 1 and re.search(r"^\d|[-+−=]", name) else name


def best_numbers(fit: Fit, numbers: Sequence[Decimal]) -> list[Written]:
    return list(map(rounded_to, numbers, known(fit.unrounded, fit.is_exact)))


def equation(ctx: Context, fit: Fit, numbers: Sequence[Written]) -> tuple[Html, str]:
    """As markup that wraps between its terms, and as plain text."""
    sign = formulas.equals(*numbers)
    pieces: list[Child] = [el("span.name", fit.y), formulas.html(sign)]
    text = fit.y + sign
    for place, (term, number) in enumerate(zip(fit.model, numbers, strict=True)):
        joint = ("− " if number.negative else "+ ") if place else "−" * number.negative
        size, name = number._replace(negative=False), factor(ctx, term)
        product = [formulas.html(joint, size, " · " * bool(name)), el("span.name", name) if name else None]
        pieces += [" " if place else None, el("span.term", product)]
        text += f"{' ' * bool(place)}{joint}{size}{f' · {name}' if name else ''}"
    return group(pieces), text


def legend(ctx: Context, fit: Fit) -> list[Html]:
    """What the equation's symbols stand for."""
    notes = [ctx.say("fitting.notes.unit", column=fit.y, unit=fit.y_unit)] if fit.y_unit else []
    for term in fit.model:
        notes += [ctx.say("fit.legend.indicator")] * (term.kind == "indicator")
        notes += [ctx.say(key, **values) for key, values in term.notes()]
    return list(dict.fromkeys(notes))
