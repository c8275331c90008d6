"""Bounds here leave room for any BLAS: where rounding decides between outcomes, each true one is allowed."""

import math
from fractions import Fraction

import numpy as np
import pytest
import sympy

from lstsq.topics.methods.accuracy import run_trial
from lstsq.topics.methods.algorithms import METHODS
from lstsq.topics.methods.families import DIRECT, FAMILIES, sweep
from lstsq.topics.methods.precisions import PRECISIONS
from lstsq.topics.methods.samples import HARD

SINGLE, DOUBLE = PRECISIONS.values()
both = pytest.mark.parametrize("precision", PRECISIONS.values(), ids=PRECISIONS)
FULL_RANK = ("inverse", "cholesky", "gram-schmidt", "householder")


def rational(rows):
    return sympy.Matrix([[sympy.Rational(*entry.as_integer_ratio()) for entry in row] for row in rows])


def oracle_digits(x, truth):
    square = (x - truth).dot(x - truth) / truth.dot(truth)
    return -math.log10(square) / 2 if square else math.inf


def reasons(trial):
    return {name: outcome.reason for name, outcome in trial.outcomes.items()}


@both
@pytest.mark.parametrize("problem", [("0,1;1,1;2,1", "6,0,0"), ("3", "1"), ("2,0;0,2;1,1", "2,0,7")])
def test_every_method_solves_an_easy_problem_in_the_precision_asked_for(truth_of, precision, problem):
    truth = truth_of(*problem)
    for outcome in run_trial(truth, precision).outcomes.values():
        assert outcome.x.dtype == precision.dtype
        assert outcome.x == pytest.approx(truth.solution.x, rel=100 * precision.epsilon)


@both
@pytest.mark.parametrize("name", HARD)
def test_the_three_counts_of_digits_agree_with_sympy(truth_of, precision, name):
    truth = truth_of(*HARD[name])
    trial = run_trial(truth, precision)
    A, b = (np.array(part, dtype=float).astype(precision.dtype) for part in (truth.problem.A, truth.problem.b))
    typed = rational(truth.problem.A).pinv() * rational([truth.problem.b]).T
    rounded = rational(A.tolist()).pinv() * rational([b.tolist()]).T
    assert trial.rounded.digits == pytest.approx(oracle_digits(rounded, typed))
    answered = [outcome for outcome in trial.outcomes.values() if outcome.x is not None]
    assert len(answered) >= 2
    for outcome in answered:
        x = rational([outcome.x.tolist()]).T
        assert outcome.digits == pytest.approx(oracle_digits(x, typed), abs=1e-9)
        assert outcome.own_digits == pytest.approx(oracle_digits(x, rounded), abs=1e-9)


@pytest.mark.parametrize("name", DIRECT)
def test_single_precision_is_not_double_rounded_at_the_end(name):
    """That would leave seven digits of the rounded problem's solution, whatever κ is."""
    outcomes = [member.trial.outcomes[name] for member in sweep("polynomial", "single")[2:4]]
    assert any(outcome.x is None or outcome.own_digits < 6 for outcome in outcomes)


def test_whole_numbers_lose_nothing_in_rounding_so_the_fault_is_the_methods(truth_of):
    trial = run_trial(truth_of(*HARD["years"]), DOUBLE)
    assert trial.rounded.digits == math.inf
    inverse, householder = trial.outcomes["inverse"], trial.outcomes["householder"]
    assert householder.digits == householder.own_digits > 7
    assert inverse.x is None or inverse.digits < 6


def test_a_long_residual_costs_twice_the_digits_before_any_method_starts(truth_of):
    truth = truth_of(*HARD["residual"])
    assert run_trial(truth, DOUBLE).rounded.digits < DOUBLE.digits - 2 * math.log10(truth.condition) + 1


def test_rounding_alone_can_lose_everything(truth_of):
    trial = run_trial(truth_of("1,0;0,1;1,1", "100000001,100000002,-100000000"), SINGLE)
    assert trial.rounded.digits == 0  # x̂ = (0, 1), but b is stored as a multiple of (1, 1, −1)
    assert trial.outcomes["inverse"].reason == "input"


