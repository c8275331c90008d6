"""Worker processes that start when there is work and end when there is none.

The standard pools cannot end one overdue job, shrink, or keep a visitor's file in the process that parsed it.
"""

import math
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from lstsq.inputs.uploads import Upload

PROGRAM = "lstsq.web.streamlit.jobs.process"
# A worker keeps the files it saw last, parsed, up to this count and size; the newest is kept whatever its size.
KEPT_FILES = 300
KEPT_BYTES = 8 * 1024 * 1024


class WorkerError(RuntimeError):
    """The job raised an exception, ran out of time, or lost its process."""


@dataclass(frozen=True)
class Job:
    argument: object
    token: str
    upload: Upload | None
    future: Future[Any] = field(default_factory=Future)


class Worker:
    """One process, and the record of which uploads it holds."""

    def __init__(self, function: Callable[..., Any], seconds: float) -> None:
        self.started = False
        self.growth = 0
        self.held: WeakValueDictionary[str, Upload] = WeakValueDictionary()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", PROGRAM, function.__module__, function.__name__, str(seconds)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )

    def receive(self) -> tuple[bool, Any]:
        assert self.process.stdout
        succeeded, value, self.growth = pickle.load(self.process.stdout)
        return succeeded, value

    def run(self, job: Job) -> None:
        assert self.process.stdin
        arrived = {}
        if job.upload:
            if self.held.pop(job.token, None) is None:
                arrived[job.token] = job.upload
            self._make_room(len(job.upload.data))
            self.held[job.token] = job.upload
        pickle.dump((job.argument, job.token, set(self.held), arrived), self.process.stdin)
        self.process.stdin.flush()
        succeeded, value = self.receive()
        if succeeded:
            job.future.set_result(value)
        else:
            job.future.set_exception(WorkerError(value))

    def _make_room(self, size: int) -> None:
        for count, (token, upload) in enumerate(reversed(list(self.held.items())), start=2):
            size += len(upload.data)
            if size > KEPT_BYTES or count > KEPT_FILES:
                del self.held[token]

    def end(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


class Pool:
    """Calls `function(argument, upload)` in up to `size` processes, each watched by one thread.

    A process whose memory has grown by more than `growth` bytes is replaced after its job, whatever its caches hold.
    """

    def __init__(
        self, function: Callable[..., Any], *, size: int, seconds: float, idle_seconds: float, growth: float = math.inf
    ) -> None:
        self._start_worker = partial(Worker, function, seconds)
        self._size = size
        self._growth = growth
        self._idle_seconds = idle_seconds
        self._changed = threading.Condition()
        self._jobs: deque[Job] = deque()
        self._workers: set[Worker] = set()
        self._busy: set[Worker] = set()

    def submit(self, argument: object, token: str = "", upload: Upload | None = None) -> Future[Any]:
        job = Job(argument, token, upload)
        with self._changed:
            self._jobs.append(job)
            self._grow()
            self._changed.notify_all()
        return job.future

    @property
    def backlog(self) -> int:
        """How many jobs wait for a process."""
        return len(self._jobs)

    def warm_up(self) -> bool:
        """Start a first process if there is none, and say whether one has finished starting."""
        with self._changed:
            if not self._workers:
                self._add_worker()
            return any(worker.started for worker in self._workers)

    def clear(self) -> None:
        """Fail all unfinished jobs and end the processes."""
        with self._changed:
            self._fail_waiting()
            for worker in self._workers:
                worker.process.kill()
            self._workers.clear()
            self._busy.clear()
            self._changed.notify_all()

    def _grow(self) -> None:
        """One process at a time: a burst of short jobs is over before a second would have started."""
        if self._jobs and len(self._busy) == len(self._workers) < self._size:
            self._add_worker()

    def _add_worker(self) -> None:
        worker = self._start_worker()
        self._workers.add(worker)
        threading.Thread(target=self._watch, args=(worker,), name="lstsq-worker", daemon=True).start()

    def _fail_waiting(self) -> None:
        while self._jobs:
            future = self._jobs.popleft().future
            if future.set_running_or_notify_cancel():
                future.set_exception(WorkerError("No worker process is running."))

    def _watch(self, worker: Worker) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            worker.started, _ = worker.receive()
            while self._run_next(worker):
                pass
        with self._changed:
            if not worker.started and self._workers == {worker}:
                self._fail_waiting()  # Another process would fail to start in the same way, for ever.
            self._workers.discard(worker)
            self._busy.discard(worker)
            if worker.started:
                self._grow()
        worker.end()

    def _run_next(self, worker: Worker) -> bool:
        with self._changed:
            self._busy.discard(worker)
            self._changed.wait_for(lambda: self._jobs or worker not in self._workers, self._idle_seconds)
            if not self._jobs or worker not in self._workers or worker.process.poll() is not None:
                return False
            job = self._jobs.popleft()
            self._busy.add(worker)
            self._grow()
        if job.future.set_running_or_notify_cancel():
            try:
                worker.run(job)
            finally:
                if not job.future.done():
                    job.future.set_exception(WorkerError("The worker process ran out of time or was ended."))
        return worker.growth <= self._growth
