"""Sends the files of `assets` from memory, ahead of Streamlit's routes, which would read them for every visitor."""

import asyncio
import gzip

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from lstsq.views.engine import pages
from lstsq.web.assets import MEDIA_TYPES, Asset, catalogue
from lstsq.web.index_page import index_page

FOR_EVER = "public, max-age=31536000, immutable"
NEVER_SHARED = "private, no-cache"


class StaticFiles:
    def __init__(self, app: ASGIApp, base: str) -> None:
        self.app = app
        self.base = base

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        responder = self.app
        if scope["type"] == "http" and scope["method"] in ("GET", "HEAD"):
            url = scope["path"].removeprefix(self.base)
            if asset := catalogue().get(url):
                responder = await _file(asset, scope)
            elif url in ("", *pages.NAMES):
                responder = await _page(url or pages.HOME, scope)
            elif url.startswith("lstsq/assets/"):
                # Streamlit would answer with its page, and a browser would run that as a script.
                responder = Response(status_code=404)
        await responder(scope, receive, send)


def _takes_gzip(scope: Scope) -> bool:
    return "gzip" in Headers(scope=scope).get("accept-encoding", "")


def _response(body: bytes, media_type: str, caching: str, scope: Scope) -> Response:
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    if _takes_gzip(scope):
        headers["Content-Encoding"] = "gzip"
    return Response(body, headers=headers, media_type=media_type)


async def _file(asset: Asset, scope: Scope) -> Response:
    if _takes_gzip(scope):
        body = asset.gzipped or await asyncio.to_thread(asset.compress)
    else:
        body = await asyncio.to_thread(asset.read)
    return _response(body, asset.media_type, FOR_EVER, scope)


async def _page(page: str, scope: Scope) -> Response:
    body = await index_page(page, HTTPConnection(scope))
    return _response(gzip.compress(body, 1) if _takes_gzip(scope) else body, MEDIA_TYPES[".html"], NEVER_SHARED, scope)
