"""What our own app puts round its page scripts: the bar, which stays as pages change, and with it the address."""

from contextvars import ContextVar

import streamlit as st

from lstsq.core.messages import message
from lstsq.views import frames
from lstsq.views.engine import pages
from lstsq.web.streamlit import opening
from lstsq.web.streamlit.component import Channel

KEY = "lstsq-shell"

awaited: ContextVar[str | None] = ContextVar("awaited", default=None)
"""While a page's script runs, the page whose explorer it has yet to call. That one is the app's own."""


def scripts() -> list[st.Page]:
    return [
        st.Page(
            f"pages/{pages.module_name(page)}.py",
            title=message("en", f"shell.{page}.name"),
            url_path=page,
            default=page == pages.HOME,
        )
        for page in pages.NAMES
    ]


def language() -> str:
    return (st.context.locale or "")[:2].lower()


def run(script: st.Page) -> None:
    """Show the bar, and below it whatever the page's script shows."""
    page = script.url_path or pages.HOME
    briefing = opening.briefing(page, frames.opening_state({}, language()), None)
    channel = Channel.of(KEY)
    channel.is_empty = False
    channel.run(briefing | {"role": "shell"})
    token = awaited.set(page)
    try:
        script.run()
    finally:
        channel.is_empty = awaited.get() is not None  # after st.stop(), nothing more can be sent
        awaited.reset(token)
