"""The Streamlit side of a page: its address, and frames by rerun where the live socket is blocked."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import streamlit as st

from lstsq.core.errors import InputError
from lstsq.core.messages import message
from lstsq.inputs.requests import Request, read_request
from lstsq.views import frames
from lstsq.views.engine import pages
from lstsq.web import workers
from lstsq.web.answering import Reply
from lstsq.web.opening import briefing, script, survey

# Inline code is sent again with every rerun, so it only fetches the real modules.
_LOADER = """
export default (component) => {
  const data = JSON.parse(new TextDecoder().decode(component.data));
  import(new URL(data.assets + "main.js", location.href)).then((main) => main.show(component, data));
};
"""


@cache
def _component() -> Any:
    return st.components.v2.component("lstsq", js=_LOADER, isolate_styles=False)


def navigation() -> Any:
    """The page that the URL names. The links to the others are drawn with the rest of the frame."""
    st.set_page_config(layout="wide")
    scripts = [
        st.Page(script(page), title=message("en", f"shell.{page}.name"), url_path=page, default=page == pages.HOME)
        for page in pages.NAMES
    ]
    return st.navigation(scripts, position="hidden")


def _reply(page: str, state: dict[str, str], asked: object) -> Reply | None:
    """The frame that this run owes the browser. The first is for a host that serves an HTML page of its own."""
    if asked:
        try:
            request = read_request(asked)
        except InputError:
            return {"refused": True}
    elif "asker" not in st.session_state:
        request = Request(0, page, state)
    else:
        return None
    asker: workers.Asker = st.session_state.get("asker") or workers.Asker()
    reply = asker.respond_now(request)
    st.session_state["asker"] = asker
    return reply


def show(page: str, **columns: Sequence[str]) -> None:
    """Show a page, with its view's regions arranged in named columns: `side`, `main`, `aside` and `below`."""
    if (found := survey.get()) is not None:
        found[page] = columns
        return
    key = f"lstsq-{page}"
    state = frames.opening_state(st.query_params.to_dict(), (st.context.locale or "")[:2].lower())
    reply = _reply(page, state, st.session_state.get(key, {}).get("request"))
    # As bytes, because Streamlit imports pandas to look through anything else for tables.
    _component()(key=key, data=briefing(page, state, reply), on_request_change=lambda: None)
