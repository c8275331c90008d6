"""The way from a fit to the other pages, and what its dependent terms mean."""

import json
from contextlib import suppress

from lstsq.core import InputError, as_typed
from lstsq.inputs import links
from lstsq.inputs.limits import MAX_COLUMNS, MAX_ROWS
from lstsq.topics.examples import DEFAULT
from lstsq.topics.fitting import Fit
from lstsq.topics.fitting.export import reduced_cells
from lstsq.views.engine import Context, State, recall, stamp
from lstsq.views.engine.keys import FILE, HANDED_FIT, HANDED_PROBLEM
from lstsq.views.parts.controls import page_link
from lstsq.views.screens.fit_data import keys
from lstsq.views.screens.fit_data.equation import factor
from lstsq.views.screens.fit_data.study import recipe_stamp, study
from lstsq.views.typeset import Child, Html, decimal, el, equals, formulas

_PAGES = ("projection", "normal-equations", "all-solutions", "methods")
_DIGITS = 6
_DEPENDENCIES_LISTED = 12


def opening(ctx: Context, cells: tuple[list[list[str]], list[str]] | None) -> State | None:
    """The operation that makes this A and b the problem of the other pages, if there are any that fit the grid."""
    if not cells:
        return None
    return {"do": "open", "A": links.write_rows(cells[0]), "b": links.write_rows([cells[1]]), "fit": recipe_stamp(ctx)}


def on_leaving(ctx: Context) -> State | None:
    """A fit goes along once for each change. An upload goes only when asked to, since it would enter the address.

    A built-in set that was only looked at replaces no problem of the visitor's own.
    """
    is_changed = any(key in ctx for key in keys.RECIPE if key is not keys.DATASET)
    is_spare = ctx.typed == DEFAULT or ctx[HANDED_PROBLEM] == stamp(str(ctx.typed))
    is_wanted = is_changed or (is_spare and (HANDED_FIT in ctx or keys.DATASET in ctx))
    if is_wanted and FILE not in ctx and ctx[HANDED_FIT] != recipe_stamp(ctx):
        with suppress(InputError):
            return opening(ctx, study(ctx).cells)
    return None


def _carrying(ctx: Context, operation: State) -> tuple[str, str]:
    """A link's query, for a new tab, and its operation, for this one."""
    return links.write_query(recall.link_to_problem(ctx, operation)), json.dumps(operation)


def other_pages(ctx: Context, operation: State | None) -> Html:
    if not operation:
        return el("p.note", ctx.say("fit.open.too_large", rows=MAX_ROWS, columns=MAX_COLUMNS))
    carried = _carrying(ctx, operation)
    pages = [[" ", page_link(ctx, page, ctx.say(f"shell.{page}.name"), *carried)] for page in _PAGES]
    return el("p.others", ctx.say("fit.open.title"), pages)


def dependence(ctx: Context, fit: Fit, operation: State | None) -> Html | None:
    if not fit.dependencies:
        return None
    names = {term.name: factor(ctx, term) or "1" for term in fit.model}
    lines = []
    for dependency in fit.dependencies[:_DEPENDENCIES_LISTED]:
        parts: list[Child] = []
        sizes = [decimal(as_typed(abs(weight), _DIGITS), _DIGITS) for weight, _ in dependency.parts]
        for size, (weight, name) in zip(sizes, dependency.parts, strict=True):
            joint = (" − " if weight < 0 else " + ") if parts else "−" * (weight < 0)
            times = [] if str(size) == "1" else [size] if names[name] == "1" else [size, " · "]
            parts += [formulas.html(joint, *times), None if times == [size] else el("span.name", names[name])]
        sign = formulas.html(equals(*sizes))
        lines.append(el("li", el("span.name", names[dependency.term]), sign, parts or formulas.html("0")))
    if len(fit.dependencies) > len(lines):
        lines.append(el("li", ctx.say("grid.more_faults", count=len(fit.dependencies) - len(lines))))
    reduced = None if operation else opening(ctx, reduced_cells(fit))
    way = "same" if operation else "reduced" if reduced else "general"
    opened = operation or reduced
    link = page_link(ctx, "all-solutions", ctx.say(f"fit.dependent.{way}"), *(_carrying(ctx, opened) if opened else ()))
    why = ctx.say("fit.dependent.why", rank=fit.solution.rank, terms=len(fit.terms))
    body = el("p", why), el("ul", lines), el("p", ctx.say("fit.dependent.shortest"), " ", link)
    return el("div.warning", body, data_result="dependencies", data_value=len(fit.dependencies))
