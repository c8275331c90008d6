"""The examples in docs/api.md, run as they are printed."""

import doctest
import re
from pathlib import Path

import lstsq

PAGE = Path(__file__).parent.parent / "docs" / "api.md"


def test_the_examples_run_and_show_every_public_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub("(?m)^```.*", "", PAGE.read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, PAGE.name, str(PAGE), 0)
    shown = set(re.findall(r"lstsq\.(\w+)", "".join(example.source for example in examples.examples)))
    assert shown == set(lstsq.__all__) - {"Solution", "explorer"}  # which tests/browser/test_explorer.py runs
    assert doctest.DocTestRunner(verbose=False).run(examples).failed == 0


def test_the_example_in_the_readme_runs():
    outcome = doctest.testfile(str(PAGE.parents[1] / "README.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed
