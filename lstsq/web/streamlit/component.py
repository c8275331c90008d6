"""Our Streamlit component, and the answers that it carries where there is no live socket."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from lstsq.core.errors import InputError
from lstsq.inputs.limits import MAX_UPLOAD_BYTES
from lstsq.inputs.requests import read_request
from lstsq.inputs.uploads import Upload
from lstsq.web import assets
from lstsq.web.streamlit import opening
from lstsq.web.streamlit.jobs import dispatch

_LOADER = opening.LOADER.read_text("utf-8")


def mount(key: str, data: Mapping[str, object]) -> None:
    # As bytes, because Streamlit imports pandas to look through anything else for tables.
    st.components.v2.component("lstsq", js=_LOADER, isolate_styles=False)(
        key=key, data=opening.to_json(data), on_said_change=lambda: None
    )


def said(key: str) -> dict[str, Any]:
    """What the browser last told the component with this key."""
    value = st.session_state.get(key, {}).get("said")
    return value if isinstance(value, dict) else {}


@dataclass
class Channel:
    """A component that answers the browser's questions; client/streamlit/channel.js is its other end.

    A question stays in the component's state, and its answer here, so a run that is cut short loses neither.
    """

    key: str
    asker: dispatch.Asker = field(default_factory=dispatch.Asker)
    answer: dict[str, Any] | None = None
    arriving: bytearray = field(default_factory=bytearray)
    runs: int = 0
    is_empty: bool = False  # whether a page's script has ended without calling its explorer

    @classmethod
    def of(cls, key: str) -> "Channel":
        """This session's."""
        channel: Channel = st.session_state.setdefault(f"{key} channel", cls(key))
        return channel

    def run(self, data: Mapping[str, object]) -> None:
        """A question reruns only this fragment."""
        self.runs += 1

        @st.fragment
        def converse() -> None:
            question = said(self.key)
            if question and (not self.answer or self.answer["id"] != question.get("id")):
                self.answer = {"id": question.get("id"), "value": self._reply(question)}
            mount(self.key, {**data, "run": self.runs, "answer": self.answer})

        converse()

    def _reply(self, question: dict[str, Any]) -> object:
        try:
            match question:
                case {"request": request}:
                    return self.asker.respond_now(read_request(request))
                case {"file": assets.PLOTLY}:
                    return assets.plotly_script().decode()
                case {"file": assets.STYLE}:
                    return assets.as_texts()[assets.STYLE]
                case {"part": str(part), "start": int(start), "name": str(name), "last": bool(last)}:
                    return self._take(base64.b64decode(part), start, name, last)
                case {"isEmpty": _}:
                    return self.is_empty
                case {"withdraw": str(token)}:
                    dispatch.forget_upload(token)
                    return {}
        except (InputError, ValueError):
            pass
        return {"refused": True}

    def _take(self, part: bytes, start: int, name: str, last: bool) -> dict[str, str]:
        """An upload comes in parts, since Streamlit limits the size of a message."""
        del self.arriving[start:]
        if len(self.arriving) != start or start + len(part) > MAX_UPLOAD_BYTES:
            self.arriving.clear()
            return {"cause": "large" if start + len(part) > MAX_UPLOAD_BYTES else "failed"}
        self.arriving += part
        if not last:
            return {}
        data, self.arriving = bytes(self.arriving), bytearray()
        return {"token": dispatch.keep_upload(Upload(name, data))}
