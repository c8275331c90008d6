"""A frame and what it cost. This is all that a worker process has to import."""

import time
from typing import Any

from lstsq.inputs.requests import Request
from lstsq.inputs.uploads import Upload
from lstsq.views import frames

Reply = dict[str, Any]
Timed = tuple[Reply, float]


def timed_answer(request: Request, upload: Upload | None = None) -> Timed:
    """With seconds of processor time, which do not depend on how busy the machine is."""
    start = time.thread_time()
    return frames.answer(request, upload), time.thread_time() - start
