"""Keeps other sites' pages from using this server through a visitor's browser."""

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


def is_allowed(headers: Headers) -> bool:
    """Whether a request comes from our own page, a site that the host has listed, or no browser at all."""
    origin = headers.get("origin")
    if origin is None or not st.get_option("server.enableCORS"):
        return True
    own_hosts = (headers.get("host"), headers.get("x-forwarded-host"))
    return origin.partition("://")[2] in own_hosts or origin in st.get_option("server.corsAllowedOrigins")


class SameOrigin:
    """Guards every socket and every request that changes something.

    That includes Streamlit's own socket, whose check of a foreign origin stops the server while it asks an outside
    service for this machine's address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        responder = self.app
        guarded = scope["type"] != "lifespan" and scope.get("method") not in ("GET", "HEAD")
        if guarded and not is_allowed(Headers(scope=scope)):
            responder = WebSocketClose() if scope["type"] == "websocket" else Response(status_code=403)
        await responder(scope, receive, send)
