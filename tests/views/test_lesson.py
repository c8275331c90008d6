from fractions import Fraction

import pytest

import lstsq
from lstsq.core.problem import Problem
from lstsq.inputs.links import read_rows
from lstsq.topics.examples import EXAMPLES
from lstsq.topics.lesson import member


def lesson(visitor, example, step):
    A, b = EXAMPLES[example]
    return visitor("lesson", A=A, b=b, step=str(step))


@pytest.mark.parametrize(
    ("example", "step", "said", "unsaid"),
    [
        ("plane", 1, "no mix works", "happens to"),
        ("solvable", 1, "happens to work", "no mix works"),
        ("wide", 1, "any b", "More data"),
        ("solvable", 2, "has a solution", "no solution"),
        ("zero", 2, "cannot move", "Move the sliders"),
        ("solvable", 5, "its own foot", "right triangle"),
        ("plane", 8, "are independent, so", "fails"),
        ("dependent", 8, "the formula fails", "just one"),
        ("plane", 9, "Add a column", "are dependent"),
        ("groups", 9, "are dependent", "Add a column"),
    ],
)
def test_the_sentences_stay_true_of_the_problem(visitor, example, step, said, unsaid):
    text = lesson(visitor, example, step).text()
    assert said in text
    assert unsaid not in text.partition("Examples")[0]


def test_each_step_reveals_its_part_and_moves_the_camera(visitor):
    page, first_seen, cameras = visitor("lesson"), {}, []
    for step in range(1, 10):
        cameras.append(page.scene["camera"])
        for shape in page.scene["shapes"]:
            first_seen.setdefault(shape["part"], step)
        page.do({"do": "step", "by": 1})
    assert [first_seen[part] for part in ("b", "column-space", "own-residual", "projection", "column-3")] == [
        1,
        2,
        3,
        5,
        9,
    ]
    assert all(before != after for before, after in zip(cameras, cameras[1:], strict=False))  # noqa: RUF007
    assert page.frame["link"] == "step=9"


def test_a_camera_in_the_link_stays_until_the_step_changes(visitor):
    page = visitor("lesson", step="4", cam="0,0,1,1,0,0,2")
    assert page.type(0, 0, "3").scene["camera"] == {"up": [0, 0, 1], "toward": [1, 0, 0], "zoom": 2}
    assert page.do({"do": "step", "by": 1}).scene["camera"]["zoom"] == 1


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_member_of_the_family_reaches_the_same_foot(name):
    A, b = EXAMPLES[name]
    solution = lstsq.solve(read_rows(A), b.split(","))
    problem = Problem(solution.exact.A, solution.exact.b)
    family = member(problem, solution, 7)
    assert family.x != member(problem, solution, 0).x
    for i, row in enumerate(solution.exact.A):
        added = [] if family.added is None else [Fraction(family.added[i])]
        assert sum(a * x for a, x in zip([*row, *added], family.x, strict=True)) == solution.exact.projection[i]
