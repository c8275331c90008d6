"""One request in, one frame out. Nothing is remembered between requests, so any process can answer any of them."""

import re
from collections.abc import Mapping
from typing import Any

from lstsq.core.errors import InputError
from lstsq.inputs import links
from lstsq.inputs.requests import MAX_KEYS, Op, Request, State
from lstsq.inputs.uploads import Upload
from lstsq.topics.examples import DEFAULT
from lstsq.views.engine import pages
from lstsq.views.engine.context import Action, Context, PageView
from lstsq.views.parts import chrome, grid, share
from lstsq.views.typeset.markup import el

_LIGHT_CHARACTERS = 500
_LIGHT_CELLS = 80
_LIGHT_STATE_CHARACTERS = 8000  # also keeps long texts out of the caches of the server itself
_LARGE_POWER = re.compile(r"[eE]\W?\d\d|\^|\*\*|[⁰¹²³⁴-⁹]")
_SLOW_ACTIONS = {"paste", "save-html"}


def _set(ctx: Context, action: Op) -> None:
    key = action.text("key")
    ctx.set(key, action.text("value"))
    if key.endswith("cam"):
        ctx.set("_aimed", "1")


def _restore(ctx: Context, action: Op) -> None:
    """Undo or redo: give the keys the values they had, and remove those that had none."""
    for key in pages.view(ctx.page).undoable:
        ctx.state.pop(key, None)
    ctx.state.update(action.texts("values"))


def _check_link(ctx: Context) -> None:
    """Say what is wrong with the shape of the problem, and keep as much of it as the grid can hold."""
    if "A" not in ctx.state and "b" not in ctx.state:
        return
    try:
        cells, damage = links.read_grid(ctx.state.get("A", ""), ctx.state.get("b", ""))
        if damage:
            ctx.grid = cells
    except InputError as error:
        damage = error
        ctx.open_problem(*DEFAULT)
    if damage:
        ctx.notices.append(el("p", el("strong", ctx.say("grid.link_damaged")), " ", damage.text(ctx.language)))


def _report_unclear(ctx: Context, view: PageView) -> None:
    unclear = ctx.state.pop("_unclear", "").split(",")
    if keys := [key for key in ("A", "b", *view.options) if key in unclear]:
        ctx.notices.append(el("p", ctx.say("grid.link_plus", keys=el("code", ", ".join(keys)))))


def _keep_if_good(ctx: Context) -> None:
    if not ctx.stale:
        ctx.state.update(_A=ctx.state.get("A", DEFAULT[0]), _b=ctx.state.get("b", DEFAULT[1]))


def _link(ctx: Context, action: Op) -> None:
    ctx.state |= link_state(action.text("query"), ctx.state.get("_lang", ""))


_ACTIONS: dict[str, Action] = {
    "set": _set,
    "restore": _restore,
    "link": _link,
    "save-html": lambda ctx, _: ctx.set("_save", "1"),
}


def opening_state(parameters: Mapping[str, str], language: str) -> State:
    """The state that a link describes. Keys that start with `_` are private and never come from links."""
    public = [(key, value) for key, value in parameters.items() if not key.startswith("_")]
    state = dict(public[: MAX_KEYS // 2], _lang=language)
    return state | {"_aimed": "1"} if any(key.endswith("cam") for key in state) else state


def link_state(query: str, language: str) -> State:
    """The state for a query string that has not been decoded, since decoding loses what a + was meant to be."""
    parameters, unclear = links.read_query(query)
    return opening_state(parameters, language) | ({"_unclear": ",".join(unclear[:MAX_KEYS])} if unclear else {})


def is_heavy(request: Request) -> bool:
    """Whether answering might hold up other visitors, judged without doing any of the work."""
    if request.page not in pages.NAMES:
        return False
    view = pages.view(request.page)
    states = [request.state, *(op.fields for op in request.ops)]
    states += [op.fields["values"] for op in request.ops if isinstance(op.fields.get("values"), dict)]
    texts = (
        [str(state.get(key, "")) for state in states for key in ("A", "b", "_A", "_b", "x")] if view.uses_grid else []
    )
    texts += [str(op.fields.get(name, "")) for op in request.ops for name in ("value", "query")]
    return (
        sum(map(len, texts)) > 2 * _LIGHT_CHARACTERS
        or sum(map(len, request.state.values())) > _LIGHT_STATE_CHARACTERS
        or any(text.count(",") + text.count(";") > _LIGHT_CELLS or _LARGE_POWER.search(text) for text in texts)
        or len(request.ops) > 20
        or any(op.do in _SLOW_ACTIONS for op in request.ops)
        or view.is_heavy(request)
    )


def answer(request: Request, upload: Upload | None = None) -> dict[str, Any]:
    """Apply the request's operations to its state, in order, and describe the page that results."""
    page = request.page if request.page in pages.NAMES else pages.HOME
    view, ctx = pages.view(page), Context(page, request.state, upload)
    actions = {**_ACTIONS, **grid.ACTIONS, **view.actions}
    ctx.dragging = any(op.held for op in request.ops[-1:])
    _report_unclear(ctx, view)
    _check_link(ctx)
    for op in request.ops:
        dragging, ctx.dragging = ctx.dragging, True  # actions work at the scale that the visitor was looking at
        try:
            if op.do in actions:  # one left over from another page is dropped
                actions[op.do](ctx, op)
        except InputError as error:
            ctx.report(error)
        ctx.dragging = dragging
        if op.do in ("set", "restore", "link"):
            _check_link(ctx)
    stale = view.uses_grid and ctx.stale
    if view.uses_grid:
        _keep_if_good(ctx)
    regions = {"header": chrome.header(ctx.language, page), "heading": chrome.heading(ctx), **view.render(ctx)}
    regions |= {"dialog": share.dialog(ctx, view), "notices": chrome.notices(ctx)}
    if ctx.state.pop("_save", None) and share.can_save(ctx, view):
        ctx.offer(f"{page}.html", "text/html", share.standalone_html(ctx))
    return {
        "n": request.n,
        "page": page,
        "state": ctx.state,
        "link": share.address(ctx, view),
        "title": f"{ctx.text(f'shell.{page}.name')} · {ctx.text('shell.title')}",
        "look": {
            "lang": ctx.language,
            "view": ctx.choice("view", ("page", "present", "embed")),
            "theme": ctx.choice("theme", ("auto", "light", "dark")),
            "freshness": "fresh" if not stale else "stale" if "_A" in ctx.state else "none",
        },
        "undoable": list(view.undoable),
        "regions": regions,
        "scenes": ctx.scenes,
        "charts": ctx.charts,
        "download": ctx.download,
    }
