"""A worker process: it reads pickled jobs from standard input and writes back pickled results."""

import faulthandler
import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from importlib import import_module

from lstsq.inputs.uploads import Upload
from lstsq.web.streamlit.jobs import tuning  # noqa: F401


def peak_memory() -> int:
    """In bytes, where the system says."""
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def main() -> None:
    # Ctrl+C is the server's to handle; a worker ends when its input does, however the server ended.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    jobs, results = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A stray print must not land among the results.
    module, name, seconds = sys.argv[1:]
    function = getattr(import_module(module), name)
    uploads: dict[str, Upload] = {}
    result: tuple[bool, object] = (True, "ready")
    start = peak_memory()
    with suppress(EOFError, BrokenPipeError), results:
        while True:
            pickle.dump((*result, peak_memory() - start), results)
            results.flush()
            argument, token, kept, arrived = pickle.load(jobs)
            uploads = {key: upload for key, upload in (uploads | arrived).items() if key in kept}
            # This timer needs no GIL, so it ends even a computation that is stuck inside a C library.
            faulthandler.dump_traceback_later(float(seconds), exit=True)
            try:
                result = True, function(argument, uploads.get(token))
            except Exception:
                result = False, traceback.format_exc()
            faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    main()