@both
@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (("0,0;0,0;0,0", "1,2,2"), dict.fromkeys(FULL_RANK, "dependent")),
        (("1,0;2,0", "1,2"), dict.fromkeys(FULL_RANK, "dependent")),
        (("1,0,0;0,1,0", "4,5"), dict(zip(FULL_RANK, ["dependent", "dependent", "wide", "wide"], strict=True))),
        (("1,0;1,1;1,2", "0,0,0"), {}),
    ],
)
def test_degenerate_problems_give_reasons(truth_of, precision, problem, expected):
    trial = run_trial(truth_of(*problem), precision)
    assert reasons(trial) == dict.fromkeys(METHODS) | expected
    assert all((outcome.x is None) == (name in expected) for name, outcome in trial.outcomes.items())


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (("1e39;1", "1,1"), dict.fromkeys(METHODS, "too_large")),
        (("3e20;4e20", "1,1"), dict.fromkeys(("inverse", "cholesky", "gram-schmidt", "descent"), "overflow")),
        (("3e-30;4e-30", "1,1"), dict.fromkeys(("inverse", "cholesky", "gram-schmidt", "descent"), "underflow")),
        (("3e-15;4e-15", "1e-35,1e-35"), dict.fromkeys(("inverse", "cholesky", "descent"), "underflow")),
        (("1e-10", "1e35"), dict.fromkeys(METHODS, "overflow")),
        (("1e-60", "1e-60"), dict.fromkeys(METHODS, "underflow")),
    ],
)
def test_the_range_of_single_precision(truth_of, problem, expected):
    truth = truth_of(*problem)
    assert reasons(run_trial(truth, SINGLE)) == dict.fromkeys(METHODS) | expected
    assert all(outcome.digits > 14 for outcome in run_trial(truth, DOUBLE).outcomes.values())


def test_columns_that_rounding_makes_dependent(truth_of):
    trial = run_trial(truth_of("1,1;0,1e-50", "1,1e-50"), SINGLE)
    assert trial.rounded.rank == 1
    assert reasons(trial) == dict.fromkeys(FULL_RANK, "merged") | {"svd": "truncated", "descent": "unfinished"}


@both
def test_no_answer_is_silently_wrong(truth_of, random_problem, precision):
    random = np.random.default_rng(6)
    for _ in range(60):
        rows, columns = random.integers(1, 6, 2)
        truth = truth_of(*random_problem(random, rows, columns, random.integers(1, min(rows, columns) + 1)))
        A, size = truth.solution.A, np.linalg.norm(truth.solution.b)
        trial = run_trial(truth, precision)
        assert trial.outcomes["svd"].digits > 2
        for outcome in trial.outcomes.values():
            assert outcome.reason or outcome.digits >= 1
            if outcome.reason == "another":
                assert np.linalg.norm(A @ outcome.x - truth.solution.projection) < 1e-3 * size


def test_where_the_solution_is_zero_errors_are_relative_to_b_over_sigma(truth_of):
    truth = truth_of("0.3;0.4", "4,-3")
    assert truth.x == (0,)
    assert truth.log_scale == pytest.approx(1)
    assert all(outcome.digits > 14 for outcome in run_trial(truth, DOUBLE).outcomes.values())


@pytest.mark.parametrize(
    ("A", "kind", "rank"),
    [("1,1/3;2,1", "exact", 2), ("1,sqrt(2);2,1", "held", 2), ("1,sqrt(2);sqrt(2),2", "estimated", 1)],
)
def test_the_truth_says_how_true_it_is(truth_of, A, kind, rank):
    truth = truth_of(A, "1,2")
    assert (truth.kind, truth.rank) == (kind, rank)


@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("family", FAMILIES)
def test_errors_follow_the_guides(family, precision):
    epsilon, members = PRECISIONS[precision].epsilon, sweep(family, precision)
    conditions = [member.condition for member in members]
    assert conditions == sorted(conditions)
    assert conditions[0] < 20 and conditions[-1] ** 2 * epsilon > 1e6
    for member in members:
        assert member.truth.solution.consistent
        assert 10 ** -member.trial.outcomes["householder"].digits < 10 * member.condition * epsilon
        for name in ("inverse", "cholesky"):
            outcome, guide = member.trial.outcomes[name], member.condition**2 * epsilon
            if guide < 0.01:
                assert 10**-outcome.digits < 30 * guide
            elif guide > 1e3:
                assert outcome.x is None or outcome.digits < 2


def test_lauchlis_matrix_breaks_the_normal_equations_where_delta_squared_is_lost():
    member = sweep("lauchli", "single")[7]
    assert member.truth.problem.A[1][0] == Fraction(1, 10_000)
    assert member.condition == pytest.approx(math.sqrt(3 + 1e-8) / 1e-4)
    assert [member.trial.outcomes[name].reason for name in ("inverse", "cholesky")] == ["singular", "indefinite"]
    assert member.trial.outcomes["householder"].digits > 2
