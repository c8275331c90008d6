from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import sympy

from lstsq import InputError
from lstsq.inputs.given import link_form

LINE = [[1, 0], [1, 1], [1, 2]]


@pytest.mark.parametrize(
    "kind",
    [list, np.array, np.float32, pd.DataFrame, sympy.Matrix, scipy.sparse.csr_array, iter],
    ids=lambda k: k.__name__,
)
def test_every_kind_of_matrix_gives_the_same_cells(kind):
    assert link_form(kind(LINE), np.array([6.0, 0.0, 0.0])) == {"A": "1,0;1,1;1,2", "b": "6,0,0"}


def test_entries_keep_the_form_in_which_they_were_given():
    cells = link_form([["sqrt(2)", Fraction(1, 3)], [Decimal("0.50"), True]], [0.1, 1e-20])
    assert cells == {"A": "sqrt(2),1/3;0.50,1", "b": "0.1,1e-20"}


@pytest.mark.parametrize(
    ("A", "b", "words"),
    [
        ([[1], ["one"]], [1, 2], "row 2"),
        ([[1], [float("nan")]], [1, 2], "row 2"),
        ([[1], [2, 3]], [1, 2], "row 2"),
        (LINE, [1, 2], "3"),
        (LINE, LINE, "b"),
        (LINE, None, "b"),
        (np.ones((41, 2)), np.ones(41), "40"),
    ],
)
def test_what_the_grid_cannot_hold_is_refused_with_its_place(A, b, words):
    with pytest.raises(InputError, match=words):
        link_form(A, b)
