"""Streamlit collects garbage after every run, at a cost that grows with the number of visitors. This keeps it small."""

import ctypes
import gc
import sys
from collections.abc import Iterator

LOOK_EVERY = 10
GROWTH = 1.3


def upkeep() -> Iterator[None]:
    """Each turn puts what is alive out of the collector's sight. Once that has grown, all is looked at again."""
    alive = 0
    while True:
        for _ in range(LOOK_EVERY):
            gc.freeze()
            yield
            gc.collect()
        if gc.get_freeze_count() > GROWTH * alive:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            alive = gc.get_freeze_count()
        # Unasked, glibc keeps what a class has freed.
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)
