import inspect
import re

import numpy as np
import pytest

from lstsq.core.messages import LANGUAGES, message
from lstsq.topics.practice import checker, mistakes
from lstsq.topics.practice.checker import PARTS
from lstsq.topics.practice.key import answer_key
from lstsq.topics.practice.levels import LEVELS, task

CHECK, HINT = {"do": "practice-check"}, {"do": "practice-hint"}
SHOW = {"do": "practice-solution", "open": "1"}
# Problem 1 of "plane": A = (1, 1; 0, −1; 1, 2) and b = (1, −3, −2).
RIGHT = {"gram": "2 3;3 6", "moment": "-1;0", "x": "-2;1", "projection": "-1;-1;0", "residual": "2;-2;-2"}
PROBLEMS = [(level, seed) for level in LEVELS for seed in range(1, 13)]


def typing(**answers):
    return [
        {"do": "practice-cell", "part": part, "row": i, "column": j, "value": value}
        for part, text in answers.items()
        for i, row in enumerate(text.split(";"))
        for j, value in enumerate(row.split(" "))
    ]


def resize(part, by):
    return {"do": "practice-size", "part": part, "by": by}


def verdicts(learner):
    return dict(re.findall(r'data-answer="(\w+)" data-mark="\w+" data-verdict="(\w+)"', learner.html))


def cells(learner, name):
    return re.findall(f'aria-label="{name} [^>]*value="([^"]*)"', learner.html)


def marked(learner):
    return re.findall(r'aria-label="([^"]*)"[^>]*aria-invalid', learner.frame["regions"]["work"])


@pytest.fixture
def learner(visitor):
    return visitor("practice", level="plane")


def test_a_problem_from_start_to_finish(learner):
    learner.do(*typing(**RIGHT))
    assert not verdicts(learner) and not learner.text("worked")
    learner.do(CHECK)
    assert verdicts(learner) == dict.fromkeys(PARTS, "right")
    assert "All five are right" in learner.text("feedback")
    assert learner.result("x") == "-2,1" and "Row-reduce" in learner.text("worked")
    assert learner.shapes("right-angle")
    assert learner.frame["link"] == "level=plane"
    learner.do({"do": "practice-turn", "by": 1})
    assert learner.frame["link"] == "level=plane&seed=2"
    assert cells(learner, "x̂") == ["", ""] and not learner.text("worked")


def test_mistakes_of_another_shape_can_be_made_and_are_named(learner):
    learner.do(resize("gram", 1), resize("x", 1), *typing(gram="2 -1 3;-1 1 -2;3 -2 5", x="-1;-1;0"), CHECK)
    assert verdicts(learner) == {"gram": "outer", "x": "projection_for_x"}
    assert "You worked out AAT" in learner.text("feedback")


def test_the_wrong_entry_is_marked_until_it_is_edited(learner):
    learner.do(*typing(gram="2 3;4 6", moment="-1;0"), CHECK)
    assert marked(learner) == ["AᵀA row 2 column 1"]
    assert "One entry is wrong: AᵀA row 2 column 1" in learner.text("feedback")
    learner.do(*typing(gram="2 3;3 6"))
    assert not marked(learner) and verdicts(learner) == {"moment": "right"}


def test_a_bad_cell_is_explained_and_kept(learner):
    learner.do(*typing(x="<b>,~;", moment="-1;0", residual="2"), CHECK)
    assert marked(learner) == ["x̂ row 1", "x̂ row 2", "r row 2", "r row 3"]
    assert cells(learner, "x̂") == ["&lt;b&gt;,~", ""] and "<b>,~" not in learner.html
    assert "r row 2: This is empty" in learner.text("feedback")
    assert verdicts(learner) == {"moment": "right"}


def test_checking_nothing_says_so(learner):
    assert "Fill in at least one" in learner.do(CHECK).text("notices")


def test_work_outlasts_other_problems_sizes_languages_and_pages(learner):
    learner.do(*typing(x="7;1/3"), resize("x", -1))
    assert cells(learner, "x̂") == ["7"]
    learner.do(resize("x", 1), {"do": "set", "key": "level", "value": "fit"}, *typing(x="8;9"))
    learner.do({"do": "set", "key": "seed", "value": "x"}, {"do": "set", "key": "lang", "value": "ko"})
    learner.page = "projection"
    learner.type(0, 0, "5").page = "practice"
    assert cells(learner.do(), "x̂") == ["8", "9"]
    assert cells(learner.do({"do": "set", "key": "level", "value": "plane"}), "x̂") == ["7", "1/3"]


