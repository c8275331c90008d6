"""How A is built from the model: a column for each term and a row for each point, beside b and the residual."""

from lstsq.core import Number, as_typed
from lstsq.views.engine import Context
from lstsq.views.parts.controls import scroller
from lstsq.views.parts.readouts import answers
from lstsq.views.screens.fit_data.equation import factor
from lstsq.views.screens.fit_data.my_line import Mine
from lstsq.views.screens.fit_data.spaces import panel
from lstsq.views.screens.fit_data.study import Study
from lstsq.views.typeset import Child, Html, NumberStyle, Written, decimal, el, formulas, roughly, sub, write

_MOST_TERMS = 12
_GIVEN = NumberStyle("decimals", digits=4, room=10)


def _given(value: Number) -> Written:
    """In full if that is short, as the table's own numbers mostly are."""
    return write(as_typed(value, _GIVEN.room), _GIVEN)


def ledger(ctx: Context, found: Study, mine: Mine | None) -> Html:
    fit, rows = found.fit, found.linked
    solution, terms = fit.solution, fit.model[:_MOST_TERMS]
    best = answers(solution, rows)
    A = solution.exact.A[:rows] if solution.exact else solution.A[:rows].tolist()
    # Each column: its class, its symbol, its name in the model, the word that lights its arrow, and its entries.
    columns: list[tuple[str, str, str, str, list[Written]]] = []
    for j, term in enumerate(terms):
        style = "ink" + " first" * (j == 0) + " last" * (j == len(terms) - 1)
        entries = [_given(row[j]) for row in A]
        columns.append((style, f"a{sub(j + 1)}", factor(ctx, term) or "1", f"column-{j + 1}", entries))
    columns.append(("b first last", "b", fit.y, "b", list(map(_given, best.b))))
    if not mine or mine.revealed:
        fitted, residual = ([decimal(entry) for entry in vector] for vector in (best.projection, best.residual))
        columns.append(("projection first last", "Ax̂", ctx.text("fit.ledger.fitted"), "projection", fitted))
        columns.append(("residual first last", "r", ctx.text("fit.results.residual"), "r", residual))
    if mine and not mine.is_best:
        miss = [decimal(entry) for entry in mine.miss]
        columns.append(("own first last", "b − Ax", ctx.text("fit.ledger.mine"), "", miss))
    gap = Html('<td class="gap"></td>')
    heads: list[Child] = [el("th", el("span.unseen", ctx.text("fit.ledger.row")), scope="col")]
    body = [
        f'<tr data-link="{word}" data-lights="{word}"><th scope="row">{i}</th>' for i, word in enumerate(found.words, 1)
    ]
    for style, symbol, name, word, entries in columns:
        title = [formulas.html(f"{symbol} {roughly(*entries)}".rstrip()), el("small", name, title=name)]
        heads += [gap if "first" in style else None, el(f"th.{style}", title, scope="col", data_lights=word)]
        start = f'{gap * ("first" in style)}<td class="{style}">'
        body = [f"{row}{start}{entry}</td>" for row, entry in zip(body, entries, strict=True)]
    table = el("table.ledger", el("thead", el("tr", heads)), el("tbody", Html("</tr>".join(body) + "</tr>")))
    notes = [ctx.say("fit.ledger.first_rows", count=rows), " "] if rows < fit.rows_used else []
    notes += [ctx.say("fit.ledger.first_terms", count=len(terms))] if len(terms) < len(fit.terms) else []
    box = scroller(table, ctx.text("fit.ledger.title"), data_follow=True)
    size = el("span", f"{fit.rows_used:,} × {len(fit.terms)}")
    return panel(ctx.say("fit.ledger.title"), size, box, notes)
