"""Pyodide is a 32-bit Python without threads, orjson, Arrow or SciPy. Its frames must be those of CPython."""

import json
import re
import shutil

import pytest

from lstsq.views.engine import pages
from tests.pyodide.replay import replay
from tests.pyodide.runtime import replay_under_pyodide
from tests.pyodide.visits import VISITS

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")

FLOAT = re.compile(r"(-?\d+\.\d+(?:e[-+]?\d+)?|-?\d+e[-+]?\d+)")


@pytest.fixture(scope="module")
def under_pyodide(tmp_path_factory):
    return replay_under_pyodide(VISITS, tmp_path_factory.mktemp("pyodide"))


def assert_alike(found, expected):
    """To the letter, but for the last digits of floats, in which two builds of LAPACK differ."""
    found, expected = (
        FLOAT.split(json.dumps(frame, ensure_ascii=False, sort_keys=True)) for frame in (found, expected)
    )
    assert found[::2] == expected[::2]
    assert list(map(float, found[1::2])) == pytest.approx(list(map(float, expected[1::2])), rel=1e-7, abs=1e-9)


@pytest.mark.parametrize("name", VISITS)
def test_frames_are_those_of_cpython(under_pyodide, name):
    found, expected = under_pyodide[name], replay(**VISITS[name])
    if name == "methods" and "No module named 'scipy'" in found.get("error", ""):
        pytest.xfail("Methods needs SciPy, which has no wheel for Pyodide")
    for outcome in (expected, found):
        assert "error" not in outcome, outcome["error"]
    for frames in zip(found["frames"], expected["frames"], strict=True):
        assert_alike(*frames)


@pytest.mark.parametrize(("name", "rows"), [("csv", 40), ("long-csv", 30_000), ("xlsx", 40)])
def test_uploads_are_read_and_fitted(under_pyodide, name, rows):
    regions = under_pyodide[f"fit-data-{name}"]["frames"][-1]["regions"]
    assert f'data-result="rows-used" data-value="{rows}"' in "".join(regions.values())


def test_every_page_is_visited():
    assert {visit["page"] for visit in VISITS.values()} == set(pages.NAMES)
