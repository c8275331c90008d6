import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from lstsq.core.errors import InputError
from lstsq.inputs.cells import read_cell
from lstsq.inputs.paste import Pasted, read_paste

QUICK = settings(derandomize=True, deadline=None, max_examples=25, database=None)
A = (("1", "0"), ("1", "-1"), ("1", "2"))
B = ("6", "0", "0")


@pytest.mark.parametrize(
    "text",
    [
        "1\t0\n1\t-1\n1\t2",
        "\ufeff1\t0\r\n1\t-1\r\n1\t2\r\n\r\n",
        "\t1\t0\t\n\t1\t-1\t\n\t1\t2\t\n",
        "1,0\n1,-1\n1,2\n",
        '"1","0"\n"1","-1"\n"1","2"',
        "1, 0\n1, -1\n1, 2",
        "1;0\n1;-1\n1;2",
        "  1    0\n  1   -1\n\n  1    2\n",
        "1 0; 1 -1; 1 2",
        "3×2 Matrix{Int64}:\n 1   0\n 1  -1\n 1   2",
        "1 0;\n1 -1;\n1 2",
        "1,0;1,-1;1,2",
        "| 1 | 0 |\n|---|---|\n| 1 | -1 |\n| 1 | 2 |",
        "3×2 adjoint(::Matrix{Int64}) with eltype Int64:\n 1   0\n 1  -1\n 1   2",
        "julia> M = transpose(N)\n3×2 transpose(::Matrix{Int64}) with eltype Int64:\n 1   0\n 1  -1\n 1   2",
        "3×2 LinearAlgebra.Adjoint{Int64,Array{Int64,2}}:\n 1   0\n 1  -1\n 1   2",
        "1,0,\n1,-1,\n1,2,",
        "1, 0,\n1, -1,\n1, 2",
        "1,0,,\n,,,\n1,-1,,\n1,2,,\n,,,\n",
        "1 0,\n1 -1,\n1 2,",
        "1;0;\n;\n1;-1;\n1;2;",
        "1\t0\n\n1\t-1\n\t\n1\t2",
        "1,\t0,\n1,\t-1,\n1,\t2,",
        "1\t0\n1\t(1)\n1\t2",
    ],
)
def test_blocks(text):
    assert read_paste(text) == Pasted(A, None, None, False)


