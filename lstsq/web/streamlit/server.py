"""What the app adds to Streamlit's server: the arguments of `st.App`."""

from lstsq.web.streamlit.jobs import tuning  # noqa: F401

# isort: split
import asyncio
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Route, WebSocketRoute

from lstsq.inputs.requests import Request
from lstsq.views import frames
from lstsq.views.engine import pages
from lstsq.web.streamlit import memory, opening
from lstsq.web.streamlit.jobs import dispatch
from lstsq.web.streamlit.live import live
from lstsq.web.streamlit.origins import SameOrigin
from lstsq.web.streamlit.static import StaticFiles
from lstsq.web.streamlit.uploads import Uploads

FIRST_PICTURE_SECONDS = 3
OPEN_FILES = 10_240 if sys.platform == "darwin" else 65_536


def base_path() -> str:
    """`/`, or `/prefix/` under `server.baseUrlPath`."""
    prefix = st.get_option("server.baseUrlPath").strip("/")
    return f"/{prefix}/" if prefix else "/"


def routes() -> list[BaseRoute]:
    return [WebSocketRoute(f"{base_path()}lstsq/live", live), Route(f"{base_path()}lstsq/upload", Uploads)]


def middleware() -> list[Middleware]:
    return [Middleware(StaticFiles, base=base_path()), Middleware(SameOrigin)]


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    opening.has_routes = True
    allow_many_sockets()
    # Or the threads that feed the workers wait 5 ms for each turn while the event loop is busy, and the workers idle.
    sys.setswitchinterval(0.0002)
    upkeep = asyncio.create_task(_keep_up())
    try:
        yield
    finally:
        upkeep.cancel()
        dispatch.stop()


def allow_many_sockets() -> None:
    """A visitor takes five file descriptors, and the usual limit is 256 on macOS and 1,024 on Linux."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:  # No limit at all is written as a negative number.
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(OPEN_FILES, hard) if hard > 0 else OPEN_FILES, hard))


async def _keep_up() -> None:
    await asyncio.to_thread(_warm_up, [pages.HOME])
    for turn, _ in enumerate(memory.upkeep()):
        await asyncio.sleep(1)
        dispatch.forget_idle_uploads()
        if turn == FIRST_PICTURE_SECONDS - 1:
            await asyncio.to_thread(_warm_up, pages.NAMES)


def _warm_up(names: Sequence[str]) -> None:
    """Pay for imports and first-use caches now, or the first visitor to each page would hold up all the others."""
    for name in names:
        try:
            frames.answer(request := Request(0, name, {}))
        except Exception:
            dispatch.failure(request)
