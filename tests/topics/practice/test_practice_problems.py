"""The promises of the generator, judged by SymPy's matrices rather than by the project's solver."""

from hashlib import sha256

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import QQ
from sympy.polys.matrices import DomainMatrix

import lstsq
from lstsq.topics.practice.dice import Dice
from lstsq.topics.practice.levels import LAST_SEED, LEVELS, different_tasks, task

SHAPES = [(m, n, rank) for m in range(1, 7) for n in range(1, 6) for rank in range(1, min(m, n) + 1)]
EXTREMES = [(1, 12, 1), (2, 12, 1), (2, 12, 2), (12, 12, 12), (13, 12, 12), (40, 1, 1), (40, 12, 2), (40, 12, 12)]


def assert_fit_for_paper(problem, rank, largest):
    assert {type(entry) for row in (*problem.A, problem.b) for entry in row} == {int}
    A, b = np.array(problem.A), np.array(problem.b)
    rows, columns = A.shape
    assert abs(b).max() <= largest and abs(A).max() <= largest / 2
    assert A.any(axis=0).all() and A.any(axis=1).all()
    reduced, pivots = DomainMatrix.from_list(np.column_stack([A.T @ A, A.T @ b]).tolist(), QQ).rref()
    assert pivots == tuple(range(rank))
    basic = [row[-1] for row in reduced.to_list()]
    assert all(entry.denominator == 1 for entry in basic)
    projection = A @ [int(entry.numerator) for entry in basic]
    shortest = np.linalg.pinv(A, 1e-10) @ b
    np.testing.assert_allclose(shortest, shortest.round(), atol=1e-7)
    assert (b - projection).all() if rank < rows else (b == projection).all()
    assert projection.any() and not any((projection == sign * a).all() for a in A.T for sign in (1, -1))
    if rank < rows:
        assert not np.allclose(A @ np.linalg.pinv(A[:rank]) @ b[:rank], projection)
        assert columns == 1 or not np.allclose(A @ (A.T @ b / (A * A).sum(axis=0)), projection)


@pytest.mark.parametrize(("level", "ranks"), [("line", {1}), ("plane", {2}), ("fit", {2}), ("dependent", {1, 2})])
def test_a_thousand_seeds_a_level(level, ranks):
    problems = [task(level, seed).problem for seed in range(1, 1001)]
    for problem in problems:
        rank, (rows, columns) = np.linalg.matrix_rank(problem.A), np.shape(problem.A)
        assert rank in ranks and rank < rows <= 4 and (rank < columns) == (level == "dependent")
        assert_fit_for_paper(problem, rank, 16)
        if level == "fit":
            ones, t = zip(*problem.A, strict=True)
            assert set(ones) == {1} and list(t) == sorted(set(t))
    assert len(set(problems)) > 750


@pytest.mark.parametrize("shape", SHAPES + EXTREMES)
def test_every_kind_of_shape(shape):
    for seed in (0, -1):
        problem = lstsq.practice_problem(seed, *shape)
        assert np.shape(problem.A) == shape[:2]
        assert_fit_for_paper(problem, shape[2], 24 if shape in SHAPES else 40)


@settings(max_examples=12)
@given(st.integers(), st.integers(1, 40), st.integers(1, 12), st.integers(1, 12))
def test_any_seed_and_shape(seed, rows, columns, rank):
    rank = min(rank, rows, columns)
    assert_fit_for_paper(lstsq.practice_problem(seed, rows, columns, rank), rank, 40)


def fingerprint(problems):
    return sha256(repr([(problem.A, problem.b) for problem in problems]).encode()).hexdigest()[:16]


def test_seeds_keep_their_problems():
    """Seeds live in links and on paper. If this fails, undo the change: do not update the values."""
    problem = lstsq.practice_problem(seed=7, rows=3, columns=2, rank=2)
    assert (problem.A, problem.b) == (((-2, 3), (-2, -3), (-2, 1)), (-4, 9, 5))
    levels = {level: fingerprint(task(level, seed).problem for seed in range(1, 301)) for level in LEVELS}
    assert levels == {
        "line": "44464f7d2b6c0c97",
        "plane": "557f7ef7abbd2f01",
        "fit": "e66343389777c6fe",
        "dependent": "224636364c4ef6f4",
    }
    assert fingerprint(lstsq.practice_problem(1, *shape) for shape in SHAPES + EXTREMES) == "6d941ff42cc49d5f"


def test_the_dice_read_sha256():
    assert Dice("abc").picks(range(256), 64) == [*sha256(b"abc 0").digest(), *sha256(b"abc 1").digest()]


def test_any_kind_of_integer_will_do():
    assert lstsq.practice_problem(np.int64(7), np.uint8(3), np.int32(2)) == lstsq.practice_problem(7, 3, 2, 2)
    assert lstsq.practice_problem(10**5000) != lstsq.practice_problem(-(10**5000))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((1, 3, 2, 3), "rank must be from 1 to 2"),
        ((1, 2, 3, 3), "rank must be from 1 to 2"),
        ((1, 3, 2, 0), "no zero column"),
        ((1, 3, 2, -(10**5000)), "rank must be"),
        ((1, 0, 2, 1), "rows must be from 1 to 40"),
        ((1, 10**5000, 2, 1), "rows must be from 1 to 40"),
        ((1, 3, 13, 1), "columns must be from 1 to 12"),
        (("7", 3, 2, 2), "seed must be an integer, not str"),
        ((None, 3, 2, 2), "seed must be an integer"),
        ((1, 3.0, 2, 2), "rows must be an integer, not float"),
        ((1, 3, 2, True), "rank must be an integer, not bool"),
    ],
    ids=range(11),
)
def test_impossible_requests(arguments, words):
    with pytest.raises(lstsq.InputError, match=words) as refusal:
        lstsq.practice_problem(*arguments)
    assert refusal.value.text("ko") != str(refusal.value)


def test_a_worksheet_skips_repeats():
    assert len({task("line", seed).problem for seed in range(1, 201)}) < 200
    assert len({found.problem for found in different_tasks(["line"], 1, 200)}) == 200


def test_a_worksheet_shares_out_the_levels_and_names_only_seeds_that_exist():
    tasks = different_tasks(LEVELS, LAST_SEED, 6)
    assert [found.level for found in tasks] == ["line", "line", "plane", "plane", "fit", "dependent"]
    assert {found.seed for found in tasks} == {LAST_SEED, 1}