@pytest.mark.parametrize(
    "text",
    [
        "[[1, 0], [1, -1], [1, 2]]",
        "[[1,0],[1,-1],[1,2],]",
        "[[1,0][1,-1][1,2]]",
        "[[1 0][1 -1][1 2]]",
        "{{1,0}{1,-1}{1,2}}",
        "Matrix(3,2,[1,0,1,-1,1,2])",
        "sp.ImmutableMatrix(3, 2, [1, 0, 1, -1, 1, 2])",
        "Matrix(3, 2, [[1, 0], [1, -1], [1, 2]]);",
        "matrix(QQ, 3, [1, 0, 1, -1, 1, 2])",
        "matrix(QQ, [[1, 0], [1, -1], [1, 2]])",
        "adjoint([1 1 1; 0 -1 2])",
        r"\begin{bmatrix} 1 & 0 & \\ 1 & -1 & \\ & & \\ 1 & 2 & \end{bmatrix}",
        "M =\n\n  Column 1\n\n     1\n     1\n     1\n\n  Column 2\n\n     0\n    -1\n     2\n",
        "  Columns 1 through 2\n\n     1     0\n     1    -1\n     1     2\n",
        "  1 ~ 2번 열\n\n     1     0\n     1    -1\n     1     2\n",
        "M = 3×2\n     1     0\n     1    -1\n     1     2",
        "ans =\n\n  3×2 int32 matrix\n\n   1    0\n   1   -1\n   1    2\n",
        "> M <- cbind(u = 1, t)\n> M\n     u  t\n[1,] 1  0\n[2,] 1 -1\n[3,] 1  2\n> ",
        "np.array([[1, 0],  # first\n\t[1, -1],\n\t[1, 2]], dtype=float)",
        "np.array([[1, 1, 1], [0, -1, 2]]).T",
        "np.array([1, 0, 1, -1, 1, 2]).reshape(-1, 2)",
        "np.column_stack(([1, 1, 1], [0, -1, 2]))",
        "np.matrix('1 0; 1 -1; 1 2')",
        "Out[3]: \narray([[ 1,  0],\n       [ 1, -1],\n       [ 1,  2]])",
        "[[ 1  0]\n [ 1 -1]\n [ 1  2]]",
        "((1, 0), (1, -1), (1, 2))",
        "[(1, 0), (1, -1), (1, 2)]",
        "[1, 0],\n[1, -1],\n[1, 2],",
        "(1,0)\n(1,-1)\n(1,2)",
        r"1 & 0 \\ 1 & -1 \\ 1 & 2",
        "n = 3\nM = [1 0; 1 -1; 1 2]",
        "[['1', '0'], ['1', '-1'], ['1', '2']]",
        "Matrix([\n[1,  0],\n[1, -1],\n[1,  2]])",
        "⎡1  0 ⎤\n⎢     ⎥\n⎢1  -1⎥\n⎢     ⎥\n⎣1  2 ⎦",
        "[1 0; 1 -1; 1 2];",
        ">>> M\narray([[ 1,  0],\n       [ 1, -1],\n       [ 1,  2]])",
        "In [1]: M = np.array([[1, 0],\n   ...:    [1, -1],\n   ...:    [1, 2]])",
        "> M\n     [,1] [,2]\n[1,]    1    0\n[2,]    1   -1\n[3,]    1    2",
        "matrix([1, 0], [1, -1], [1, 2])",
        r"{\displaystyle {\begin{bmatrix}1&0\\1&-1\\1&2\end{bmatrix}}}",
        r"\begin{tabular}{cc}1&0\\ \hline 1&$-1$\\1&2\end{tabular}",
        "[1, 0\n 1, -1\n 1, 2]  % three points",
        "[1 ...\n 0; 1 -1; 1 2]",
        "[1 1 1; 0 -1 2]'",
        "X = [1 0; 1 -1; 1 2]",
        "ans =\n\n     1     0\n     1    -1\n     1     2\n",
        "matrix(c(1, 1, 1, 0, -1, 2), nrow = 3)",
        "matrix(c(1, 0,\n 1, -1,\n 1, 2), 3, 2, byrow=TRUE)",
        "cbind(1, c(0, -1, 2))",
        "rbind(c(1, 0), c(1, -1), 1:2)",
        "     [,1] [,2]\n[1,]    1    0\n[2,]    1   -1\n[3,]    1    2",
        "{{1, 0}, {1, -1}, {1, 2}} // MatrixForm",
        r"\begin{bmatrix} 1 & 0 \\ 1 & -1 \\ 1 & 2 \end{bmatrix}",
        "$$\\begin{pmatrix}\n1 & \\phantom{-}0 \\\\[2pt] % note\n1 & -1 \\\\\n1 & 2 \\\\\n\\end{pmatrix}.$$",
        r"\[\left[\begin{array}{rr}1&0\\1&-1\\1&2\end{array}\right]\]",
        r"\begin{bmatrix}1&1&1\\0&-1&2\end{bmatrix}^{\top}",
    ],
)
def test_literals(text):
    assert read_paste(text) == Pasted(A, None, None, True)


@pytest.mark.parametrize(
    "text",
    [
        "1 0 | 6\n1 -1 | 0\n1 2 | 0",
        "[1 0|6; 1 -1|0; 1 2|0]",
        "A = [1 0; 1 -1; 1 2]; b = [6; 0; 0];\nx = A\\b",
        ">> b = [6 0 0]'\n>> A = [1 0; 1 -1; 1 2]",
        "A=[1 0;1 -1;1 2];b=[6;0;0]",
        "import numpy as np\nA = np.array([[1, 0], [1, -1], [1, 2]], dtype=float)\nb = np.array([6, 0, 0])\n"
        "x = np.linalg.lstsq(A, b, rcond=None)[0]\nprint(x)",
        "X <- cbind(1, c(0, -1, 2))\ny <- c(6, 0, 0)",
        ">> A\nA =\n Columns 1 and 2:\n 1 0\n 1 -1\n 1 2\n>> b\nb =\n Columns 1 and 2:\n 6 0\n Column 3:\n 0",
        "A =\n   1   0\n   1  -1\n   1   2\n\nb =\n   6\n   0\n   0\n",
        r"\begin{bmatrix}1&0\\1&-1\\1&2\end{bmatrix}\mathbf{x}=\begin{bmatrix}6\\0\\0\end{bmatrix}",
        r"\begin{pmatrix}1&0\\1&-1\\1&2\end{pmatrix}\begin{pmatrix}\beta_0\\x_{1}\end{pmatrix}"
        r"=\begin{pmatrix}6\\0\\0\end{pmatrix}.",
        r"\left[\begin{array}{cc|c}1&0&6\\1&-1&0\\1&2&0\end{array}\right]",
        r"A=\begin{bmatrix}1&0\\1&-1\\1&2\end{bmatrix},\quad \mathbf{b}=\begin{bmatrix}6\\0\\0\end{bmatrix}",
        r"$A=\begin{bmatrix}1&0\\1&-1\\1&2\end{bmatrix}$ and $\vec b=\begin{bmatrix}6\\0\\0\end{bmatrix}$",
    ],
)
def test_a_and_b_together(text):
    pasted = read_paste(text)
    assert (pasted.cells, pasted.b, pasted.name) == (A, B, None)


