"""The landscape against ‖b − Ax‖ computed directly."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lstsq
from lstsq.topics.geometry import plane_along
from lstsq.topics.pictures import contour_map, landscape
from lstsq.topics.pictures.contour_map import ContourMap


@st.composite
def slices(draw, fewest=1):
    """A small problem of any rank, and a line or plane in its space of x, through x̂ or elsewhere."""
    rows, columns = draw(st.integers(1, 4)), draw(st.integers(fewest, 4))

    def vector(size):
        return np.array(draw(st.lists(st.integers(-4, 4), min_size=size, max_size=size)))

    solution = lstsq.solve([vector(columns).tolist() for _ in range(rows)], vector(rows).tolist())
    directions = plane_along([1.0 * vector(columns), 1.0 * vector(columns)])
    through = 1.0 * vector(columns) if draw(st.booleans()) else None
    return solution, landscape.landscape(solution, directions, through), through


def error(solution, land, u):
    return float(np.sum((solution.b - solution.A @ land.point(u)) ** 2))


@given(slices(), st.tuples(st.integers(-9, 9), st.integers(-9, 9)))
@settings(max_examples=150)
def test_the_height_is_the_error_at_that_point_of_a_true_slice(drawn, point):
    solution, land, through = drawn
    u, view = np.array(point[: land.dimension], dtype=float), contour_map.window(land)
    unit = 10.0 ** ContourMap(land, view).power
    assert unit * ContourMap(land, view).heights(u) == pytest.approx(error(solution, land, u), abs=1e-8)
    assert land.directions.T @ land.directions == pytest.approx(np.eye(land.dimension))
    held = solution.x if through is None else through
    assert land.point(land.place(held)) == pytest.approx(held, abs=1e-9)


@given(slices(fewest=2), st.sampled_from([None, 1.2]))
@settings(max_examples=100)
def test_each_contour_is_level_inside_the_window(drawn, aspect):
    solution, land, _ = drawn
    view = contour_map.window(land, [[0, 0]], aspect=aspect)
    assert view.holds([0, 0]) and view.holds(land.centre)
    assert not aspect or view.half[0] == pytest.approx(aspect * view.half[1])
    seen = 0
    for gap in ContourMap(land, view).rings:
        for outline in ContourMap(land, view).outlines([gap]):
            straight = not land.R.diagonal().all()  # then the outline is only its corners
            points = np.linspace(outline[:-1], outline[1:], 9).reshape(-1, 2) if straight else outline[::5]
            errors = [error(solution, land, u) for u in points if view.holds(u)]
            assert errors == pytest.approx([land.floor**2 + gap**2] * len(errors), abs=1e-8)
            seen += bool(errors)
    assert seen >= 2 if land.R.any() else seen == 0


def test_the_floor_of_a_trough_is_the_line_of_solutions():
    land = landscape.landscape(lstsq.solve([[1, 3], [2, 6]], [1, 5]))
    view = contour_map.window(land, [[0, 0]], aspect=1.0)
    (floor,) = ContourMap(land, view).outlines([0.0])
    assert floor @ [1, 3] == pytest.approx([11 / 5] * len(floor))
    assert np.ptp(floor[:, 0]) > 2 * view.half[0]


def test_a_window_is_kept_until_it_no_longer_serves():
    def window(b, before=None):
        land = landscape.landscape(lstsq.solve([[1, 0], [1, 1], [1, 2]], b))
        return contour_map.window(land, [[0, 0]], before=before)

    first = window([6, 0, 0])
    assert window([6, 0, "0.1"], first).ranges[0] == first.ranges[0]
    assert window([60, 0, 0], first).holds([50, -30])


@pytest.mark.parametrize("aspect", [None, 1.2])
@pytest.mark.parametrize("b", ["0", "1", "1e300", "1e-300"])
@pytest.mark.parametrize("first", ["0", "1", "1e300", "1e-300"])
@pytest.mark.parametrize("second", ["0", "1e300", "1e-300"])
def test_extreme_sizes_give_finite_pictures(first, second, b, aspect):
    land = landscape.landscape(lstsq.solve([[first, second], [first, 0], [0, second]], [b, 0, b]))
    view = contour_map.window(land, [[0, 0]], aspect=aspect)
    assert all(low < high and np.isfinite(high - low) for low, high in view.ranges)
    assert np.isfinite(ContourMap(land, view).outlines(ContourMap(land, view).rings)).all()
    assert np.isfinite(ContourMap(land, view).heights(view.middle + view.half))
