"""Visitors' files, in memory only and bounded in count, size and idle time."""

import secrets
import threading
import time
from dataclasses import dataclass, field

from lstsq.inputs.uploads import Upload
from lstsq.web.streamlit.jobs.pool import Pool


@dataclass
class Stored:
    upload: Upload
    own_pool: Pool | None = None
    last_used: float = field(default_factory=time.monotonic)


class Shelf:
    """When it is full, the file that has gone unused longest gives way; its browser sends it again on demand."""

    def __init__(self, *, max_files: int, max_bytes: int, idle_seconds: float) -> None:
        self._max_files = max_files
        self._max_bytes = max_bytes
        self._idle_seconds = idle_seconds
        self._files: dict[str, Stored] = {}
        self._lock = threading.RLock()

    def add(self, stored: Stored) -> str:
        token = secrets.token_urlsafe(24)
        with self._lock:
            self._files[token] = stored
            while len(self._files) > self._max_files or self._size() > self._max_bytes:
                self.remove(next(iter(self._files)))
        return token

    def find(self, token: str) -> Stored | None:
        with self._lock:
            if stored := self._files.pop(token, None):
                stored.last_used = time.monotonic()
                self._files[token] = stored
            return stored

    def remove(self, token: str) -> None:
        with self._lock:
            stored = self._files.pop(token, None)
        if stored and stored.own_pool:
            stored.own_pool.clear()

    def remove_idle(self) -> None:
        with self._lock:
            oldest = time.monotonic() - self._idle_seconds
            for token in [token for token, stored in self._files.items() if stored.last_used < oldest]:
                self.remove(token)

    def clear(self) -> None:
        with self._lock:
            for token in list(self._files):
                self.remove(token)

    def _size(self) -> int:
        return sum(len(stored.upload.data) for stored in self._files.values())