def test_a_name_says_where_it_goes():
    assert read_paste("A = [1 0; 1 -1; 1 2]") == Pasted(A, None, "A", True)
    for text in ("b = np.array([6, 0, 0])", "b = (6, 0, 0)", "b <- c(6,0,0)", "b = [6; 0; 0]"):
        assert read_paste(text) == Pasted((("6",), ("0",), ("0",)), None, "b", True)


@pytest.mark.parametrize(
    "text", ["0,5", "1 / 3", "(1+2)/3", "1,234", "1 1/2", "sqrt(2)/2", "-3", "1 000", "oops", "(1 + 2) * 3", "5%"]
)
def test_a_single_value(text):
    assert read_paste(f"{text}\r\n") == Pasted(((text,),), None, None, False)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("0,5\t1,5\n2\t", [["0,5", "1,5"], ["2", ""]]),
        ("0,5;1,5\n2,5;3", [["0,5", "1,5"], ["2,5", "3"]]),
        ("0,5 1,5\n2,5 3", [["0,5", "1,5"], ["2,5", "3"]]),
        ("0,5\n2\n1,25", [["0,5"], ["2"], ["1,25"]]),
        ("1,0,\n1,1,5", [["1", "0", ""], ["1", "1", "5"]]),
        ("  1 2\n0 0.5\n1 0.7", [["1", "2"], ["0", "0.5"], ["1", "0.7"]]),
        ("t   y   z\n0   1   2\n1   3   4", [["t", "y", "z"], ["0", "1", "2"], ["1", "3", "4"]]),
        ("2×3\n4", [["2×3"], ["4"]]),
        ("\t2\n3\t4", [["", "2"], ["3", "4"]]),
        ("t y\n1 2.5\n2 3.5", [["t", "y"], ["1", "2.5"], ["2", "3.5"]]),
        ("2×1 Matrix{Rational{Int64}}:\n 1//2\n -3//4", [["1/2"], ["-3/4"]]),
        ("2×2 Diagonal{Int64, Vector{Int64}}:\n 1  ⋅\n ⋅  2", [["1", "0"], ["0", "2"]]),
        ("Diagonal Matrix\n\n   1   0\n   0   2\n", [["1", "0"], ["0", "2"]]),
        ("  1.0e+03 *\n\n Columns 1 and 2:\n\n 1.0 0\n\n Column 3:\n\n 2.5", [["1.0e+03", "0e+03", "2.5e+03"]]),
        ("1,,3\n4,5,6", [["1", "", "3"], ["4", "5", "6"]]),
        ("t (s\ty\n1\t#N/A", [["t (s", "y"], ["1", "#N/A"]]),
        ("(1+2)/3\t1 1/2", [["(1+2)/3", "1 1/2"]]),
        ("1 1/2\n2 1/4", [["1", "1/2"], ["2", "1/4"]]),
        ("1\u00a0234,5\n2,5", [["1\u00a0234,5"], ["2,5"]]),
        (r"$\frac{1}{2}$", [["1/2"]]),
        ("1,2,3", [["1", "2", "3"]]),
        ("[1 - 2 1 -2 sqrt(1 + 3)]", [["1 - 2", "1", "-2", "sqrt(1 + 3)"]]),
        ("[1 -2, 3]", [["1", "-2", "3"]]),
        ("[[np.sqrt(2) / 2, Fraction(1, 3), np.float64(0.5)]]", [["sqrt(2) / 2", "1/3", "0.5"]]),
        ("[1] 6 0 0", [["6", "0", "0"]]),
        ("1.0e+03 *\n\n 0.0010 2.0000", [["0.0010e+03", "2.0000e+03"]]),
    ],
)
def test_cells_stay_as_written(text, cells):
    assert [list(row) for row in read_paste(text).cells] == cells


