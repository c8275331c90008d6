from fractions import Fraction

import numpy as np
import pytest

from lstsq.topics.methods.descent import descend, set_course
from lstsq.topics.methods.forecast import forecast
from lstsq.topics.methods.samples import FOR_DESCENT

LINE = ("1,0;1,1;1,2", "6,0,0")


def ahead(truth, rate, scaled=False):
    return forecast(truth, set_course(truth, scaled), Fraction(str(rate)))


def floats(values):
    return np.array(values, dtype=float)


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("shape", [(3, 2, 2), (3, 2, 1), (2, 4, 2), (6, 4, 3), (1, 1, 1)], ids=str)
def test_the_path_is_plain_gradient_descent(truth_of, random_problem, shape, scaled):
    truth = truth_of(*random_problem(np.random.default_rng(3), *shape))
    lengths = np.linalg.norm(truth.solution.A, axis=0) if scaled else np.ones(shape[1])
    lengths[lengths == 0] = 1
    A, b, path = truth.solution.A / lengths, truth.solution.b, [np.zeros(shape[1])]
    for _ in range(12):
        path.append(path[-1] - 1.7 / np.linalg.norm(A, 2) ** 2 * A.T @ (A @ path[-1] - b))
    course = set_course(truth, scaled)
    run = descend(course, 1.7, 12)
    np.testing.assert_allclose(run.path, path, atol=1e-11)
    np.testing.assert_allclose(run.points, path @ A.T, atol=1e-11)
    np.testing.assert_allclose(floats(run.x), path[-1] / lengths, atol=1e-11)
    assert run.distance == pytest.approx(np.linalg.norm(b - A @ path[-1]))
    limit = ahead(truth, 1.7, scaled).limit or truth.x
    np.testing.assert_allclose(floats(limit), np.linalg.pinv(A, 1e-10) @ b / lengths, atol=1e-11)


@pytest.mark.parametrize(
    ("rate", "expected", "factor"),
    [(0.5, "smooth", 0.5), (1, "smooth", 0), (1.8, "zigzag", -0.8), (2, "bounce", -1), (2.1, "diverge", -1.1)],
)
def test_the_verdict_is_what_the_path_does(truth_of, rate, expected, factor):
    truth = truth_of(*LINE)
    course, steepest = set_course(truth, False), np.linalg.svd(truth.solution.A)[2][0]
    errors = (descend(course, rate, 5).path - truth.solution.x) @ steepest
    assert (ahead(truth, rate).behaviour, ahead(truth, rate).factor) == (expected, Fraction(str(factor)))
    np.testing.assert_allclose(errors[1:], factor * errors[:-1], atol=1e-12)


def test_a_start_with_no_error_in_the_steepest_direction_does_not_diverge(truth_of):
    truth = truth_of("2,0;0,1", "0,3")
    course = set_course(truth, False)
    assert [ahead(truth, rate).behaviour for rate in (1.8, 2.2)] == ["smooth", "lucky"]
    assert floats(descend(course, 2.2, 100).x) == pytest.approx([0, 3])


@pytest.mark.parametrize("problem", [("0,0", "1"), ("1;2", "0,0"), ("1;2", "2,-1"), ("1;sqrt(2)", "sqrt(2),-1")])
def test_with_no_gradient_nothing_moves(truth_of, problem):
    course = set_course(truth_of(*problem), True)
    assert ahead(truth_of(*problem), 2.2, scaled=True).behaviour == "still"
    assert not descend(course, 2.2, 200).path.any()


@pytest.mark.parametrize("problem", [("1e-300", "1e300"), ("1e300", "1e-300"), ("1e-300;1e300", "1e-300,0")])
def test_solutions_beyond_the_range_of_floats_are_reached(truth_of, problem):
    truth = truth_of(*problem)
    course = set_course(truth, False)
    assert ahead(truth, 0.5).behaviour == "smooth"
    assert float(descend(course, 0.5, 60).x[0] / truth.x[0]) == pytest.approx(1)


def test_dependent_columns_end_at_the_shortest_solution_unless_they_are_scaled(truth_of):
    truth = truth_of(*FOR_DESCENT["trough"])
    assert truth.x == (Fraction(1, 2), 1)
    assert floats(descend(set_course(truth, False), 0.5, 60).x) == pytest.approx([0.5, 1])
    assert floats(descend(set_course(truth, True), 0.5, 60).x) == pytest.approx([1.25, 0.625])


def test_scaling_helps_unequal_columns_and_not_close_ones(truth_of):
    units, valley = (
        [ahead(truth_of(*FOR_DESCENT[name]), 1, scaled).steps_per_digit for scaled in (False, True)]
        for name in ("units", "valley")
    )
    assert units[0] > 10 * units[1]
    assert valley[0] == valley[1]


@pytest.mark.parametrize("rate", [0.2, 1, 1.95])
def test_the_promised_steps_gain_a_digit(truth_of, rate):
    truth = truth_of(*LINE)
    A = truth.solution.A
    count, step = ahead(truth, rate).steps_per_digit, np.eye(2) - rate * A.T @ A / np.linalg.norm(A, 2) ** 2
    assert np.linalg.norm(step, 2) ** count <= 0.1 < np.linalg.norm(step, 2) ** (count - 1)
