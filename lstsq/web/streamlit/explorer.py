"""`lstsq.explorer`: a page of the app as an element of any Streamlit script."""

import inspect
import zlib
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

import streamlit as st
from streamlit.errors import StreamlitDuplicateElementKey

from lstsq.core.errors import InputError
from lstsq.core.solution import Solution
from lstsq.inputs.given import link_form
from lstsq.inputs.requests import Request, State, read_state
from lstsq.views import frames
from lstsq.views.engine import pages
from lstsq.web import assets
from lstsq.web.streamlit import opening, shell
from lstsq.web.streamlit.component import Channel, mount, said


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
    if key is None and shell.awaited.get() == page:
        shell.awaited.set(None)
        place, state = "lstsq-page", given | frames.opening_state(st.query_params.to_dict(), "")
        mount(place, opening.briefing(page, {}, None) | {"role": "page", "given": given, "follow": follow})
    else:
        state = frames.opening_state(given | {"view": "embed"}, shell.language())
        place = _guest(key or f"{page}-{_place_of_call()}", page, state, given, follow)
    if not follow:
        return None
    heard: _Heard = st.session_state.setdefault(f"{place} heard", _Heard(page, given, state))
    return frames.solution_of(page, heard.update(page, given, state, said(place)))


@dataclass
class _Heard:
    """The problem on an explorer's screen. Streamlit itself forgets what a component said while that is hidden."""

    page: str
    given: State
    problem: State
    last_message: object = None

    def update(self, page: str, given: State, opening: State, message: dict[str, Any]) -> State:
        if (page, given) != (self.page, self.given):
            self.problem = given if page == self.page else opening
            self.page, self.given = page, given
        if message.get("id") != self.last_message and message.get("about") == [page, given]:
            with suppress(InputError):
                self.problem = read_state(message.get("problem"))
        self.last_message = message.get("id")
        return self.problem


def _place_of_call() -> str:
    """The calls that led here from the script, or from the fragment, which is all that a rerun of that would have."""
    calls, frame = [], inspect.currentframe()
    while frame and not (module := frame.f_globals.get("__name__", "")).startswith("streamlit."):
        calls += [] if module == __name__ else [(frame.f_code.co_filename, frame.f_lineno)]
        frame = frame.f_back
    return f"{zlib.crc32(repr(calls).encode()):x}"


def _free_box(name: str, given: State) -> tuple[str, Any]:
    """One line may make several explorers. Each is known by the problem that it was given, and else by its turn."""
    problems: dict[int, State] = st.session_state.setdefault(f"lstsq-{name} problems", {})
    for number in chain([number for number, problem in problems.items() if problem == given], count()):
        with suppress(StreamlitDuplicateElementKey):
            box = st.container(key=f"lstsq-{name}-{number}-box", gap=None)
            problems[number] = given
            return f"lstsq-{name}-{number}", box
    raise AssertionError("the numbers never end")


def _guest(name: str, page: str, state: State, given: State, follow: bool) -> str:
    key, box = _free_box(name, given)
    channel = Channel.of(f"{key}-channel")
    is_new = channel.answer is None
    briefing = opening.briefing(page, state, channel.asker.respond_now(Request(0, page, state)) if is_new else None)
    files = assets.as_texts() if is_new and not opening.has_routes else None
    with box:
        mount(key, briefing | {"role": "guest", "name": key, "given": given, "follow": follow, "files": files})
        channel.run({"role": "channel", "name": key})
    return key