@pytest.mark.parametrize(
    "text",
    [
        '  (Intercept)  x\n1           1  0\n2           1 -1\n3           1  2\nattr(,"assign")\n[1] 0 1',
        "> model.matrix(~g, data = d)\n  (Intercept) gNew York\n1           1         0\n4           1        -1\n"
        '9           1         2\nattr(,"assign")\n[1] 0 1\nattr(,"contrasts")\nattr(,"contrasts")$g\n[1] "contr"\n',
        "(Intercept) poly(x, 1)\n1           1  0\n2           1 -1\n3           1  2",
        "              u\nMazda RX4     1\nMazda RX4 Wag 1\nDatsun 710    1\n"
        "               v\nMazda RX4      0\nMazda RX4 Wag -1\nDatsun 710     2",
        "  [,1] [,2]\na    1    0\nb    1   -1\nc    1    2",
        "  절편 키\n가    1  0\n나    1 -1\n다    1  2",
        "# A tibble: 3 × 2\n      u     v\n  <dbl> <dbl>\n1     1     0\n2     1    -1\n3     1     2",
        "   u  v\n1: 1  0\n2: 1 -1\n3: 1  2",
        '"u" "v"\n"1" 1 0\n"2" 1 -1\n"3" 1 2',
        '"","u","v"\n"1",1,0\n"2",1,-1\n"3",1,2',
        "In [3]: df[['u', 'v']]\nOut[3]: \n   u  v\n7  1  0\n2  1 -1\n5  1  2\n\n[3 rows x 2 columns]",
        "plot  u  v\nday       \n7     1  0\n2     1 -1\n5     1  2",
        "body mass  age\n0          1    0\n1          1   -1\n2          1    2",
        "0  1\n0  1  0\n1  1 -1\n2  1  2",
        "\tu\tv\n7\t1\t0\n2\t1\t-1\n5\t1\t2",
        "u\tv\n0\t1\t0\n1\t1\t-1\n2\t1\t2",
        ",0,1\n0,1,0\n1,1,-1\n2,1,2",
        "|    | u |  v |\n|---:|--:|---:|\n|  0 | 1 |  0 |\n|  1 | 1 | -1 |\n|  2 | 1 |  2 |",
        "3×2 DataFrame\n Row │ u      v\n     │ Int64  Int64\n─────┼──────\n   1 │ 1  0\n   2 │ 1  -1\n   3 │ 1  2",
    ],
)
def test_row_labels_are_left_out_and_said_to_be(text):
    pasted = read_paste(text)
    assert (pasted.cells, pasted.left_out) == (A, ("labels",))


LABELS = {
    "counted": pd.RangeIndex,
    "shuffled": lambda rows: np.random.default_rng(0).permutation(99)[:rows],
    "named years": lambda rows: pd.Index(range(2000, 2000 + rows), name="year"),
    "times": lambda rows: pd.date_range("2020-01-01 12:00", periods=rows, freq="h"),
    "words": lambda rows: [f"plot {i}" for i in range(rows)],
}


@settings(QUICK, max_examples=150)
@given(
    st.integers(1, 12),
    st.integers(1, 12),
    st.sampled_from(list(LABELS)),
    st.sampled_from(["{}", "200{}", "x{}", "body mass {}"]),
    st.sampled_from([40, 80, None]),
)
def test_what_pandas_prints_reads_back(rows, columns, labels, name, width):
    matrix = np.random.default_rng(rows).integers(-9999, 9999, (rows, columns)) / 8
    frame = pd.DataFrame(matrix, LABELS[labels](rows), [name.format(j) for j in range(columns)])
    for text, entries in ((frame.to_string(line_width=width), matrix), (str(frame.iloc[:, 0]), matrix[:, :1])):
        assert np.array_equal(np.array(read_paste(text).cells, dtype=float), entries)