def test_only_the_oldest_work_makes_way(learner):
    learner.do(*(op for seed in range(70) for op in [{"do": "practice-turn", "by": 1}, *typing(x=str(seed))]))
    assert cells(learner.do({"do": "set", "key": "seed", "value": "22"}), "x̂")[0] == "20"
    assert cells(learner.do({"do": "set", "key": "seed", "value": "2"}), "x̂")[0] == ""


def test_pasting(learner):
    def paste(part, value):
        return learner.do({"do": "practice-paste", "part": part, "row": 0, "column": 0, "value": value})

    paste("gram", "[[2, 3], [3, 6]]")
    paste("x", "-1 -1 0").do(CHECK)
    assert verdicts(learner) == {"gram": "right", "x": "projection_for_x"}
    assert "does not fit" in paste("x", "[1 2; 3 4]").text("notices")
    assert cells(learner, "x̂") == ["-1", "-1", "0"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_hints_come_one_at_a_time(visitor, level, language):
    learner = visitor("practice", level=level, lang=language)
    assert [learner.do(HINT).html.count("data-hint") for _ in range(11)] == [*range(1, 11), 10]


def test_hints_skip_what_is_right(learner):
    learner.do(HINT, *typing(gram=RIGHT["gram"]), CHECK, HINT, HINT)
    assert re.findall('data-hint="(.*?)"', learner.html) == ["moment.start", "moment.idea"]
    assert "a1 ⋅ b = 1 ⋅ 1 + 0 ⋅ (−3) + 1 ⋅ (−2)" in learner.text("feedback")


def test_two_mistakes_that_give_one_answer_are_both_told(visitor):
    x = 1 / answer_key(task("line", 3).problem).exact.x[0]
    said = visitor("practice", level="line", seed="3").do(*typing(x=str(x)), CHECK).text("feedback")
    assert all(words in said for words in ("More than one mistake", "only the first row of", "upside down"))


def shown_hint(learner):
    return re.search('data-hint="(.*?)"', learner.html)[1]


@pytest.mark.parametrize("part", PARTS)
def test_hints_go_to_the_part_that_is_wrong(learner, part):
    learner.do(*typing(**{part: "9" + RIGHT[part].lstrip("-")}), CHECK)
    assert [shown_hint(learner.do(HINT)) for _ in range(2)] == [f"{part}.idea", f"{part}.start"]
    assert not shown_hint(learner.do(*[HINT] * 8)).startswith(part)
    assert shown_hint(learner.do(CHECK)) == f"{part}.start"


def test_a_hint_passes_over_a_right_step_and_works_out_the_wrong_entry(learner):
    learner.do(*typing(moment="-1;3", x="-5;3", residual="1;1;1"), CHECK, HINT, HINT)
    assert "Entry 2 isa2 ⋅ b = 1 ⋅ 1 + (−1) ⋅ (−3) + 2 ⋅ (−2)" in learner.text("feedback")
    assert verdicts(learner)["x"] == "carried" and shown_hint(learner.do(HINT)) == "residual.idea"


def test_a_residual_is_not_called_longer_beside_equal_numbers(learner):
    learner.do(*typing(x="-2;1.0001"), CHECK, SHOW)
    assert "too little to show" in learner.text("picture")


def test_every_verdict_has_its_sentence():
    source = inspect.getsource(checker) + inspect.getsource(mistakes)
    lines = re.findall(r"(?:Candidate\(|Verdict\(|kind=).*", source)
    kinds = set(re.findall(r'"(\w+)"', "".join(lines))) - set(PARTS)
    assert len(kinds) > 25
    keys = [f"verdict.{kind}" for kind in kinds - {"size", "wrong"}]
    keys += [f"{kind}.{part}" for kind in ("size", "wrong") for part in PARTS]
    values = dict.fromkeys(("m", "n", "place", "count"), 1)
    assert all(message(language, f"practice.{key}", **values) for key in keys for language in LANGUAGES)


@pytest.mark.parametrize("seed", ["", "0", "-3", "1.5", "9" * 5000, "²", "<i>"])
def test_a_bad_number_is_explained(visitor, seed):
    learner = visitor("practice", seed=seed)
    assert "This is problem 1" in learner.text("task") and '<i>"' not in learner.html


@pytest.mark.parametrize(
    "notes",
    [
        "[",
        "[1]",
        '{"plane 1":3}',
        '{"plane 1":{"x":4,"x size":"99","hints":"? x.idea","gram checked":"1,2,3,4,5,6;;;;;;;"}}',
        '{"plane 1":{"x checked":"1e300;-1e-300","x missed":"9e300;9e300","projection checked":"9e300;0;1e-300"}}',
        '{"plane 1":{"x missed":"-2;1","gram checked":"0,0;0,0","moment checked":"0;0","x checked":"pi;3"}}',
    ],
)
def test_any_notes_can_be_written_on(visitor, notes):
    learner = visitor("practice", level="plane", _practice=notes, _practice_eye="nan")
    assert np.isfinite([point for shape in learner.scene["shapes"] for point in shape["points"]]).all()
    assert verdicts(learner.do(*typing(x="-2;1"), CHECK, HINT))["x"] == "right"


@pytest.mark.parametrize(("level", "seed"), PROBLEMS[::5])
def test_the_learners_point_is_drawn_true_and_compared(visitor, level, seed):
    solution = answer_key(task(level, seed).problem).solution
    x = solution.x + np.eye(len(solution.x))[0]
    learner = visitor("practice", level=level, seed=str(seed)).do(*typing(x=";".join(map(str, x))), CHECK)
    miss = solution.b - solution.A @ x
    own, b = np.array(learner.shapes("own-residual")[0]["points"])
    assert [*np.linalg.norm([own, b - own], axis=1)] == pytest.approx(np.linalg.norm([solution.A @ x, miss], axis=1))
    column, angle = map(int, re.search(r"meets a(\d) at about (\d+)°", learner.text("picture")).groups())
    a = solution.A[:, column - 1]
    assert angle == round(np.degrees(np.arccos(a @ miss / np.linalg.norm(a) / np.linalg.norm(miss))))
    across = np.cross(learner.scene["camera"]["up"], learner.scene["camera"]["toward"])
    seen = abs((b - own) @ across) / np.linalg.norm(across)
    slant = abs(a @ miss) / np.linalg.norm(a)
    assert learner.scene["flat"] or seen == pytest.approx(slant, rel=1e-4)  # all of it shows on the screen
    assert not learner.shapes("projection")
    learner.do(*typing(x=";".join(map(str, solution.x))), CHECK)
    assert learner.shapes("triangle") and learner.shapes("right-angle")
    lengths = re.findall(r"[=≈] ([\d.]+\d|\d)", learner.text("picture"))
    assert list(map(float, lengths)) == pytest.approx([np.linalg.norm(miss), solution.residual_norm], rel=1e-4)


def test_the_walk_follows_the_learners_own_solution(visitor):
    key = answer_key(task("dependent", 1).problem)
    x = np.array(key.exact.x) + np.array(key.exact.null_basis[0]) / 3
    learner = visitor("practice", level="dependent").do(*typing(x=";".join(map(str, x))), CHECK)
    assert "one of infinitely many" in learner.text("feedback")
    assert learner.shapes("path")[0]["points"][1] == pytest.approx(float(x[0]) * key.solution.A[:, 0])


def test_a_solution_may_be_as_large_as_a_cell(visitor):
    key = answer_key(task("dependent", 2).problem)
    entries = (f"{x}+({direction})*1e299" for x, direction in zip(key.exact.x, key.exact.null_basis[0], strict=True))
    learner = visitor("practice", level="dependent", seed="2").do(*typing(x=";".join(entries)), CHECK)
    assert verdicts(learner) == {"x": "right"} and learner.shapes("right-angle")


def test_a_line_fit_draws_the_learners_line(visitor):
    learner = visitor("practice", level="fit").do(*typing(x="1;2"), CHECK)
    shapes = {shape["part"]: np.array(shape["points"]) for shape in learner.frame["scenes"]["data"]["shapes"]}
    assert set(shapes) == {"points", "own-line", "own-errors"}
    t, y = shapes["own-line"].T
    assert y == pytest.approx(1 + 2 * t)


@pytest.mark.parametrize(("point", "outside"), [("1;0;1", False), ("0.33;-0.33;0.67", False), ("1;0;0", True)])
def test_a_wrong_projection_is_drawn(learner, point, outside):
    learner.do(*typing(projection=point), CHECK)
    assert learner.shapes("own")[0]["points"] == [list(map(float, point.split(";")))]
    assert ("does not lie in Col A" in learner.text("picture")) == outside


def test_a_point_out_of_view_is_explained(learner):
    radius = learner.scene["radius"]
    learner.do(*typing(x="1e300;1"), CHECK)
    assert "Your Ax lies outside the picture" in learner.text("picture") and learner.scene["radius"] == radius


def test_the_camera_stays_with_its_problem(learner):
    first = learner.scene
    learner.do({"do": "set", "key": first["cameraKey"], "value": "0,0,1,1,0,0,2"})
    assert learner.scene["camera"]["zoom"] == 2 and learner.scene["centre"] == first["centre"]
    assert learner.do({"do": "practice-turn", "by": 1}).scene["camera"]["zoom"] == 1
    learner.do(SHOW, {"do": "practice-camera", "preset": "edge"})
    assert np.dot(learner.scene["camera"]["toward"], learner.scene["sheet"]) == pytest.approx(0, abs=1e-5)
