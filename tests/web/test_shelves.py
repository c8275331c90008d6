from unittest.mock import Mock

from lstsq.inputs.uploads import Upload
from lstsq.web.streamlit.jobs.shelves import Shelf, Stored


def put(shelf, size, pool=None):
    return shelf.add(Stored(Upload("table.csv", bytes(size)), pool))


def held(shelf, *tokens):
    return [shelf.find(token) is not None for token in tokens]


def test_the_file_unused_longest_gives_way_to_one_too_many():
    shelf = Shelf(max_files=2, max_bytes=100, idle_seconds=60)
    first, second = put(shelf, 1), put(shelf, 1)
    shelf.find(first)
    assert held(shelf, put(shelf, 1), first, second) == [True, True, False]


def test_as_many_give_way_as_the_bytes_need():
    shelf = Shelf(max_files=10, max_bytes=100, idle_seconds=60)
    tokens = [put(shelf, size) for size in (30, 30, 30, 70)]
    assert held(shelf, *tokens) == [False, False, True, True]


def test_an_idle_file_goes_and_its_process_with_it():
    shelf = Shelf(max_files=10, max_bytes=100, idle_seconds=60)
    pool = Mock()
    idle, fresh = put(shelf, 1, pool), put(shelf, 1)
    shelf.find(idle).last_used -= 61
    shelf.remove_idle()
    assert held(shelf, idle, fresh) == [False, True]
    pool.clear.assert_called_once()