@pytest.mark.parametrize(
    ("program", "script"),
    [
        (["octave-cli", "--eval"], "A = reshape(1:36, 12, 3)' * 125"),
        (["octave-cli", "--eval"], "fixed_point_format(true); A = reshape(1:36, 12, 3)' * 125.0001"),
        (["Rscript", "-e"], "options(width = 30); matrix(1:36, 3, byrow = TRUE) * 125"),
        (["Rscript", "-e"], "options(width = 30); as.data.frame(matrix(1:36, 3, byrow = TRUE) * 125)"),
        (["Rscript", "-e"], "x <- matrix(1:36, 3, byrow = TRUE) * 125; options(width = 30); model.matrix(~ 0 + I(x))"),
    ],
)
def test_what_octave_and_r_print_reads_back(program, script):
    if not shutil.which(program[0]):
        pytest.skip(f"needs {program[0]}")
    text = subprocess.run([*program, script], capture_output=True, text=True, check=True, timeout=60).stdout
    assert np.allclose(np.array(read_paste(text).cells, dtype=float), np.arange(1, 37).reshape(3, 12) * 125)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("(2.5)", [["-2.5"]]),
        (" (1,234.50) \r\n", [["-1,234.50"]]),
        ("(2.5%)", [["-2.5%"]]),
        ("(1)\n(2.5)\n(3)", [["-1"], ["-2.5"], ["-3"]]),
        ("(1,234.50)\n7", [["-1,234.50"], ["7"]]),
        ("(2,5)\n3", [["-2,5"], ["3"]]),
        ("(2,5)\t1\n3\t(4)", [["-2,5", "1"], ["3", "-4"]]),
        ("(2,5);1\n3;(4)", [["-2,5", "1"], ["3", "-4"]]),
        ('(2.5),1\n3,"(1,234.5)"', [["-2.5", "1"], ["3", "-1,234.5"]]),
        ("(2.5) 1\n3 (4)", [["-2.5", "1"], ["3", "-4"]]),
        ("(2,5)", [["2", "5"]]),
        ("(1,100)\n(2,200)", [["1", "100"], ["2", "200"]]),
        ("(1.5,2.5)", [["1.5", "2.5"]]),
        ("[(2.5), 1]", [["(2.5)", "1"]]),
        ("(1/2)\t(-2)\t(2)^2", [["(1/2)", "(-2)", "(2)^2"]]),
    ],
)
def test_brackets_round_a_bare_number_are_an_accountant_s_minus(text, cells):
    assert [list(row) for row in read_paste(text).cells] == cells


def test_a_blank_line_is_a_missing_entry_only_in_a_column_that_needs_it():
    assert read_paste("1\n\n3", height=3) == Pasted((("1",), ("",), ("3",)), None, None, False)
    assert read_paste("6\n\n0\n\n0\n", height=3) == Pasted((("6",), ("0",), ("0",)), None, None, False, ("gaps",))
    assert read_paste("6,\n0,\n0,").cells == (("6",), ("0",), ("0",))


