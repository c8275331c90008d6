"""Decides where a request is answered: light ones on the spot, the rest in worker processes.

Exact arithmetic holds the GIL, so a heavy request in a thread would stop everybody's.
"""

import asyncio
import logging
import os
from concurrent.futures import Future
from typing import Any

from lstsq.inputs.limits import MAX_UPLOAD_BYTES
from lstsq.inputs.requests import Request
from lstsq.inputs.uploads import Upload
from lstsq.views import frames
from lstsq.web.allowance import Allowance
from lstsq.web.pool import Pool
from lstsq.web.shelves import Shelf, Stored

Reply = dict[str, Any]

SHARED_WORKERS = 4
WORKER_IDLE_SECONDS = 120
REQUEST_SECONDS = 30
LARGE_FILE_REQUEST_SECONDS = 120
SMALL_FILE_BYTES = 4 * 1024 * 1024
FILE_IDLE_SECONDS = 15 * 60

_log = logging.getLogger(__name__)
_shared = Pool(frames.answer, size=SHARED_WORKERS, seconds=REQUEST_SECONDS, idle_seconds=WORKER_IDLE_SECONDS)
# When many drag at once, light requests spill over to the other cores, where no heavy one is ahead of them.
_on_the_spot = Allowance(per_second=150, burst=150)
_overflow = Pool(frames.answer, size=min(os.cpu_count() or 1, 4), seconds=REQUEST_SECONDS, idle_seconds=20)
# Two shelves, so that one large file never pushes out a whole class's small ones.
_small_files = Shelf(max_files=2000, max_bytes=128 * 1024 * 1024, idle_seconds=FILE_IDLE_SECONDS)
_large_files = Shelf(max_files=4, max_bytes=2 * MAX_UPLOAD_BYTES, idle_seconds=FILE_IDLE_SECONDS)
_shelves = (_small_files, _large_files)


async def respond(request: Request) -> Reply:
    try:
        reply = _begin(request)
        return await asyncio.wrap_future(reply) if isinstance(reply, Future) else reply
    except Exception:
        return failure(request)


def respond_now(request: Request) -> Reply:
    """`respond` for a thread that may block, such as a Streamlit script's."""
    try:
        reply = _begin(request)
        return reply.result() if isinstance(reply, Future) else reply
    except Exception:
        return failure(request)


def failure(request: Request) -> Reply:
    """Log the exception being handled, and give the reply that tells the browser."""
    _log.exception("Could not answer a request for the page %r", request.page)
    return {"n": request.n, "failed": True}


def _begin(request: Request) -> Reply | Future[Reply]:
    token = request.state.get("_upload")
    if token and request.page == "fit-data":
        stored = _small_files.find(token) or _large_files.find(token)
        if stored is None:
            return {"n": request.n, "missing_upload": True}
        return (stored.own_pool or _shared).submit(request, token, stored.upload)
    if frames.is_heavy(request):
        return _shared.submit(request)
    if not _on_the_spot.spend() and _overflow.warm_up():
        return _overflow.submit(request)
    return frames.answer(request)


def keep_upload(upload: Upload) -> str:
    """Hold a file, and give the token by which its owner's requests name it."""
    if len(upload.data) <= SMALL_FILE_BYTES:
        return _small_files.add(Stored(upload))
    # A process of its own parses a large file once, holds up nobody, and gives back all its memory when it ends.
    pool = Pool(frames.answer, size=1, seconds=LARGE_FILE_REQUEST_SECONDS, idle_seconds=FILE_IDLE_SECONDS)
    return _large_files.add(Stored(upload, pool))


def forget_upload(token: str) -> None:
    for shelf in _shelves:
        shelf.remove(token)


def forget_idle_uploads() -> None:
    for shelf in _shelves:
        shelf.remove_idle()


def stop() -> None:
    _shared.clear()
    _overflow.clear()
    for shelf in _shelves:
        shelf.clear()
