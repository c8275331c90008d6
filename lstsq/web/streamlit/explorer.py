"""`lstsq.explorer`: a page of the app as an element of any Streamlit script."""

import inspect
import zlib
from itertools import count
from typing import Any

import streamlit as st
from streamlit.errors import StreamlitDuplicateElementKey

from lstsq.core.solution import Solution
from lstsq.inputs.given import link_form
from lstsq.inputs.requests import Request, State
from lstsq.views import frames
from lstsq.views.engine import pages
from lstsq.web.streamlit import opening, shell
from lstsq.web.streamlit.component import Channel, mount


def explorer(
    A: Any = None, b: Any = None, page: str = pages.HOME, *, key: str | None = None, follow: bool = True
) -> Solution | None:
    """Show a page of the explorer in a Streamlit script, and return the solution of what is on screen.

    Parameters
    ----------
    A, b : array_like, optional
        The problem to open with, as for `solve`, up to 40×12. A later run with others opens those.
    page : str
        "projection", "lesson", "normal-equations", "all-solutions", "fit-data", "methods" or "practice".
    key : str, optional
        Names the explorer, and what the browser keeps for it. By default, the place of the call does.
    follow : bool
        Whether the script runs again when the user has changed the problem. If not, nothing is returned.

    Returns
    -------
    Solution or None
        While a cell is bad, that of the last good problem. None for an uploaded table, or one that cannot be fitted.

    Raises
    ------
    InputError
        For an A or b that the grid cannot hold, naming the place.
    """
    if page not in pages.NAMES:
        raise ValueError(f"page must be one of {', '.join(pages.NAMES)}, not {page!r}")
    given = {} if A is None and b is None else link_form(A, b)
    data = {"page": page, "given": given, "follow": follow}
    if key is None and shell.awaited.get() == page:
        shell.awaited.set(None)
        mount("lstsq-page", opening.briefing(page, {}, None) | data | {"role": "page"})
        channel, state = Channel.of(shell.KEY), given | frames.opening_state(st.query_params.to_dict(), "")
    else:
        state = frames.opening_state(given | {"view": "embed"}, shell.language())
        channel = _guest(key or f"{page}-{_place_of_call()}", page, state, data)
    return frames.solution_of(page, channel.shown(page, given) or state) if follow else None


def _place_of_call() -> str:
    caller = inspect.currentframe().f_back.f_back  # type: ignore[union-attr]
    assert caller
    return f"{zlib.crc32(caller.f_code.co_filename.encode()):x}-{caller.f_lineno}"


def _guest(name: str, page: str, state: State, data: dict[str, Any]) -> Channel:
    """One line may be run many times, as in a loop. The keys that are taken tell how often it has been."""
    for number in count():
        key = f"lstsq-{name}-{number}"
        try:
            box = st.container(key=f"{key}-box")
            break
        except StreamlitDuplicateElementKey:
            continue
    channel = Channel.of(key)

    def briefing() -> dict[str, Any]:
        first = None if channel.answer else channel.asker.respond_now(Request(0, page, state))
        return opening.briefing(page, state, first) | data | {"role": "guest", "name": key}

    with box:
        channel.run(briefing)
    return channel