def test_an_expected_column_settles_decimal_commas():
    assert read_paste("1,5\n2,5", one_column=True).cells == (("1,5",), ("2,5",))


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        (r"-\frac{1}{2}", -0.5),
        (r"\tfrac12", 0.5),
        (r"1\frac{1}{2}", 1.5),
        (r"\frac{1+\sqrt{5}}{2}", (1 + 5**0.5) / 2),
        (r"\frac{1}{2\sqrt3}", 1 / 12**0.5),
        (r"\frac{1}{2}\pi", np.pi / 2),
        (r"\frac\pi2", np.pi / 2),
        (r"\sqrt[3]{8}", 2),
        (r"\sqrt{\frac{1}{4}}", 0.5),
        (r"\frac{\frac{1}{2}}{\frac{1}{4}}", 2),
        (r"\left(\frac{1}{2}\right)^{2}", 0.25),
        (r"2.5\times 10^{-3}", 0.0025),
        (r"0{,}5", 0.5),
        (r"\mathbf{3}", 3),
    ],
)
def test_latex_entries(cell, value):
    ((text, _),) = read_paste(rf"\begin{{bmatrix}}{cell} & 1\end{{bmatrix}}").cells
    assert float(read_cell(text)) == pytest.approx(value, rel=1e-15)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (" \n\t\n", "empty"),
        ("[]", "empty"),
        ("1\t2\n3", "ragged"),
        ("[[1, 2], [3]]", "ragged"),
        ("[1 2; 3]", "ragged"),
        ("[[1, 2], [3, 4]", "unclosed"),
        (r"\begin{bmatrix}1&2", "unclosed"),
        ("[[[1, 2], [3, 4]]]", "nested"),
        ("[" * 5000 + "]" * 5000, "nested"),
        (str(np.zeros((100, 100))), "elided"),
        (r"\begin{bmatrix}1&\cdots&2\end{bmatrix}", "elided"),
        ("[1 2; 3 4] / 2", "extra"),
        ("2 * [1 2; 3 4]", "extra"),
        ("A = 2 * np.array([[1, 2], [3, 4]])", "extra"),
        (r"\frac{1}{2}\begin{bmatrix}1&2\end{bmatrix}", "extra"),
        ("matrix(c(1, 2, 3), nrow=2)", "shape"),
        ("Matrix(3, 2, [1, 2, 3, 4])", "shape"),
        ("Matrix(3, 2, [[1, 2, 3], [4, 5, 6]])", "shape"),
        ("Columns 3 through 4\n1 2\n3 4", "panels"),
        ("Columns 1 through 2\n1 2\n3 4\nColumn 3\n5", "panels"),
        ("x\ny\nzz\n1 2", "ragged"),
        ("My data\n1 0 6\n1 1 0\n1 2 0", "ragged"),
        ("1 2\n3 4 5\n4 7 8", "ragged"),
        ("# A tibble: 11 × 1\n      t\n  <dbl>\n1     0\n# ℹ 10 more rows", "elided"),
        ("1,5\n2,5", "commas"),
        ("100,200,300", "commas"),
        ("[1,5 2,5; 3,5 4]", "commas"),
        ("np.array([1, 2], [3, 4])", "extra"),
        ("P = [1 2]\nQ = [3 4]", "several"),
        ("A = [1 2; 3 4]\nb = [1 2 3]", "mismatch"),
        ("b = [1 2; 3 4]", "b_not_a_vector"),
        ("1\n" * 41, "too_large"),
        ("1\t" * 14, "too_large"),
        ("A = [" + "1 " * 13 + "]", "too_large"),
        ("1\t2\n" * 100_000, "too_long"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(text, key):
    with pytest.raises(InputError) as caught:
        read_paste(text)
    assert caught.value.key == f"paste.{key}"
    assert caught.value.text("en") != caught.value.text("ko")


@QUICK
@given(st.integers(1, 40), st.integers(1, 13), st.integers(0, 99))
def test_what_numpy_prints_reads_back(rows, columns, seed):
    matrix = np.random.default_rng(seed).integers(-9999, 9999, (rows, columns)) / 8
    for text in (str(matrix), repr(matrix), str(matrix.tolist()), str(matrix[:, 0]), repr(matrix[:, 0])):
        vector = "[[" not in text
        cells = read_paste("b = " * vector + text).cells
        assert np.array_equal(np.array(cells, dtype=float), matrix[:, :1] if vector else matrix)


@pytest.mark.parametrize("write", [str, sympy.latex, sympy.mathematica_code, sympy.octave_code, sympy.julia_code])
def test_what_sympy_writes_reads_back(write):
    root, half = sympy.sqrt(2), sympy.Rational(1, 2)
    matrix = sympy.Matrix([[-half, root / 2, 3], [2 * sympy.pi / 3, 1 - root, -3 * root / 4]])
    values = [[float(read_cell(cell)) for cell in row] for row in read_paste(write(matrix)).cells]
    assert np.allclose(values, np.array(matrix, dtype=float), rtol=1e-15, atol=0)


PIECES = [
    *"[](){}|;,&'\"\t\n =-.:#%\\",
    "1",
    "0,5",
    "A = ",
    "b = ",
    "c(",
    "matrix(",
    "cbind(",
    "nrow=",
    ".T",
    "[1,]",
    "1:3",
]
PIECES += [r"\begin{array}", r"\end{array}", r"\frac", r"\sqrt", "\\\\", ".reshape(0, -1)", "np.array(", "[1 2]"]
PIECES += ["Column 1\n", "1.0e+03 *\n", "\ndtype: int64", "Row |", "attr(,", "Matrix(", "2×2\n", "  x\n", "(2.5)"]


@settings(QUICK, max_examples=600)
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_a_rectangle_or_a_reason(text):
    try:
        pasted = read_paste(text)
    except InputError as error:
        assert error.text("en") and error.text("ko")
    else:
        assert 1 <= len(pasted.cells) <= 40
        assert {len(row) for row in pasted.cells} == {len(pasted.cells[0])} <= set(range(1, 14))
        assert pasted.b is None or len(pasted.b) == len(pasted.cells)
