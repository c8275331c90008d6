"""Sends the files of `assets` from memory, ahead of Streamlit's routes, which would read them for every visitor."""

import asyncio

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from lstsq.views import pages
from lstsq.web.assets import Asset, catalogue
from lstsq.web.index_page import index_page

FOR_EVER = "public, max-age=31536000, immutable"


class StaticFiles:
    def __init__(self, app: ASGIApp, base: str) -> None:
        self.app = app
        self.base = base

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        responder = self.app
        if scope["type"] == "http" and scope["method"] in ("GET", "HEAD"):
            url = scope["path"].removeprefix(self.base)
            if asset := catalogue().get(url):
                responder = await _response(asset, scope, FOR_EVER)
            elif url in ("", *pages.NAMES):
                responder = await _response(index_page(), scope, "no-cache")
            elif url.startswith("lstsq/assets/"):
                # Streamlit would answer with its page, and a browser would run that as a script.
                responder = Response(status_code=404)
        await responder(scope, receive, send)


async def _response(asset: Asset, scope: Scope, caching: str) -> Response:
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
        body = asset.gzipped or await asyncio.to_thread(asset.compress)
    else:
        body = await asyncio.to_thread(asset.read)
    return Response(body, headers=headers, media_type=asset.media_type)
