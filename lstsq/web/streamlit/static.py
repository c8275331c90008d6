"""Pages and files over HTTP. Whatever never changes is read and compressed once, and then sent from memory."""

import asyncio
import gzip
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lstsq.views.engine import pages
from lstsq.web import assets
from lstsq.web.streamlit import head_start, opening

FOR_EVER = "public, max-age=31536000, immutable"
NEVER_SHARED = "private, no-cache"
KEPT_FILES = 500
# Not the mimetypes module: on Windows it follows the registry, which often calls JavaScript plain text.
MEDIA_TYPES = {".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".woff2": "font/woff2"}
_OF_THE_BYTES = ("content-length", "etag", "last-modified", "accept-ranges")


@dataclass(frozen=True)
class Whole:
    """A response with all of its body."""

    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def is_immutable(self) -> bool:
        return self.status == 200 and "immutable" in self.headers.get("cache-control", "")

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, 6 if self.is_immutable else 1, mtime=0)

    def response(self, scope: Scope) -> Response:
        headers = self.headers | {"vary": "Accept-Encoding", "x-content-type-options": "nosniff"}
        if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            return Response(self.gzipped, self.status, headers | {"content-encoding": "gzip"})
        return Response(self.body, self.status, headers)


class StaticFiles:
    def __init__(self, app: ASGIApp, base: str) -> None:
        self.app = app
        self.base = base
        self._kept: dict[str, asyncio.Future[Whole]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        responder = self.app
        if scope["type"] == "http" and scope["method"] in ("GET", "HEAD") and scope["path"].startswith(self.base):
            path = scope["path"].removeprefix(self.base)
            if path in ("", *pages.NAMES):
                responder = (await self._page(path or pages.HOME, scope)).response(scope)
            elif path.startswith((opening.ASSETS, "static/")):
                responder = (await self._file(path, scope)).response(scope)
        await responder(scope, receive, send)

    async def _page(self, page: str, scope: Scope) -> Whole:
        sent = await self._from_streamlit(scope)
        if sent.status != 200:
            return sent
        body = await head_start.add_to(sent.body, page, HTTPConnection(scope))
        return replace(sent, body=body, headers=sent.headers | {"cache-control": NEVER_SHARED})

    async def _file(self, path: str, scope: Scope) -> Whole:
        """A class that arrives together waits for one reading."""
        reading = self._kept.get(path) or self._kept.setdefault(path, asyncio.ensure_future(self._read(path, scope)))
        found = None
        try:
            found = await asyncio.shield(reading)
        finally:
            if not (found and found.is_immutable) or len(self._kept) > KEPT_FILES:
                self._kept.pop(path, None)
        return found

    async def _read(self, path: str, scope: Scope) -> Whole:
        is_ours = path.startswith(opening.ASSETS)
        found = await (asyncio.to_thread(_asset, path) if is_ours else self._from_streamlit(scope))
        await asyncio.to_thread(lambda: found.gzipped)
        return found

    async def _from_streamlit(self, scope: Scope) -> Whole:
        """Its answer to a plain GET: whole, not compressed, and for no visitor in particular."""
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        host = [(name, value) for name, value in scope["headers"] if name == b"host"]
        await self.app({**scope, "method": "GET", "headers": host}, asyncio.Queue[Message]().get, collect)
        start, *parts = messages
        headers = {name: value for name, value in Headers(raw=start["headers"]).items() if name not in _OF_THE_BYTES}
        return Whole(start["status"], b"".join(part.get("body", b"") for part in parts), headers)


def _asset(path: str) -> Whole:
    """Streamlit would answer an unknown name with its page, and a browser would run that as a script."""
    name = path.removeprefix(opening.asset_folder())
    body = assets.plotly_script() if name == assets.PLOTLY else assets.client_files().get(name)
    if body is None:
        return Whole(404)
    media_type = MEDIA_TYPES.get(PurePosixPath(name).suffix, "text/plain; charset=utf-8")
    return Whole(200, body, {"content-type": media_type, "cache-control": FOR_EVER})
