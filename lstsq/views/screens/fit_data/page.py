"""The page's regions, and which of its frames are slow."""

from collections.abc import Mapping

from lstsq.core.errors import InputError
from lstsq.inputs.requests import Request
from lstsq.views.engine.context import Context, PageView
from lstsq.views.parts import chrome
from lstsq.views.screens.fit_data import (
    data_panel,
    editing,
    equation,
    loading,
    my_line,
    pasting,
    points,
    questions,
    reading,
    results,
    settings,
    spaces,
)
from lstsq.views.screens.fit_data.ledger import ledger
from lstsq.views.screens.fit_data.model import model
from lstsq.views.screens.fit_data.model_panel import model_panel
from lstsq.views.screens.fit_data.plot_panel import plot_panel
from lstsq.views.screens.fit_data.source import source
from lstsq.views.screens.fit_data.study import Study, keep, last_good, study
from lstsq.views.typeset.markup import Html, el, group

_LIGHT_CHARACTERS = 500
_ACTING = (loading, editing, pasting, points, my_line, spaces, results)


def _views(ctx: Context, found: Study, is_fresh: bool) -> dict[str, Html]:
    numbers = equation.best_numbers(found.fit, found.numbers)
    stated = equation.equation(ctx, found.fit, numbers)
    mine = my_line.current(ctx, found)
    regions = {"ledger": ledger(ctx, found, mine)}
    if found.drawable:
        movable = is_fresh and found.kind in ("curve", "groups", "mean") and editing.editable(ctx) is not None
        regions["plot"] = plot_panel(ctx, found, mine, movable, stated)
        regions["space"] = spaces.column_space(ctx, found, mine, movable)
        regions["landscape"] = spaces.bowl(ctx, found, mine)
    else:
        regions["plot"] = el("p.warning", ctx.say("fit.plot.too_large"))
    regions["results"] = results.results(ctx, found, numbers, stated)
    return regions if is_fresh else {name: _stale(markup) for name, markup in regions.items()}


def _stale(markup: Html) -> Html:
    """Marked in its first tag, so that the browser keeps its pictures rather than building them anew."""
    return Html(markup.replace(">", " data-stale inert>", 1))


def render(ctx: Context) -> dict[str, Html]:
    settings.notice_new_file(ctx)
    table = chosen = found = fault = None
    try:
        table = source(ctx)
        chosen = model(ctx, table)
        found = study(ctx)
        keep(ctx)
    except InputError as error:
        fault = error
    shown = found or last_good(ctx)
    said = None
    if fault:
        said = el(
            "div.problem",
            questions.question(ctx, fault, y=chosen.y if chosen else ""),
            el("p.note", ctx.say("fit.stale")) if shown else None,
        )
    forced = not shown and reading.is_worth_offering(ctx, table, fault)
    return {
        "heading": chrome.heading(ctx, presentable=True),
        "source": data_panel.chooser(ctx),
        "transfer": data_panel.transfer(ctx.language),
        "table": data_panel.table_panel(ctx, table, chosen.y if chosen else "", fault),
        "model": model_panel(ctx, table, chosen, fault) if table and chosen else group(),
        "fault": el("div", said, role="alert"),
        "reading": reading.panel(ctx, table, fault, forced=forced),
        **(_views(ctx, shown, is_fresh=found is not None) if shown else {}),
    }


def _is_light(state: Mapping[str, object]) -> bool:
    data, pasted, basis, degree = (str(state.get(key, "")) for key in ("data", "_pasted", "basis", "degree"))
    texts = max(len(data), len(pasted), len(str(state.get("_fitgood", ""))) // 2, 8 * len(basis))
    return texts <= _LIGHT_CHARACTERS and len(degree) <= 1 and len(str(state.get("using", ""))) < 40


def _is_heavy(request: Request) -> bool:
    """The state, and whatever an operation would put in it."""
    changes = [op.fields.get("values", {str(op.fields.get("name")): op.fields.get("value")}) for op in request.ops]
    return not all(isinstance(state, dict) and _is_light(state) for state in (request.state, *changes))


PAGE = PageView(
    render,
    actions={name: action for part in _ACTING for name, action in part.ACTIONS.items()},
    options=settings.OPTIONS,
    undoable=settings.UNDOABLE,
    uses_grid=False,
    is_heavy=_is_heavy,
)
