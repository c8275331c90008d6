"""What the browser is told as it starts, by the HTML page or by Streamlit's component."""

import runpy
from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from functools import cache

from lstsq.inputs.limits import MAX_MESSAGE_BYTES
from lstsq.inputs.requests import MAX_KEYS, MAX_OPS, State
from lstsq.views.engine import pages
from lstsq.web.answering import Reply
from lstsq.web.assets import ASSET_ROOT
from lstsq.web.command import app_script
from lstsq.web.live import to_json

Columns = Mapping[str, Sequence[str]]

survey: ContextVar[dict[str, Columns] | None] = ContextVar("survey", default=None)
"""While this is set, a page's script only notes its columns in it."""


def script(page: str) -> str:
    return f"pages/{pages.module_name(page)}.py"


@cache
def _arrangements() -> dict[str, Columns]:
    """Every page's columns, so that the browser can change page without a rerun."""
    found: dict[str, Columns] = {}
    token = survey.set(found)
    try:
        for page in pages.NAMES:
            runpy.run_path(str(app_script().parent / script(page)))
    finally:
        survey.reset(token)
    return found


def briefing(page: str, state: State, reply: Reply | None) -> bytes:
    """The JSON that components/main.js takes."""
    return to_json(
        {
            "assets": ASSET_ROOT(),
            "page": page,
            "home": pages.HOME,
            "columns": _arrangements(),
            "limits": {"bytes": MAX_MESSAGE_BYTES, "ops": MAX_OPS, "keys": MAX_KEYS},
            "state": state,
            "reply": reply,
        }
    )
