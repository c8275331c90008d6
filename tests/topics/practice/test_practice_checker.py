"""Right answers and mistakes are worked out here with NumPy, typed as text, and handed to the checker."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lstsq.topics.practice.checker import PARTS, Verdict, check
from lstsq.topics.practice.entries import read_entry
from lstsq.topics.practice.key import answer_key
from lstsq.topics.practice.levels import LEVELS, task
from lstsq.topics.practice.problems import PracticeProblem

LINE = PracticeProblem(((1, 0), (1, 1), (1, 2)), (6, 0, 0))  # x̂ = (5, −3)
MANY = PracticeProblem(((1, 0, 1), (1, 1, 2), (1, 2, 3)), (6, 0, 0))  # x̂ = (5, −3, 0) + t(1, 1, −1)


def marked(problem, **answers):
    def texts(answer):
        return answer.split() if isinstance(answer, str) else map(str, np.ravel(answer))

    return check(answer_key(problem), {part: list(map(read_entry, texts(answer))) for part, answer in answers.items()})


def kinds(problem, **answers):
    return [verdict.kind for verdict in marked(problem, **answers).values()]


def fractions(floats):
    return np.array([Fraction(entry).limit_denominator(10_000) for entry in floats])


def worked(problem):
    """A, b, the right answers, and a vector of Null A (zero if there is no other)."""
    A, b = np.array(problem.A), np.array(problem.b)
    x = (np.linalg.pinv(A, 1e-10) @ b).round().astype(int)
    null = np.linalg.svd(A)[2][-1]
    null = fractions(null / null[-1]) if np.allclose(A @ null, 0) else 0 * x
    return A, b, dict(zip(PARTS, (A.T @ A, A.T @ b, x, A @ x, b - A @ x), strict=True)), null


def mistakes(A, b, right):
    rank, separately = np.linalg.matrix_rank(A), fractions(A.T @ b / (A * A).sum(axis=0))
    first = fractions(np.linalg.pinv(A[:rank]) @ b[:rank])
    yield "gram", "outer", A @ A.T
    yield "x", "projection_for_x", right["projection"]
    yield "residual", "sign", -right["residual"]
    yield "x", "first_rows", first
    yield "projection", "first_rows", A @ first
    if A.shape[1] > 1:
        yield "x", "separately", separately
        yield "projection", "separately", A @ separately


@pytest.mark.parametrize("level", LEVELS)
def test_a_thousand_problems_with_right_answers_and_each_mistake(level):
    for seed in range(1, 1001):
        problem = task(level, seed).problem
        A, b, right, null = worked(problem)
        x = right["x"] + Fraction(seed - 500, 7) * null
        assert kinds(problem, **right | {"x": x}) == ["right"] * 5
        assert marked(problem, x=" ".join(f"{float(entry):.{1 + seed % 4}f}" for entry in x))["x"].right
        for part, kind, answer in mistakes(A, b, right):
            assert kinds(problem, **{part: answer}) == [kind], seed


@pytest.mark.parametrize("level", LEVELS)
def test_one_wrong_entry_is_found(level):
    for seed in range(1, 101):
        problem = task(level, seed).problem
        for part, answer in worked(problem)[2].items():
            slipped, index = answer.ravel().copy(), seed % answer.size
            slipped[index] += 1000
            expected = Verdict("entry", (index,)) if answer.size > 1 else Verdict("wrong")
            assert marked(problem, **{part: slipped}) == {part: expected}


@given(st.sampled_from(LEVELS), st.integers(1, 1000), st.lists(st.fractions(-2, 2), min_size=3, max_size=3))
def test_a_fraction_is_accepted_only_if_it_solves_the_normal_equations(level, seed, change):
    problem = task(level, seed).problem
    A, b, right, _ = worked(problem)
    x = right["x"] + np.array([entry.limit_denominator(10**6) for entry in change[: A.shape[1]]])
    assert marked(problem, x=x)["x"].right == (not (A.T @ (b - A @ x)).any())


@pytest.mark.parametrize(
    ("x", "kind"),
    [
        ("10/2 −3.0", "right"),
        ("sqrt(25) -3", "right"),
        ("4.999999999999999 -3.0000000000000004", "rounded"),
        ("4.99 -3", "close"),
        ("5.001 -3", "close"),
        ("4999/1000 -3", "close"),
        ("5.4 -3", "entry"),
        ("5 3", "entry"),
        ("1e300 1e-300", "wrong"),
        ("5", "size"),
        ("5 2", "projection_for_x"),
        ("6 0", "moment_for_x"),
        ("18 18", "multiplied"),
        ("30 -18", "determinant"),
        ("-3 5", "swapped"),
    ],
)
def test_one_solution(x, kind):
    assert kinds(LINE, x=x) == [kind]


@pytest.mark.parametrize(
    ("x", "kind"),
    [
        ("0 -8 5", "right"),
        ("17/3 -7/3 -2/3", "right"),
        ("5.67 -2.333 -0.667", "rounded"),
        ("5.66 -2.33 -0.66", "rounded"),
        ("5,7 −2,33 −0,7", "rounded"),
        ("５.６７ -2.333 -6.7e-1", "rounded"),
        ("5.67 -7/3 -2/3", "rounded"),
        ("5.67 -2.39 -0.67", "close"),
        ("5.9 -2.5 -0.5", "entry"),
        ("0 -8 6", "entry"),
        ("1 2 7", "wrong"),
    ],
)
def test_many_solutions(x, kind):
    assert kinds(MANY, x=x) == [kind]


def test_a_rounded_mistake_is_still_that_mistake():
    problem = PracticeProblem(((1, 0), (1, 1), (1, 2)), (7, 0, 1))
    assert kinds(problem, x="2.67 0.4") == kinds(problem, projection="2.7 3.1 3.5") == ["separately"]


def test_fine_rounding_may_be_carried_on_but_coarse_rounding_may_not():
    assert (
        kinds(MANY, x="5.67 -2.33 -0.66", projection="5.01 2.02 -0.97", residual="0.99 -2.02 0.97") == ["rounded"] * 3
    )
    assert kinds(MANY, x="5.7 -2.3 -0.6", projection="5.1 2.2 -0.7") == ["rounded", "close"]


def test_one_slip_is_blamed_once_and_what_follows_is_not_right():
    verdicts = marked(LINE, gram="3 3 3 5", moment="6 2", x="4 -2", projection="4 2 0", residual="2 -2 0")
    assert [verdict.kind for verdict in verdicts.values()] == ["right", "entry", "carried", "carried", "carried"]
    assert [part for part, verdict in verdicts.items() if verdict.right] == ["gram"]


@pytest.mark.parametrize(
    ("problem", "part", "answer", "verdict"),
    [
        (LINE, "gram", "1 1 1 2", Verdict("outer")),
        (LINE, "gram", "3 4 4 5", Verdict("entries", (1, 2))),
        (LINE, "gram", "3 4 2 5", Verdict("asymmetric", (1, 2))),
        (MANY, "moment", "6 6 6", Verdict("untransposed")),
        (LINE, "projection", "5 -3", Verdict("x_for_projection")),
        (LINE, "projection", "1 -2 1", Verdict("residual_for_projection")),
        (LINE, "projection", "6 0 0", Verdict("b_for_projection")),
        (LINE, "residual", "5 2 -1", Verdict("projection_for_residual")),
        (LINE, "residual", "0 0 6", Verdict("first_rows")),
        (PracticeProblem(((2,), (1,)), (2, 6)), "x", "1/2", Verdict("upside_down")),
    ],
)
def test_other_mistakes(problem, part, answer, verdict):
    assert marked(problem, **{part: answer}) == {part: verdict}
