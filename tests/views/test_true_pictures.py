"""Whatever is drawn has the lengths and angles of the real vectors, which SymPy supplies."""

import json

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import lstsq
from lstsq.inputs.links import write_rows
from lstsq.inputs.requests import Request
from lstsq.topics.datasets import DATASETS
from lstsq.topics.pictures.diagram import Vectors
from lstsq.views import frames
from lstsq.views.drawing import space_shapes
from lstsq.views.drawing.plotly_scene import to_plotly
from lstsq.views.drawing.space import Space
from lstsq.views.engine.context import Context
from tests.problems import PROBLEMS
from tests.strategies import any_point


@st.composite
def problems(draw):
    """Every shape and rank, with b sometimes inside Col A, and columns of very different sizes."""
    m, n = draw(st.integers(1, 7)), draw(st.integers(1, 5))
    rank = draw(st.integers(0, min(m, n)))

    def matrix(rows, columns):
        return sympy.Matrix(rows, columns, [draw(st.integers(-4, 4)) for _ in range(rows * columns)])

    A = matrix(m, rank) * matrix(rank, n)
    b = A * matrix(n, 1) if draw(st.integers(0, 3)) == 0 else matrix(m, 1)
    return A * sympy.diag(*[sympy.Integer(10) ** draw(st.sampled_from([0, 0, 0, 9, -7])) for _ in range(n)]), b


def floats(matrix):
    return np.array(matrix.T.tolist()[0], dtype=float)


def true_vectors(A, b):
    basis = sympy.Matrix.hstack(sympy.zeros(A.rows, 0), *A.columnspace())
    p = basis * (basis.T * basis).solve(basis.T * b) if basis.cols else 0 * b
    columns = {f"column-{j + 1}": floats(A[:, j]) for j in range(A.cols)}
    return columns | {"b": floats(b), "projection": floats(p), "residual": floats(b - p)}


def link(A, b):
    return {"A": write_rows([list(map(str, row)) for row in A.tolist()]), "b": ",".join(map(str, b))}


def assert_true(scene, truth):
    drawn = {
        shape["part"]: (np.array(shape["points"][1]) - shape["points"][0]) / shape.get("factor", 1)
        for shape in scene["shapes"]
        if shape["part"] in truth
    }
    assert {"b", "projection", "residual"} <= set(drawn)
    size = {name: np.linalg.norm(truth[name if name.startswith("column") else "b"]) for name in truth}
    for u in drawn:
        for v in drawn:
            assert drawn[u] @ drawn[v] == pytest.approx(truth[u] @ truth[v], abs=1e-8 * size[u] * size[v])
    return drawn


@settings(max_examples=150)
@given(problems())
def test_lengths_angles_and_marks_are_true(visitor, problem):
    A, b = problem
    page, rank = visitor(**link(A, b)), A.rank()
    drawn = assert_true(page.scene, true_vectors(A, b))
    if rank <= 2 or A.rows <= 3:
        assert len(drawn) == A.cols + 3
    assert page.scene["flat"] == (A.rows < 3)
    for mark in page.shapes("right-angle"):
        start, corner, end = np.array(mark["points"]) / page.scene["radius"]
        assert (start - corner) @ (end - corner) == pytest.approx(0, abs=1e-9)
    assert bool(page.shapes("right-angle")) == bool(rank and true_vectors(A, b)["residual"].any())

    corners = np.vstack([shape["points"] for shape in page.shapes("column-space")]) / page.scene["radius"]
    dimension = np.linalg.matrix_rank(corners, tol=1e-9)
    assert dimension == (min(rank, 3) if rank == A.rows else min(rank, 2))
    inside = [v / np.linalg.norm(v) for name, v in drawn.items() if name not in ("b", "residual") and v.any()]
    assert np.linalg.matrix_rank(np.vstack([corners, *inside]), tol=1e-6) == dimension


