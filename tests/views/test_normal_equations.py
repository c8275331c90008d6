import re

import pytest

from lstsq.inputs.requests import read_request
from lstsq.topics.examples import EXAMPLES
from lstsq.views import frames

LINE = {"A": "1,0;1,1;1,2", "b": "6,0,0"}
SINGULAR = {"A": "1,0,1;1,1,-1;1,2,-3", "b": "6,0,0"}
AWKWARD = [
    ("0", "0"),
    ("0,0;0,0", "1,2"),
    ("1,2,3", "4"),
    ("1e-300;0", "1e300,1e300"),
    ("1e300,1e300;1e-300,1e-300", "1e-300,1e300"),
    ("sqrt(2)*1e-300,1e-300;0,0", "1e300,1"),
    ("sqrt(2)*1e300;1e300", "1e300,-1e300"),
    ("1/sqrt(2),1/sqrt(2);1/sqrt(2),-1/sqrt(2);0,0", "1,1,1"),
]


def frame(state, *ops):
    return frames.answer(read_request({"n": 1, "page": "normal-equations", "state": state, "ops": list(ops)}))


def text(markup):
    return " ".join(re.sub("<[^>]*>", "", markup).split())


def titles(reply):
    return [text(title) for title in re.findall("<h2>.*?</h2>", reply["regions"]["worked"])]


@pytest.mark.parametrize(("A", "b"), [*EXAMPLES.values(), *AWKWARD])
@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_problem_is_worked_to_the_end(A, b, language):
    reply = frame({"A": A, "b": b, "lang": language})
    assert reply["look"]["freshness"] == "fresh"
    assert titles(reply)[-1] == {"en": "The projection matrix", "ko": "정사영 행렬"}[language]
    assert not re.search(r"[{}$]|\bnan\b|None", text(reply["regions"]["worked"]))


def test_a_singular_problem_goes_on_to_its_general_solution():
    reply = frame(SINGULAR | {"work": "general"})
    assert titles(reply) == ["Write down every solution"]
    assert "x1 = 5 − tx2 = −3 + 2tx3 = t" in text(reply["regions"]["worked"])


def test_quick_presses_each_count_and_stop_at_the_ends():
    on, back = {"do": "turn", "by": 1}, {"do": "turn", "by": -1}
    assert frame(LINE, on, on, on)["state"]["work"] == "products"
    assert frame(LINE, *[on] * 9, back)["state"]["work"] == "check"
    assert frame(LINE, on, back, back)["state"]["work"] == "system"


def test_a_step_that_the_problem_lacks_gives_way():
    assert titles(frame(SINGULAR | {"work": "inverse"})) == ["Write down every solution"]
    assert len(titles(frame(LINE | {"work": "nonsense"}))) == 7


def test_numbers_are_written_as_they_were_typed():
    def first_step(b, **more):
        return text(frame(LINE | {"b": b, "work": "system"} | more)["regions"]["worked"])

    assert "20.4" in first_step("20.4,0,0")
    assert "102/5" in first_step("102/5,0,0")
    assert "≈ 0.33333" in first_step("1/3,0,0", decimals="1")


def test_nothing_is_downloaded_for_a_problem_that_is_not_in_the_grid():
    download = {"do": "download-steps", "format": "LaTeX"}
    assert frame(LINE, download)["download"]["name"] == "normal-equations.tex"
    assert frame(LINE, {"do": "cell", "row": 0, "column": 0, "value": "?"}, download)["download"] is None
