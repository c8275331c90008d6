"""Nothing that depends on the answer reaches the browser before the learner has found it or asked for it."""

from dataclasses import replace

import numpy as np
import pytest

import lstsq
from lstsq.topics.practice.key import answer_key
from lstsq.topics.practice.levels import LEVELS
from lstsq.views.screens.practice import sheet

PROBLEMS = [(level, seed) for level in LEVELS for seed in (1, 2, 3)]
LOOKING_AROUND = [
    {"do": "set", "key": "_share", "value": "1"},
    *({"do": "practice-camera", "preset": name} for name in ("edge", "residual", "reset")),
    *[{"do": "practice-hint"}] * 10,
    *({"do": "practice-cell", "part": "x", "row": row, "column": 0, "value": "1/7"} for row in range(3)),
    {"do": "practice-download", "file": "worksheet"},
    {"do": "set", "key": "plotly", "value": "1"},
]


def false_key(problem):
    """The same problem with the answers of another b, and false products."""
    true, other = answer_key(problem), lstsq.solve(problem.A, [7 * entry + 3 for entry in problem.b[::-1]])
    solution = replace(other, b=true.solution.b)
    return replace(true, solution=solution, exact=other.exact, gram=None, moment=None)


@pytest.mark.parametrize(("level", "seed"), PROBLEMS)
def test_the_frames_are_the_same_whatever_the_answer_is(visitor, monkeypatch, level, seed):
    def frames(*ops):
        learner = visitor("practice", level=level, seed=str(seed))
        return [learner.frame, *(learner.do(op).frame for op in ops)]

    show = {"do": "practice-solution", "open": "1"}
    before, shown = frames(*LOOKING_AROUND), frames(show)[1]
    monkeypatch.setattr(sheet, "answer_key", false_key)
    assert frames(*LOOKING_AROUND) == before
    monkeypatch.setattr(sheet, "answer_key", lambda given: replace(false_key(given), gram=[[1]], moment=[1]))
    assert frames(show)[1]["scenes"] != shown["scenes"]  # so a false key is noticed where it is used


def vectors(data):
    if isinstance(data, list) and len(data) == 3 and all(isinstance(entry, float) for entry in data):
        yield np.array(data)
    elif isinstance(data, list | dict):
        for inner in data.values() if isinstance(data, dict) else data:
            yield from vectors(inner)


@pytest.mark.parametrize("level", LEVELS)
def test_the_picture_has_room_for_the_foot_but_does_not_point_at_it(visitor, level):
    for seed in range(1, 31):
        learner = visitor("practice", level=level, seed=str(seed))
        assert set(learner.state) == {"level", "seed", "_practice_pictured"}
        scene, patch = learner.scene, np.array(learner.shapes("column-space")[0]["points"])
        assert scene["focus"] == pytest.approx(np.array(learner.shapes("b")[0]["points"][1]) / 2)
        learner.do({"do": "practice-solution", "open": "1"})
        foot, b = np.array(learner.shapes("residual")[0]["points"])
        others = [shape for shape in scene["shapes"] if shape["part"] != "grid"]  # a line's marks are whole multiples
        assert not any(np.allclose(v, w) for v in vectors(scene | {"shapes": others}) for w in (foot, b - foot))
        for corner in {1, len(patch) - 1}:
            edge = patch[corner] - patch[0]
            assert 0 < (foot - patch[0]) @ edge < edge @ edge


def test_a_wrong_answer_reveals_nothing_and_a_right_projection_does_not_reveal_x(visitor):
    def answer(part, *values):
        cell = {"do": "practice-cell", "part": part, "column": 0}
        return learner.do(*(cell | {"row": i, "value": v} for i, v in enumerate(values)), {"do": "practice-check"})

    learner = visitor("practice", level="plane")
    answer("x", "1", "1")
    assert not {"projection", "residual", "triangle", "gap", "path"} & {s["part"] for s in learner.scene["shapes"]}
    assert "data-result" not in learner.html and "‖r‖" not in learner.scene["description"]
    learner.do({"do": "practice-clear"})
    answer("projection", "-1", "-1", "0")
    assert learner.shapes("projection") and not learner.shapes("path")


def test_the_saved_picture_is_the_one_on_show(visitor):
    learner = visitor("practice", level="fit").do({"do": "save-html"})
    saved = learner.frame["download"]["text"]
    assert '"name":"column-space"' in saved and '"name":"points"' in saved
    assert '"name":"projection' not in saved and '"name":"residual"' not in saved
