import gc
import weakref
from itertools import islice

from lstsq.web.streamlit import memory


class Session:
    def __init__(self):
        self.itself = self


def test_garbage_that_was_out_of_sight_is_freed_in_the_end():
    turns, session = memory.upkeep(), Session()
    try:
        next(turns)
        left = weakref.ref(session)
        del session
        gc.collect()
        assert left()
        list(islice(turns, memory.LOOK_EVERY))
        assert not left()
    finally:
        gc.unfreeze()
