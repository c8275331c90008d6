"""Hypothesis strategies that tests of several layers share."""

import numpy as np
from hypothesis import strategies as st

import lstsq
from lstsq.topics.pictures.diagram import Vectors


@st.composite
def any_point(draw):
    """A solved problem of any shape and rank, and its vectors with some point of Col A: the foot, or another."""
    rows, columns = draw(st.integers(1, 7)), draw(st.integers(1, 5))
    rank = draw(st.integers(0, min(rows, columns)))

    def matrix(*shape):
        return np.array([draw(st.integers(-3, 3)) for _ in range(np.prod(shape))], int).reshape(shape)

    A = matrix(rows, rank) @ matrix(rank, columns)
    solution = lstsq.solve(A.tolist(), (A @ matrix(columns) if draw(st.integers(0, 3)) == 0 else matrix(rows)).tolist())
    return solution, Vectors.of(solution).at(solution.x * draw(st.integers(0, 1)) + matrix(columns) / 2)
