"""The programs are run in their own languages, where those are installed."""

import shutil
import subprocess
from fractions import Fraction as F

import numpy as np
import pytest

from lstsq.core.problem import Problem
from lstsq.core.solver import solve_problem
from lstsq.topics.steps.programs import matlab_source, numpy_source, r_source


def problem(*rows):
    rows = [tuple(entry if isinstance(entry, float) else F(entry) for entry in row) for row in rows]
    return Problem(tuple(row[:-1] for row in rows), tuple(row[-1] for row in rows))


def in_unlike_units(seed):
    """Dependent columns, each in a unit of its own."""
    chance = np.random.default_rng(seed)
    rows, rank = sorted(chance.integers(1, 5, 2))[::-1]
    pivots = chance.integers(1, 999, (rows, rank))
    A = np.c_[pivots, pivots @ chance.integers(-1, 2, (rank, 2))][:, chance.permutation(rank + 2)]
    units = [F(10) ** int(power) for power in chance.choice([-20, 0, 20], rank + 2)]
    return problem(*([*map(F.__mul__, units, row), int(chance.integers(1, 99))] for row in A.tolist()))


PROBLEMS = [
    problem([1, 0, 6], [1, 1, 0], [1, 2, 0]),
    problem([2**0.5, "1/2", "-1/3"], ["-2/7", "0.1", 1], [1, F(3**80, 7**45), "1e-300"]),
    problem([1, 0, 1, 6], [1, 1, -1, 0], [1, 2, -3, 0]),
    problem([1, 2, 3, 4]),
    problem([3, 1], [4, 2]),
    problem([0, 0, 1], [0, 0, 2]),
    problem([1, 1700000000, "20.1"], [1, 1700000060, "20.4"], [1, 1700000180, "21.1"]),
    problem([10**30, 1, 1], [2 * 10**30, 1, 3], [0, 1, 4]),
    problem([1, 0, 0, 1], [0, "1e-20", "2e-20", 1], [1, 0, 0, 2]),
    problem([1, 1, "1e-20", 1], [1, 1, "2e-20", 3], [1, 1, 0, 4]),
    problem([1, 1700000000, 2, 3], [1, 1700000060, 2, 5], [1, 1700000180, 2, 6]),
    problem(*([1, t, 2 * t + 1, b] for t, b in [(2**0.5, 1), (3**0.5, 2), (0.1, 4), (np.pi, 3)])),
    problem([1, 1 + 9e-16, 1], [1, 1 - 9e-16, 2]),
    problem([0, 1]),
    *map(in_unlike_units, range(30)),
]
SOLUTIONS = [solve_problem(each) for each in PROBLEMS]


def assert_means_the_same(A, b, x, solution):
    np.testing.assert_allclose(np.ravel(A), solution.A.ravel(), rtol=3e-16)
    np.testing.assert_allclose(b, solution.b, rtol=3e-16)
    np.testing.assert_allclose(x, solution.x, rtol=1e-6, atol=1e-12 * abs(solution.x).max())
    np.testing.assert_allclose(solution.A @ x, solution.projection, atol=1e-6 * abs(solution.b).max())


@pytest.mark.parametrize(("given", "solution"), list(zip(PROBLEMS, SOLUTIONS, strict=True)))
def test_numpy(given, solution):
    names = {}
    exec(numpy_source(given, solution), names)
    assert_means_the_same(names["A"], names["b"], names["x"], solution)


@pytest.mark.parametrize("source", [numpy_source, matlab_source, r_source])
def test_a_program_warns_if_floats_cannot_hold_the_problem(source):
    lost = problem([1, 1, 1], [1, 1 + F(1, 10**20), 2])
    assert "Warning" in source(lost, solve_problem(lost))
    assert "Warning" not in "".join(map(source, PROBLEMS, SOLUTIONS))


def test_numbers_keep_their_familiar_form():
    assert "[1.4142135623730951, 0.5],\n    [-2/7, 0.1]" in numpy_source(PROBLEMS[1], SOLUTIONS[1])


@pytest.mark.parametrize(
    ("program", "source", "report"),
    [
        ("octave-cli", matlab_source, "printf('\\n@'); printf(' %.17g', A', b, x); printf('\\n');\n"),
        ("Rscript", r_source, "cat('@', sprintf('%.17g', c(t(A), b, x)), '\\n')\n"),
    ],
)
def test_other_languages(program, source, report, tmp_path):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    script = tmp_path / "problem.m"
    script.write_text("".join(source(*pair) + report for pair in zip(PROBLEMS, SOLUTIONS, strict=True)))
    output = subprocess.run([program, script], capture_output=True, text=True, check=True, timeout=60).stdout
    lines = [line for line in output.splitlines() if line.startswith("@")]
    for line, solution in zip(lines, SOLUTIONS, strict=True):
        numbers = np.array(line.split()[1:], float)
        assert_means_the_same(*np.split(numbers, np.cumsum([solution.A.size, solution.b.size])), solution)
