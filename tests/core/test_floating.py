import pickle

import numpy as np
import pytest
import scipy.linalg
from hypothesis import given, settings
from hypothesis import strategies as st

import lstsq
from lstsq.core.floating import inverse_factor

EPSILON = np.finfo(float).eps


def conditioned(m, n, rank, condition, seed=0):
    random = np.random.default_rng(seed)
    U, V = (np.linalg.qr(random.normal(size=(size, rank)))[0] for size in (m, n))
    return U * np.geomspace(1, 1 / condition, rank) @ V.T, U, V


@pytest.mark.parametrize(("m", "n"), [(1, 1), (5, 3), (3, 5), (40, 40), (2000, 8), (8, 600), (200, 140), (140, 200)])
@pytest.mark.parametrize("share", [0, 0.6, 1])
@pytest.mark.parametrize("condition", [3, 1e9])
def test_every_shape_and_rank(m, n, share, condition):
    rank = round(share * min(m, n))
    A, U, V = conditioned(m, n, rank, condition)
    b = np.random.default_rng(1).normal(size=m)
    solution = lstsq.solve(A, b)
    N, slack = solution.null_space, 200 * EPSILON * condition
    assert (solution.rank, len(solution.pivots), solution.consistent) == (rank, rank, rank == m)
    assert np.linalg.norm(solution.projection - U @ (U.T @ b)) <= slack * np.linalg.norm(b)
    assert np.linalg.norm(A @ solution.x - solution.projection) <= slack * np.linalg.norm(b)
    assert np.linalg.norm(solution.x - V @ (V.T @ solution.x)) <= slack * np.linalg.norm(solution.x)
    assert np.allclose(solution.projection + solution.residual, b)
    assert np.allclose(N.T @ N, np.eye(n - rank))
    assert np.abs(A @ N).max(initial=0) <= 1000 * EPSILON
    assert pickle.loads(pickle.dumps(solution)).pivots == solution.pivots


@pytest.mark.parametrize("condition", [1, 1e2, 1e4, 2e4, 1e5, 1e6, 1e8, 1e12])
@pytest.mark.parametrize("noise", [0, 1])
def test_as_accurate_as_qr_on_both_sides_of_the_handover(condition, noise):
    A = np.round(conditioned(1500, 6, 6, condition)[0] * 2.0**55)
    b = np.round(A @ np.ones(6) + noise * 2.0**50 * np.random.default_rng(1).normal(size=1500))
    truth = lstsq.solve(A.astype(np.int64), b.astype(np.int64)).x
    peers = np.linalg.lstsq(A, b, rcond=0)[0], scipy.linalg.lstsq(A, b, lapack_driver="gelsy")[0]
    assert np.linalg.norm(lstsq.solve(A, b).x - truth) <= 10 * max(np.linalg.norm(x - truth) for x in peers)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.integers(0, 10**6), st.sampled_from([2, 3, 6, 200]), st.sampled_from([0, 3, 12, 140]))
def test_dependent_columns_in_any_units(seed, m, spread):
    """Floats give what exact arithmetic gives before rounding, though the units lie far apart."""
    random = np.random.default_rng(seed)
    basis = random.integers(-99, 100, (m, 3))
    whole = np.column_stack([basis, basis[:, 0], basis[:, 1] - basis[:, 2], np.zeros(m, int)])[:, random.permutation(6)]
    powers = random.integers(-spread, spread + 1, 6)
    texts = np.array([[f"{entry}e{power - 1}" for entry, power in zip(row, powers, strict=True)] for row in whole])
    b = random.integers(-99, 100, m)
    exact, solution = lstsq.solve(texts, b), lstsq.solve(texts.astype(float), b)
    assert (solution.rank, solution.pivots) == (exact.rank, exact.pivots)
    assert np.allclose(solution.A @ solution.x, exact.projection, rtol=0, atol=1e-8)
    assert np.abs(solution.x - exact.x).max() <= 1e-8 * np.abs(exact.x).max()
    assert np.allclose(solution.null_space @ solution.null_space.T, exact.null_space @ exact.null_space.T)


def test_a_repeated_timestamp_column_shares_its_slope():
    t = 1.7e12 + 1000.1 * np.arange(5000)
    solution = lstsq.solve(np.column_stack([np.ones(5000), t, 3 * t]), 0.01 * (t - 1.7e12))
    assert (solution.rank, solution.pivots) == (2, (0, 1))
    assert np.allclose(solution.x, [-1.7e10, 0.001, 0.003], rtol=1e-7, atol=0)


def test_a_difference_of_long_columns_is_dependent():
    t = 1e6 + np.arange(500.0)
    wave = 1e-3 * np.sin(t)
    assert lstsq.solve(np.column_stack([t, t + 1, np.ones(500), wave]), wave).pivots == (0, 1, 3)


@pytest.mark.parametrize(("m", "groups"), [(200_000, 3), (30_000, 20), (1500, 150)])
def test_the_dummy_trap_at_size(m, groups):
    dummies = np.eye(groups)[np.arange(m) % groups]
    solution = lstsq.solve(np.column_stack([np.full(m, 0.1), dummies]), dummies[:, 0])
    assert (solution.rank, solution.pivots, solution.consistent) == (groups, tuple(range(groups)), True)


@pytest.mark.parametrize("scale", [1e-305, 1e-200, 1e-160, 1e160, 1e200, 1e305])
@pytest.mark.parametrize(("m", "n", "rank"), [(6, 3, 3), (6, 3, 2), (900, 3, 3), (900, 3, 2), (3, 900, 3)])
def test_scale_changes_nothing(scale, m, n, rank):
    A, b = conditioned(m, n, rank, 10)[0], np.cos(np.arange(m))
    plain, scaled = lstsq.solve(A, b), lstsq.solve(A * scale, b * scale)
    assert (scaled.rank, scaled.consistent) == (rank, plain.consistent)
    assert np.allclose(scaled.x, plain.x)
    assert scaled.residual_norm / scale == pytest.approx(plain.residual_norm)


@pytest.mark.parametrize("m", [3, 2000])
def test_the_projection_is_finite_where_x_is_not(m):
    solution = lstsq.solve(np.full((m, 1), 1e-300), np.full(m, 1e300))
    assert solution.x[0] == np.inf
    assert np.allclose(solution.projection, 1e300)


def test_consistent_means_to_within_rounding():
    A = [["sqrt(2)"], ["sqrt(3)"]]
    assert lstsq.solve(A, ["sqrt(10)", "sqrt(15)"]).consistent
    assert not lstsq.solve(A, ["sqrt(10)", "sqrt(15)+1e-12"]).consistent
    assert lstsq.solve(np.ones((2000, 1)), np.zeros(2000)).consistent


def test_large_input_is_neither_copied_nor_changed():
    A = conditioned(2000, 4, 3, 10)[0]
    A.flags.writeable = False
    assert lstsq.solve(A, A[:, 0]).A is A


@pytest.mark.parametrize("condition", [10, 1e9])
def test_the_inverse_factor(condition):
    A, _, V = conditioned(700, 4, 4, condition)
    root, T = V * np.geomspace(1, condition, 4), np.triu(np.ones((4, 4)))
    assert np.allclose(*np.linalg.norm([inverse_factor(A), root], axis=2), rtol=100 * EPSILON * condition, atol=0)
    assert np.allclose(*np.linalg.norm(T @ [inverse_factor(A), root], axis=2), rtol=100 * EPSILON * condition, atol=0)
