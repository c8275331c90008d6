"""Right answers and mistakes are worked out here with NumPy, typed as text, and handed to the checker."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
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
    return [" ".join(verdict.kinds) for verdict in marked(problem, **answers).values()]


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
    """For each part, what each mistake gives."""
    (m, n), rank, G, c, x = A.shape, np.linalg.matrix_rank(A), right["gram"], right["moment"], right["x"]
    weights = {"moment_for_x": c, "multiplied": G @ c, "negated": -x}
    weights["first_row" + "s" * (int(rank) > 1)] = fractions(np.linalg.pinv(A[:rank]) @ b[:rank])
    weights |= {"separately": fractions(c / G.diagonal())} if n > 1 else {"upside_down": fractions(1 / x)}
    if n == rank == 2:
        weights |= {"determinant": round(np.linalg.det(G)) * x, "swapped": x[::-1]}
    p, r = right["projection"], right["residual"]
    return {
        "gram": {"outer": A @ A.T} | ({"outer_corner": A[:n] @ A[:n].T} if 1 < n < m else {}),
        "moment": {"untransposed": A @ b} if m == n else {},
        "x": weights | {"projection_for_x": p},
        "projection": {kind: A @ w for kind, w in weights.items()}
        | {"x_for_projection": x, "residual_for_projection": r, "b_for_projection": b},
        "residual": {kind: b - A @ w for kind, w in weights.items()} | {"sign": -r, "projection_for_residual": p},
    }


def leads_to(A, kind, part, made, answer):
    """Mistakes that end in solving equations may end at any of their solutions."""
    if np.shape(made) != np.shape(answer):
        return False
    solves = kind in ("right", "first_row", "first_rows", "negated") and part == "x"
    return not np.any(A @ (made - answer) if solves or kind == "x_for_projection" else made - answer)


def assert_all_and_only_what_explains_it_is_named(problem, part, answer):
    A, b, right, _ = worked(problem)
    verdict = marked(problem, **{part: answer})[part]
    assert verdict.right == leads_to(A, "right", part, right[part], answer)
    if not verdict.right:
        made = mistakes(A, b, right)[part]
        named = set(verdict.kinds) - {"entry", "entries", "asymmetric", "wrong", "size", "close"}
        assert named == {kind for kind in made if leads_to(A, kind, part, made[kind], answer)}
    if verdict.entries and not (part == "x" and np.linalg.matrix_rank(A) < A.shape[1]):
        assert verdict.entries == tuple(np.flatnonzero(answer - right[part]))


@pytest.mark.parametrize("level", LEVELS)
def test_a_thousand_problems_with_right_answers(level):
    for seed in range(1, 1001):
        problem = task(level, seed).problem
        _, _, right, null = worked(problem)
        x = right["x"] + Fraction(seed - 500, 7) * null
        assert kinds(problem, **right | {"x": x}) == ["right"] * 5
        assert marked(problem, x=" ".join(f"{float(entry):.{1 + seed % 4}f}" for entry in x))["x"].right


problems = st.builds(task, st.sampled_from(LEVELS), st.integers(1, 10**6)).map(lambda found: found.problem)


@given(problems)
def test_each_mistake_is_named_with_every_other_that_gives_the_same(problem):
    for part, made in mistakes(*worked(problem)[:3]).items():
        for answer in made.values():
            assert_all_and_only_what_explains_it_is_named(problem, part, answer)


@settings(max_examples=300)
@given(problems, st.sampled_from(PARTS), st.data())
def test_a_slip_is_not_given_a_name_that_does_not_fit(problem, part, data):
    right = worked(problem)[2][part]
    change = data.draw(st.lists(st.integers(-4, 4), min_size=right.size, max_size=right.size))
    assert_all_and_only_what_explains_it_is_named(problem, part, right + np.reshape(change, right.shape))


@given(problems, st.lists(st.fractions(-9, 9, max_denominator=13), min_size=3, max_size=3), st.integers(1, 4))
def test_a_right_step_from_an_unrounded_wrong_x_is_not_blamed(problem, weights, places):
    def rounded(vector):
        return " ".join(f"{float(entry):.{places}f}" for entry in vector)

    A, b, _, _ = worked(problem)
    x = np.array(weights[: A.shape[1]])
    for write in (rounded, np.array):
        for steps in ({"projection": A @ x}, {"residual": b - A @ x}, {"projection": A @ x, "residual": b - A @ x}):
            verdicts = marked(problem, x=rounded(x), **{part: write(value) for part, value in steps.items()})
            if not verdicts.pop("x").right:
                assert all(verdict.right or "carried" in verdict.kinds for verdict in verdicts.values())


def test_only_a_step_from_a_value_that_rounds_to_the_written_one_is_carried():
    assert kinds(LINE, x="0.33 0.67", projection="1/3 1 5/3") == ["wrong", "carried"]
    assert kinds(LINE, x="0.33 0.67", projection="1/3 1 1.68") == ["wrong", "wrong"]  # not in Col A
    assert kinds(LINE, x="0.33 0.67", projection="0.35 1 1.65") == ["wrong", "wrong"]
    assert kinds(LINE, x="0.33 0.67", residual="-17/3 1 5/3") == ["wrong", "carried_sign"]
    assert kinds(LINE, moment="6 2", projection="4 2 0") == ["entry", "carried"]


def test_answers_with_a_likelier_or_a_second_explanation():
    assert kinds(task("line", 2).problem, x="-2") == ["negated"]
    A, b, right, _ = worked(problem := task("line", 3).problem)
    x = fractions(1 / right["x"])
    for part, answer in {"x": x, "projection": A @ x, "residual": b - A @ x}.items():
        assert kinds(problem, **{part: answer}) == ["first_row upside_down"]
    assert kinds(problem, x=x, projection=A @ x) == ["first_row upside_down", "carried"]


@pytest.mark.parametrize("level", LEVELS)
def test_one_wrong_entry_is_found(level):
    for seed in range(1, 101):
        problem = task(level, seed).problem
        A, _, right, _ = worked(problem)
        for part, answer in right.items():
            slipped, index = answer.ravel().copy(), seed % answer.size
            slipped[index] += 1000
            # Either weight of two parallel columns could be mended.
            twins = part == "x" and sum(np.linalg.matrix_rank([a, A.T[index]]) == 1 for a in A.T) > 1
            expected = Verdict(("entry",), (index,)) if answer.size > 1 and not twins else Verdict(("wrong",))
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
        ("5 2", "entry"),
        ("5 2 -1", "projection_for_x"),
        ("-5 3", "negated"),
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
    assert kinds(MANY, x="5.7 -2.3 -0.6", projection="5.1 2.2 -0.7") == ["rounded", "coarse"]


def test_one_slip_is_blamed_once_and_what_follows_is_not_right():
    verdicts = marked(LINE, gram="3 3 3 5", moment="6 2", x="4 -2", projection="4 2 0", residual="2 -2 0")
    assert [" ".join(verdict.kinds) for verdict in verdicts.values()] == [
        "right",
        "entry",
        "carried",
        "carried",
        "carried",
    ]
    assert [part for part, verdict in verdicts.items() if verdict.right] == ["gram"]


@pytest.mark.parametrize(
    ("problem", "part", "answer", "verdict"),
    [
        (LINE, "gram", "1 1 1 2", Verdict(("outer_corner",))),
        (LINE, "gram", "3 4 4 5", Verdict(("entries",), (1, 2))),
        (LINE, "gram", "3 4 2 5", Verdict(("asymmetric",), (1, 2))),
        (MANY, "moment", "6 6 6", Verdict(("untransposed", "entry"), (1,))),
        (LINE, "projection", "5 -3", Verdict(("x_for_projection",))),
        (LINE, "projection", "1 -2 1", Verdict(("residual_for_projection",))),
        (LINE, "projection", "6 0 0", Verdict(("b_for_projection",))),
        (LINE, "residual", "5 2 -1", Verdict(("projection_for_residual",))),
        (LINE, "residual", "0 0 6", Verdict(("first_rows",))),
        (PracticeProblem(((2,), (1,)), (2, 6)), "x", "1/2", Verdict(("upside_down",))),
    ],
)
def test_other_mistakes(problem, part, answer, verdict):
    assert marked(problem, **{part: answer}) == {part: verdict}
