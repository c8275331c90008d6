import re

import numpy as np
import pytest

from lstsq.topics.practice.levels import task
from tests.views.tex import assert_compiles


def download(visitor, file, count, **state):
    ops = {"do": "set", "key": "_practice_count", "value": str(count)}, {"do": "practice-download", "file": file}
    return visitor("practice", **state).do(*ops).frame["download"]


def matrices(text):
    found = re.findall(r"\\begin\{array\}\{c+\}(.*?)\\end\{array\}", text)
    return [np.array([row.split("&") for row in body.split(r"\\")], dtype=int) for body in found]


def test_the_key_answers_the_worksheet(visitor):
    state = {"seed": "5", "_practice_mixed": "1"}
    sheet, key = (download(visitor, file, 60, **state) for file in ("worksheet", "key"))
    assert (sheet["name"], key["name"]) == ("worksheet-mixed-5.tex", "answer-key-mixed-5.tex")
    problems, answers = (list(map(matrices, file["text"].split(r"\section")[1:])) for file in (sheet, key))
    assert len({repr(problem) for problem in problems}) == 60
    for (A, b), (same_A, same_b, gram, moment, x, *null, projection, residual) in zip(problems, answers, strict=True):
        assert (same_A == A).all() and (b == same_b).all()
        assert (gram == A.T @ A).all() and (moment == A.T @ b).all() and (gram @ x == moment).all()
        assert len(null) == A.shape[1] - np.linalg.matrix_rank(A) and not any((A @ v).any() for v in null)
        assert (projection == A @ x).all() and (residual == b - A @ x).all()


def test_the_printed_number_finds_the_problem(visitor):
    for section in download(visitor, "worksheet", 60, level="line", seed="40")["text"].split(r"\section")[1:]:
        seed = int(re.search(r"Onto a line \(no\. (\d+)\)", section)[1])
        assert tuple(matrices(section)[1].ravel()) == task("line", seed).problem.b


@pytest.mark.parametrize("count", [0, 61, "", "six"])
def test_a_bad_count_is_refused(visitor, count):
    assert download(visitor, "key", count) is None
    assert "from 1 to 60" in visitor("practice", _practice_count=str(count)).text("worksheet")


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(("file", "worked"), [("worksheet", ""), ("key", ""), ("key", "1")])
def test_it_compiles(visitor, tmp_path, language, file, worked):
    text = download(visitor, file, 12, lang=language, _practice_mixed="1", _practice_worked=worked)["text"]
    assert (r"\subsection" in text) == bool(worked)
    assert_compiles(text, tmp_path)
