"""The Streamlit side of a page: navigation, the first frame, and frames by rerun where the live socket is blocked."""

from collections.abc import Sequence
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

import orjson
import streamlit as st

from lstsq.core.errors import InputError
from lstsq.core.messages import message
from lstsq.inputs.requests import Request, read_request
from lstsq.views import frames, pages
from lstsq.web import workers
from lstsq.web.assets import ASSET_ROOT

# Inline code is sent again with every rerun, so it only fetches the real modules.
_LOADER = """
export default (component) => {
  import(new URL(component.data.assets + "main.js", location.href)).then((main) => main.show(component));
};
"""


@cache
def _component() -> Any:
    return st.components.v2.component("lstsq", js=_LOADER, isolate_styles=False)


def _script(page: str) -> str:
    return f"pages/{pages.module_name(page)}.py"


def navigation() -> Any:
    """The page that the URL names. The links to the others are drawn with the rest of the frame."""
    st.set_page_config(layout="wide")
    scripts = [
        st.Page(_script(page), title=message("en", f"shell.{page}.name"), url_path=page, default=page == pages.HOME)
        for page in pages.NAMES
    ]
    return st.navigation(scripts, position="hidden")


def _reply(page: str, state: dict[str, str], asked: object) -> str | None:
    """The frame that this run owes the browser, as JSON."""
    if asked:
        try:
            request = read_request(asked)
        except InputError:
            return None
    elif "opened" not in st.session_state:
        request = Request(0, page, state)
    else:
        return None
    st.session_state["opened"] = True
    return orjson.dumps(workers.respond_now(request), option=orjson.OPT_SERIALIZE_NUMPY).decode()


def show(page: str, **columns: Sequence[str]) -> None:
    """Show a page, with its view's regions arranged in named columns: `side`, `main`, `aside` and `below`."""
    key = f"lstsq-{page}"
    sent = st.session_state.get(key, {})
    if isinstance(link := sent.get("link"), str):
        st.query_params.from_dict({name: value for name, value in parse_qsl(link) if not name.startswith("embed")})
    state = frames.opening_state(st.query_params.to_dict(), (st.context.locale or "")[:2].lower())
    data = {
        "assets": ASSET_ROOT(),
        "page": page,
        "columns": columns,
        "state": state,
        "reply": _reply(page, state, sent.get("request")),
    }
    callbacks = {f"on_{name}_change": lambda: None for name in ("request", "link", "go")}
    destination = _component()(key=key, data=data, **callbacks).get("go")
    if destination in pages.NAMES:
        st.switch_page(_script(destination))
