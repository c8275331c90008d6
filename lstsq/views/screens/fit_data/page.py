"""The page's regions, and which of its frames are slow."""

from lstsq.core import InputError
from lstsq.views.engine import Context, PageView, Request, State, Texts, pick, states_in
from lstsq.views.engine.keys import FILE, TABLES
from lstsq.views.parts import chrome
from lstsq.views.screens.fit_data import editing, keys, loading, my_line, pasting, points, results, shelf, spaces
from lstsq.views.screens.fit_data.data_panel import chooser, forget_button, kept_panel, table_panel, transfer
from lstsq.views.screens.fit_data.equation import best_numbers, equation
from lstsq.views.screens.fit_data.handover import on_leaving
from lstsq.views.screens.fit_data.ledger import ledger
from lstsq.views.screens.fit_data.model import model
from lstsq.views.screens.fit_data.model_panel import model_panel
from lstsq.views.screens.fit_data.plot_panel import plot_panel
from lstsq.views.screens.fit_data.questions import question
from lstsq.views.screens.fit_data.reading import is_worth_offering, reading_panel
from lstsq.views.screens.fit_data.source import source
from lstsq.views.screens.fit_data.study import Study, last_good, study, study_of
from lstsq.views.typeset import Html, el, group

_LIGHT_CHARACTERS = 500
_ACTING = (shelf, loading, editing, pasting, points, my_line, spaces, results)


def _views(ctx: Context, found: Study, is_fresh: bool) -> dict[str, Html]:
    numbers = best_numbers(found.fit, found.numbers)
    stated = equation(ctx, found.fit, numbers)
    mine = my_line.current(ctx, found)
    regions = {"ledger": ledger(ctx, found, mine)}
    if found.drawable:
        editable = is_fresh and found.kind in ("curve", "groups", "mean") and editing.editable(ctx) is not None
        regions["plot"] = plot_panel(ctx, found, mine, editable, stated)
        regions["space"] = spaces.column_space(ctx, found, mine, editable)
        regions["landscape"] = spaces.bowl(ctx, found, mine)
    else:
        regions["plot"] = el("p.warning", ctx.say("fit.plot.too_large"))
    regions["results"] = results.results(ctx, found, numbers, stated)
    return regions if is_fresh else {name: _stale(markup) for name, markup in regions.items()}


def _stale(markup: Html) -> Html:
    """Marked in its first tag, so that the browser keeps its pictures rather than building them anew."""
    return Html(markup.replace(">", " data-stale inert>", 1))


def render(ctx: Context) -> dict[str, Html]:
    table = chosen = found = fault = None
    try:
        table = source(ctx)
        chosen = model(ctx, table)
        found = study_of(ctx, table, chosen)
        ctx.remember(keys.GOOD, pick(keys.RECIPE, ctx.state))
    except InputError as error:
        fault = error
    shown = found or last_good(ctx)
    said = None
    if fault:
        said = el(
            "div.problem",
            question(ctx, fault, y=chosen.y if chosen else ""),
            el("p.note", ctx.say("fit.stale")) if shown else None,
            forget_button(ctx.say("fit.data.back"), ctx[FILE]) if keys.BEFORE in ctx else None,
        )
    forced = not shown and is_worth_offering(ctx, table, fault)
    return {
        "heading": chrome.heading(ctx, presentable=True),
        "source": chooser(ctx),
        "transfer": transfer(ctx),
        "table": table_panel(ctx, table, chosen.y if chosen else "", fault),
        "model": model_panel(ctx, table, chosen, fault) if table and chosen else group(),
        "kept": kept_panel(ctx),
        "fault": el("div", said, role="alert"),
        "reading": reading_panel(ctx, table, fault, forced=forced),
        **(_views(ctx, shown, is_fresh=found is not None) if shown else {}),
    }


def _problem(state: Texts) -> State:
    """The recipe of the fit on the screen."""
    good = keys.GOOD.read(state)
    return good if good is not None and FILE.read(good) == FILE.read(state) else pick(keys.RECIPE, state)


def _is_light(state: Texts) -> bool:
    data, pasted, good, basis, degree, using = (
        len(state.get(key.name, "")) for key in (keys.DATA, keys.PASTED, keys.GOOD, keys.BASIS, keys.DEGREE, keys.USING)
    )
    return max(data, pasted, good // 2, 8 * basis) <= _LIGHT_CHARACTERS and degree <= 1 and using < 40


def _is_heavy(request: Request) -> bool:
    states = states_in(request)
    if keys.SHELVED.name not in request.state or any(op.do in ("recall", *shelf.ACTIONS) for op in request.ops):
        states += [table for state in states for table in (*TABLES.read(state).values(), keys.BEFORE.read(state) or {})]
    return not all(map(_is_light, states))


PAGE = PageView(
    render,
    layout={
        "side": ["source", "transfer", "table", "model", "kept"],
        "main": ["fault", "reading", "plot", "space", "ledger", "landscape"],
        "below": ["results"],
    },
    owners=keys.OWNERS,
    actions={name: action for part in _ACTING for name, action in part.ACTIONS.items()},
    settle=shelf.settle,
    problem=_problem,
    solution=lambda ctx: study(ctx).fit.solution,
    handover=on_leaving,
    is_private=keys.is_private,
    is_heavy=_is_heavy,
)
