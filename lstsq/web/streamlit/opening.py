"""What the browser is told as it starts, by the head start or by a component."""

from typing import Any

import orjson

from lstsq.core.messages import LANGUAGES, message
from lstsq.inputs.limits import MAX_MESSAGE_BYTES
from lstsq.inputs.requests import MAX_KEYS, MAX_OPS, State
from lstsq.views.engine import pages
from lstsq.web import assets
from lstsq.web.streamlit.jobs.answering import Reply

LOADER = assets.CLIENT / "streamlit" / "loader.js"
ASSETS = "lstsq/assets/"

has_routes = False
"""Whether this process is our own server, which has the client's files, the live socket and uploads under lstsq/."""


def asset_folder() -> str:
    """Relative to the page. Its name changes with the files' content, so they never go stale."""
    return f"{ASSETS}{assets.digest()}/"


def briefing(page: str, state: State, reply: Reply | None) -> dict[str, Any]:
    """A `Briefing` of client/streamlit/loader.js."""
    return {
        "assets": asset_folder() if has_routes else None,
        "tooOld": " ".join(message(language, "shell.too_old") for language in LANGUAGES),
        "pages": pages.NAMES,
        "limits": {"bytes": MAX_MESSAGE_BYTES, "ops": MAX_OPS, "keys": MAX_KEYS},
        "page": page,
        "state": state,
        "reply": reply,
    }


def to_json(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)
