import pytest

from lstsq.core.solver import solve_problem
from lstsq.inputs.links import read_grid
from lstsq.topics.methods.truth import find_truth


@pytest.fixture(scope="session")
def truth_of():
    """The truth about a problem given as in a link."""

    def find(A, b):
        problem, faults = read_grid(A, b)[0].read()
        assert not faults
        return find_truth(problem, solve_problem(problem))

    return find


@pytest.fixture(scope="session")
def random_problem():
    """Small integers of a chosen shape and, but for rare chance, rank; as in a link."""

    def make(random, rows, columns, rank):
        A = random.integers(-4, 5, (rows, rank)) @ random.integers(-3, 4, (rank, columns))
        return ";".join(",".join(map(str, row)) for row in A), ",".join(map(str, random.integers(-9, 10, rows)))

    return make