@settings(max_examples=60)
@given(problems())
def test_every_arrow_is_in_view_and_long_enough_to_see(visitor, problem):
    scene = visitor(**link(*problem)).scene
    toward, up = np.array(scene["camera"]["toward"]), np.array(scene["camera"]["up"])
    right = np.cross(up, toward) / np.linalg.norm(np.cross(up, toward))
    for shape in scene["shapes"]:
        if shape["kind"] == "arrow" and shape["part"] not in ("path", "projection"):
            tip = np.array(shape["points"][1]) / scene["radius"]
            seen = np.array([right, np.cross(toward, right)]) @ (tip - np.array(scene["centre"]) / scene["radius"])
            assert (abs(seen) < scene["frame"]).all()
            assert not tip.any() or np.linalg.norm(tip) > 0.01


@settings(max_examples=60)
@given(problems(), st.sampled_from(["b", "column-1"]), st.lists(st.floats(-1, 1), min_size=3, max_size=3))
def test_a_drag_keeps_the_picture_true_and_the_view_still(visitor, problem, handle, where):
    page = visitor(**link(*problem))
    before = page.scene
    at = [before["radius"] * value for value in where]
    page.do({"do": "move", "handle": handle, "at": at, "along": [0, 0, 1], "held": True})
    state = page.frame["state"]
    A = sympy.Matrix([[sympy.Rational(cell) for cell in row.split(",")] for row in state["A"].split(";")])
    assert_true(page.scene, true_vectors(A, sympy.Matrix([sympy.Rational(cell) for cell in state["b"].split(",")])))
    for name in ("camera", "centre", "radius", "frame"):
        assert page.scene[name] == before[name]


@pytest.mark.parametrize("handle", ["b", "column-1", "column-2"])
def test_with_many_rows_the_tip_follows_the_pointer_and_the_rest_stays(visitor, handle):
    page = visitor(A="1,0;1,1;1,3;1,4", b="0,8,8,20")
    tips = {shape["name"]: np.array(shape["at"]) for shape in page.scene["handles"]}
    tips[handle] = tips[handle] + [1, 3, -2]
    page.do({"do": "move", "handle": handle, "at": tips[handle].tolist(), "along": [0, 0, 1], "held": False})
    for shape in page.scene["handles"]:
        assert np.linalg.norm(shape["at"] - tips[shape["name"]]) < 0.08 * page.scene["radius"]


@settings(max_examples=40)
@given(problems())
def test_the_right_triangle_of_your_own_x_is_true(visitor, problem):
    A, b = problem
    x = sympy.Matrix([sympy.Rational(1, 2) / (max(map(abs, A[:, j])) or 1) for j in range(A.cols)])
    page = visitor(**link(A, b), own="1", x=",".join(map(str, x)))
    miss = b - A * x
    assert sympy.Rational(page.result("own-error")) == miss.dot(miss)
    assert [sympy.Rational(text) for text in page.result("own-dots").split(",")] == list(A.T * miss)
    if b.norm():
        own, foot, tip = np.array(page.shapes("triangle")[0]["points"])
        assert (own - foot) @ (tip - foot) == pytest.approx(0, abs=1e-7 * float(1 + b.dot(b)))
        assert (tip - own) @ (tip - own) == pytest.approx(float(miss.dot(miss)), abs=1e-7)


def drawn_parts(vectors, part):
    shapes, _ = space_shapes.standard(Space(Context("", {}), vectors))
    return [np.array(shape["points"]) for shape in shapes if shape["part"] == part]


@settings(max_examples=200)
@given(any_point())
def test_a_slanted_residual_is_marked_just_where_it_is_square_to_a_column(drawn):
    solution, vectors = drawn
    residual, marks = solution.b - solution.A @ vectors.x, drawn_parts(vectors, "right-angle")
    for start, corner, end in marks:
        assert (start - corner) @ (end - corner) == pytest.approx(0, abs=1e-9)
    if solution.rank <= 2 or len(residual) <= 3:
        square = np.abs(residual @ solution.A[:, list(solution.pivots)]) < 1e-9
        assert len(marks) == (square.sum() if np.linalg.norm(residual) > 1e-9 else 0)
    ((tail, tip),) = drawn_parts(vectors, "residual")
    assert np.linalg.norm(tip - tail) == pytest.approx(np.linalg.norm(residual), abs=1e-8)


