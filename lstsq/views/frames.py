"""One request in, one frame out. Nothing is remembered between requests, so any process can answer any of them."""

import re
from typing import Any

from lstsq.core import InputError, Solution
from lstsq.inputs.uploads import Upload
from lstsq.views.engine import Op, PageView, Request, State, keys, named, pages, pick, recall
from lstsq.views.engine.context import Action, Context, FileWanted, states_in
from lstsq.views.engine.recall import link_state, opening_state
from lstsq.views.parts import chrome, grid, keeping, share

__all__ = ["actions", "answer", "is_heavy", "link_state", "opening_state", "solution_of"]

_LIGHT_CHARACTERS = 500
_LIGHT_CELLS = 80
_LIGHT_STATE_CHARACTERS = 8000  # also keeps long texts out of the caches of the server itself
_LARGE_POWER = re.compile(r"[eE]\W?\d\d|\^|\*\*|[⁰¹²³⁴-⁹]")
_SLOW_ACTIONS = {"paste", "save-html"}
_MOST_STEPS = 20
_SOLVED = [key.name for key in (keys.MATRIX, keys.TARGET, keys.GOOD_MATRIX, keys.GOOD_TARGET, keys.X)]


def _set(ctx: Context, action: Op) -> None:
    ctx.enter(named(pages.view(ctx.page).keys, action.text("key")), action.text("value"))


def _restore(ctx: Context, action: Op) -> None:
    """Undo or redo: give the keys the values they had, and remove those that had none."""
    ctx.restore(pages.view(ctx.page).undoable, action.texts("values"))


def _for_fit_data(ctx: Context, action: Op) -> None:
    """A transfer may end after the visitor has gone to another page."""
    pages.view("fit-data").actions[action.do](ctx, action)


def _unknown(_: Context, __: Op) -> None:
    raise InputError("shell.unknown")


_ON_EVERY_PAGE: dict[str, Action] = {
    "set": _set,
    "restore": _restore,
    "recall": recall.recall,
    "open": grid.open_given,
    "erase": keeping.erase,
    "dismiss": lambda *_: None,  # the next frame has no notice
    "save-html": lambda ctx, _: ctx.set(keys.SAVING, True),
    **dict.fromkeys(("file", "file-lost", "transfer-fault"), _for_fit_data),
}


def actions(view: PageView) -> dict[str, Action]:
    return {**_ON_EVERY_PAGE, **(grid.ACTIONS if view.uses_grid else {}), **view.actions}


def is_heavy(request: Request) -> bool:
    """Whether answering might hold up other visitors, judged without doing any of the work."""
    if request.page not in pages.NAMES:
        return False
    view, states = pages.view(request.page), states_in(request)
    texts = [state[name] for state in states for name in _SOLVED if name in state] if view.uses_grid else []
    texts += [str(op.fields[name]) for op in request.ops for name in ("value", "query") if name in op.fields]
    unread = {key.name for key in keys.KEPT}.difference(view.recalls)
    sizes = (sum([len(text) for name, text in state.items() if name not in unread]) for state in states)
    return (
        sum(map(len, texts)) > 2 * _LIGHT_CHARACTERS
        or max(sizes) > _LIGHT_STATE_CHARACTERS
        or any(text.count(",") + text.count(";") > _LIGHT_CELLS or _LARGE_POWER.search(text) for text in texts)
        or len(request.ops) > 20
        or any(op.do in _SLOW_ACTIONS for op in request.ops)
        or view.is_heavy(request)
    )


def solution_of(page: str, problem: State) -> Solution | None:
    """The solution that a frame shows, from the frame's `problem`."""
    try:
        return pages.view(page).solution(Context(page, problem)) if page in pages.NAMES else None
    except (InputError, FileWanted):
        return None


def _apply(ctx: Context, view: PageView, op: Op) -> None:
    held, ctx.dragging = ctx.dragging, True  # actions work at the scale that the visitor was looking at
    try:
        actions(view).get(op.do, _unknown)(ctx, op)
    except InputError as error:
        ctx.report(error)
    ctx.dragging = held
    if op.do in _ON_EVERY_PAGE:
        grid.check_link(ctx)
    view.settle(ctx)


def _onward(ctx: Context, view: PageView, query: str | None) -> dict[str, Any]:
    """What goes along to another page."""
    if view.uses_grid:
        return {"query": query, "op": None}
    operation = view.handover(ctx)
    return {"query": share.query(recall.link_to_problem(ctx, operation or ctx.state)), "op": operation}


def _paint(ctx: Context, view: PageView) -> dict[str, Any]:
    stale, saving = view.uses_grid and ctx.stale, ctx[keys.SAVING]
    if view.uses_grid and not stale:
        ctx[keys.GOOD_MATRIX], ctx[keys.GOOD_TARGET] = ctx.typed
    ctx.reset(keys.SAVING)
    chrome.gather_notices(ctx, view)
    ctx.freeze()
    regions = {"header": chrome.header(ctx), "heading": chrome.heading(ctx), **view.render(ctx)}
    regions |= {"dialog": share.dialog(ctx, view), "notices": chrome.notices(ctx)}
    if saving and share.can_save(ctx, view):
        ctx.offer(f"{ctx.page}.html", "text/html", share.standalone_html(ctx))
    query = share.query(recall.link(ctx))
    return {
        "link": query,
        "title": f"{ctx.text(f'shell.{ctx.page}.name')} · {ctx.text('shell.title')}",
        "look": {
            "lang": ctx.language,
            "view": ctx[keys.VIEW],
            "theme": ctx[keys.THEME],
            "freshness": "fresh" if not stale else "stale" if keys.GOOD_MATRIX in ctx else "none",
        },
        "layout": view.layout,
        "problem": view.problem(ctx.next_state),
        "onward": _onward(ctx, view, query),
        "kept": {key.name: ctx.state.get(key.name) for key in keys.KEPT},
        "recalls": view.recalls,
        "files": recall.files(ctx.state),
        "regions": regions,
        "scenes": ctx.scenes,
        "charts": ctx.charts,
        "download": ctx.download,
    }


def answer(request: Request, upload: Upload | None = None) -> dict[str, Any]:
    """Apply the request's operations to its state, in order, and describe the page that results.

    Where the page needs a file that did not come with the request, the reply only `wants` it.
    """
    page = request.page if request.page in pages.NAMES else pages.HOME
    view, ctx = pages.view(page), Context(page, request.state, upload)
    ctx.dragging = any(op.held for op in request.ops[-1:])
    grid.check_link(ctx)
    view.settle(ctx)
    states = [dict(ctx.state)]
    try:
        for op in request.ops:
            _apply(ctx, view, op)
            states.append(dict(ctx.state))
        frame, state = _paint(ctx, view), ctx.next_state
    except FileWanted:
        frame, state = {"done": len(states) - 1, "wants": keys.FILE.read(states[-1])}, states[-1]
    for key in keys.CLIENT:
        state.pop(key.name, None)
    between = states[1:-1]  # each is an undo step of its own
    steps = [None] * (len(between) - _MOST_STEPS) + [pick(view.undoable, step) for step in between[-_MOST_STEPS:]]
    undoable = [key.name for key in view.undoable]
    return {"n": request.n, "page": page, "state": state, "undoable": undoable, "steps": steps, **frame}
