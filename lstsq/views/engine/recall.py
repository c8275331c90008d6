"""Where a whole state comes from: a link, an entry of the browser's history, and what the browser keeps."""

from collections.abc import Mapping

from lstsq.core import InputError
from lstsq.inputs import links
from lstsq.inputs.requests import MAX_KEYS, Op, State
from lstsq.views.engine import keys, pages
from lstsq.views.engine.context import Context
from lstsq.views.engine.state import Texts, pick

_LONGEST_KEPT = 200_000  # far more than is ever written, and far less than would leave no room in a request


def opening_state(parameters: Mapping[str, str], language: str) -> State:
    """The state that a link describes. Private keys never come from links."""
    public = [(key, value) for key, value in parameters.items() if not key.startswith("_")]
    return dict(public[: MAX_KEYS // 2]) | {keys.BROWSER_LANGUAGE.name: language}


def link_state(query: str, language: str) -> State:
    """The state for a query string that has not been decoded, since decoding loses what a + was meant to be."""
    parameters, unclear = links.read_query(query)
    state = opening_state(parameters, language)
    keys.UNCLEAR.enter(state, ",".join(unclear[:MAX_KEYS]))
    return state


def link(ctx: Context, *, whole: bool = False) -> State:
    """What a link to the page holds."""
    view, found = pages.view(ctx.page), State()
    for owner in (*(() if view.is_private(ctx) else view.owners), keys.SHELL):
        found |= owner.link(ctx.next_state, whole=whole)
    return found


def link_to_problem(ctx: Context, problem: Texts) -> State:
    """What a link to another page holds, which is to show the A and b of `problem`."""
    return keys.PROBLEM.link(problem) | keys.SHELL.link(ctx.state)


def _entry(ctx: Context, action: Op) -> State:
    """A language or theme that the visitor has chosen since is no part of what Back undoes."""
    state = action.texts("entry")
    for key in keys.PASSING:
        state.pop(key.name, None)
    for choice in (keys.LANGUAGE, keys.THEME):
        if choice.name in state and ctx[choice] == ctx[choice.preferred]:
            state[choice.name] = ctx[choice]
    return state


def recall(ctx: Context, action: Op) -> None:
    """Take in what the browser keeps, on top of a history entry, an address, or else the state as it is."""
    kept = action.fields.get("kept")
    if not isinstance(kept, dict):
        raise InputError("shell.malformed")
    state = ctx.state
    if action.fields.get("entry") is not None:
        state = _entry(ctx, action)
    elif action.fields.get("query") is not None:
        state = link_state(action.text("query"), ctx[keys.BROWSER_LANGUAGE])
    for key in keys.KEPT:
        text = Op("", kept).text(key.name) if isinstance(kept.get(key.name), str) else ""
        key.enter(state, text if len(text) <= _LONGEST_KEPT else "")
    ctx.replace(state)


def erase(ctx: Context) -> None:
    """Forget all that the browser keeps, and all that was made from it. What a link would hold stays on the screen."""
    state = link(ctx)
    for owner in (keys.SHELL, keys.PROBLEM, keys.SPACE):
        state |= pick(owner, ctx.state)
    ctx.replace(state)
    ctx.reset(*keys.KEPT, keys.ERASING, keys.SHARING)


def files(state: Texts) -> list[str]:
    """The ids of the uploaded tables that the browser must keep."""
    return list(dict.fromkeys(filter(None, map(keys.FILE.read, [*keys.TABLES.read(state).values(), state]))))