def test_the_sheet_reaches_a_target_that_lies_in_it():
    vectors = Vectors.of(lstsq.solve([[1, 0], [0, 1], [0, 0]], [-6, 3, 0])).at(np.array([0.5, 0.5]))
    (sheet,) = drawn_parts(vectors, "column-space")
    assert (sheet.min(axis=0)[:2] < [-6, 0]).all() and (sheet.max(axis=0)[:2] > [0, 3]).all()


def test_columns_that_floats_cannot_tell_apart_still_span_their_plane(visitor):
    A, b = sympy.Matrix([[1, 1], [1, 1], [1, 1], [1, 1 + sympy.Rational(1, 10**25)]]), sympy.Matrix([1, 2, 3, 9])
    assert_true(visitor(**link(A, b)).scene, true_vectors(A, b))


def test_the_grid_lines_pass_through_whole_combinations_of_the_columns(visitor):
    page = visitor(A="2,1;0,2;1,1", b="2,0,7")
    ends = np.array(page.shapes("grid")[0]["points"])
    weights = np.linalg.lstsq(np.array([[2, 1], [0, 2], [1, 1]]), ends.T)[0].T.reshape(-1, 2, 2)
    assert len(weights) > 4
    for start, stop in weights:
        assert any(np.isclose(start, stop) & np.isclose(start, start.round()))


@pytest.mark.parametrize("rows", [1, 2, 3, 4, 5000])
def test_the_plotly_figure_is_true_too(rows):
    numbers = np.random.default_rng(rows).normal(size=(rows, 3))
    solution = lstsq.solve(numbers[:, :2], numbers[:, 2])
    figure = lstsq.figure(solution)
    for name, vector in (("b", solution.b), ("projection", solution.projection), ("residual", solution.residual)):
        trace = next(trace for trace in figure.data if trace.name == name)
        ends = np.array([trace[axis] for axis in ("xy" if rows < 3 else "xyz")])
        assert np.linalg.norm(ends[:, -1] - ends[:, 0]) == pytest.approx(np.linalg.norm(vector), abs=1e-9)
    assert "var(" not in figure.to_json()


def test_squares_stay_square_in_plotly(visitor):
    figure = to_plotly(visitor("fit-data", squares="1").frame["scenes"]["data"])
    squares = [trace for trace in figure["data"] if trace.get("fill")]
    assert [np.ptp(trace["y"]) for trace in squares] == [1, 2, 1]
    assert [np.ptp(trace["x"]) / figure["layout"]["yaxis"]["scaleratio"] for trace in squares] == pytest.approx(
        [1, 2, 1]
    )


def leaves(data):
    if type(data) in (dict, list, tuple):
        for inner in data.values() if type(data) is dict else data:
            yield from leaves(inner)
    else:
        yield data


VIEWS = [
    ("projection", {"own": "1"}),
    ("all-solutions", {"swing": "100"}),
    ("all-solutions", {"surface": "1"}),
    *(("methods", {"topic": topic}) for topic in ("qr", "svd", "descent")),
]


@pytest.mark.parametrize(
    ("page", "state"),
    [
        *((page, {"A": A, "b": b, **more}) for A, b in PROBLEMS.values() if len(A) < 60 for page, more in VIEWS),
        *(("fit-data", {"dataset": name, "mine": "1", "squares": "1"}) for name in DATASETS),
        ("methods", {"topic": "condition"}),
        ("practice", {"level": "fit"}),
    ],
)
def test_pictures_are_plain_finite_data_for_either_painter(page, state):
    frame = frames.answer(Request(1, page, state))
    pictures = [frame["scenes"], frame["charts"], list(map(to_plotly, frame["scenes"].values()))]
    assert set(map(type, leaves(pictures))) <= {str, float, int, bool, type(None)}
    json.dumps(pictures, allow_nan=False)
