"""Decides where a request is answered: light ones on the spot, the rest in worker processes.

Exact arithmetic holds the GIL, so a heavy request in a thread would stop everybody's.
"""

import asyncio
import logging
import os
import time
from concurrent.futures import Future

from lstsq.inputs.limits import MAX_UPLOAD_BYTES
from lstsq.inputs.requests import Request
from lstsq.inputs.uploads import Upload
from lstsq.views import frames
from lstsq.views.engine import pages
from lstsq.web.streamlit.jobs.allowance import Allowance
from lstsq.web.streamlit.jobs.answering import Reply, Timed, timed_answer
from lstsq.web.streamlit.jobs.pool import Pool
from lstsq.web.streamlit.jobs.shelves import Shelf, Stored

LIGHT_SECONDS = 0.03
SHARED_WORKERS = 4
OVERFLOW_BACKLOG = 12
WORKER_IDLE_SECONDS = 30
WORKER_GROWTH_BYTES = 300 * 1024 * 1024
REQUEST_SECONDS = 30
LARGE_FILE_REQUEST_SECONDS = 120
SMALL_FILE_BYTES = 4 * 1024 * 1024
FILE_IDLE_SECONDS = 15 * 60
MAX_NAME_CHARACTERS = 255

_log = logging.getLogger(__name__)
_shared = Pool(
    timed_answer,
    size=SHARED_WORKERS,
    seconds=REQUEST_SECONDS,
    idle_seconds=WORKER_IDLE_SECONDS,
    growth=WORKER_GROWTH_BYTES,
)
_reminders = {page: Allowance(per_second=2 / WORKER_IDLE_SECONDS, burst=1) for page in pages.NAMES}
# When many drag at once, light requests spill over to the other cores, where no heavy one is ahead of them.
_on_the_spot = Allowance(per_second=0.15, burst=0.25)  # seconds
_overflow = Pool(
    timed_answer, size=min(os.cpu_count() or 1, 4), seconds=REQUEST_SECONDS, idle_seconds=WORKER_IDLE_SECONDS
)
# Two shelves, so that one large file never pushes out a whole class's small ones.
_small_files = Shelf(max_files=2000, max_bytes=128 * 1024 * 1024, idle_seconds=FILE_IDLE_SECONDS)
_large_files = Shelf(max_files=4, max_bytes=2 * MAX_UPLOAD_BYTES, idle_seconds=FILE_IDLE_SECONDS)
_shelves = (_small_files, _large_files)


class Asker:
    """One connection's requests. `frames.is_heavy` only guesses, so the cost of the last frame counts too."""

    def __init__(self) -> None:
        self.page = pages.HOME
        self._was_slow = False

    async def respond(self, request: Request) -> Reply:
        try:
            begun = self._begin(request)
            return self._finish(await asyncio.wrap_future(begun) if isinstance(begun, Future) else begun)
        except Exception:
            return failure(request)

    def respond_now(self, request: Request) -> Reply:
        """`respond` for a thread that may block, such as a Streamlit script's."""
        try:
            begun = self._begin(request)
            return self._finish(begun.result() if isinstance(begun, Future) else begun)
        except Exception:
            return failure(request)

    def keep_worker_ready(self) -> None:
        """So that a paste or an upload does not wait for a process to start and import this page."""
        if _reminders[self.page].spend():
            _shared.submit(Request(0, self.page, {}))

    def _begin(self, request: Request) -> Timed | Future[Timed]:
        self.page = request.page if request.page in pages.NAMES else pages.HOME
        token = request.state.get("_upload")
        if token and request.page == "fit-data":
            stored = _small_files.find(token) or _large_files.find(token)
            if stored is None:
                return {"n": request.n, "missing_upload": True}, 0
            return (stored.own_pool or _shared).submit(request, token, stored.upload)
        if frames.is_heavy(request) or (self._was_slow and _shared.warm_up()):
            return _shared.submit(request)
        if not _on_the_spot.has(0) and _overflow.warm_up() and _overflow.backlog < OVERFLOW_BACKLOG:
            return _overflow.submit(request)
        start = time.perf_counter()
        timed = timed_answer(request)
        _on_the_spot.charge(time.perf_counter() - start)
        return timed

    def _finish(self, timed: Timed) -> Reply:
        reply, seconds = timed
        self._was_slow = seconds > LIGHT_SECONDS
        return reply


def failure(request: Request) -> Reply:
    """Log the exception being handled, and give the reply that tells the browser."""
    _log.exception("Could not answer a request for the page %r", request.page)
    return {"n": request.n, "failed": True}


def keep_upload(upload: Upload) -> str:
    """Hold a file, and give the token by which its owner's requests name it."""
    upload.name = upload.name[-MAX_NAME_CHARACTERS:]
    forget_idle_uploads()  # only our own server also does this on a timer
    if len(upload.data) <= SMALL_FILE_BYTES:
        return _small_files.add(Stored(upload))
    # A process of its own parses a large file once, holds up nobody, and gives back all its memory when it ends.
    pool = Pool(timed_answer, size=1, seconds=LARGE_FILE_REQUEST_SECONDS, idle_seconds=FILE_IDLE_SECONDS)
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
