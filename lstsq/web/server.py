"""What the app adds to Streamlit's server: the arguments of `st.App`."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Route, WebSocketRoute

from lstsq.web import workers
from lstsq.web.live import live
from lstsq.web.origins import SameOrigin
from lstsq.web.static import StaticFiles
from lstsq.web.uploads import Uploads

TIDY_SECONDS = 10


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
    tidying = asyncio.create_task(_keep_tidy())
    try:
        yield
    finally:
        tidying.cancel()
        workers.stop()


async def _keep_tidy() -> None:
    """Stands in for Streamlit's collection after every rerun, which costs more than the rerun."""
    gc.freeze()  # What start-up made lives for ever, so no collection needs to look at it.
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        workers.forget_idle_uploads()
        gc.collect()
