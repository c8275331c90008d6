"""A diagram of any point of the span, not only of the nearest, against the vectors themselves."""

from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import lstsq
from lstsq.topics.geometry import chord
from lstsq.topics.pictures import viewpoint
from lstsq.topics.pictures.diagram import Vectors, diagram
from tests.strategies import any_point


@settings(max_examples=300)
@given(any_point())
def test_lengths_and_angles_are_true_whatever_the_slant(drawn):
    solution, vectors = drawn
    picture = diagram(vectors)
    point = solution.A @ vectors.x
    pairs = [(picture.target, solution.b), (picture.point, point), (picture.residual, solution.b - point)]
    pairs += [(a, solution.A[:, j]) for j, a in picture.columns.items()]
    for (u, true_u), (v, true_v) in combinations_with_replacement(pairs, 2):
        assert u @ v == pytest.approx(true_u @ true_v, rel=1e-9, abs=1e-7)
    assert picture.kind == "slice" or len(picture.columns) == len(vectors.x)


@settings(max_examples=300)
@given(any_point())
def test_the_target_stands_at_its_true_distance_from_the_span(drawn):
    solution, vectors = drawn
    picture = diagram(vectors)
    span = np.reshape(picture.span, (-1, 3))
    assert span @ span.T == pytest.approx(np.eye(len(span)), abs=1e-9)
    for direction in span:
        assert lstsq.solve(solution.A, picture.basis @ direction).residual_norm < 1e-9
    assert picture.point @ span.T @ span == pytest.approx(picture.point, abs=1e-8)
    assert picture.target @ span.T @ span == pytest.approx(picture.place(solution.projection), abs=1e-8)
    assert picture.basis @ picture.rise * solution.residual_norm == pytest.approx(solution.residual, abs=1e-8)


@settings(max_examples=150)
@given(any_point())
def test_the_camera_keeps_the_span_level_and_can_look_along_any_residual(drawn):
    picture = diagram(drawn[1])
    assume(not picture.flat and len(picture.span) in (1, 2))
    for preset in viewpoint.PRESETS.values():
        assert np.array(picture.span) @ preset(picture).up == pytest.approx(0, abs=1e-9)
    seen = viewpoint.along_residual(picture).screen @ picture.residual
    assert np.linalg.norm(seen) <= 1e-3 * np.linalg.norm(picture.residual)


@given(st.lists(st.integers(-9, 9), min_size=5, max_size=5))
def test_a_spare_direction_goes_to_whatever_else_must_be_seen(entries):
    vectors, other = Vectors.of(lstsq.solve([[1], [2], [0], [1], [3]], [4, 0, 1, 1, 2])), np.array(entries, float)
    picture = diagram(vectors, also=[other])
    assert picture.holds(other) and picture.holds(vectors.target)
    assert picture.place(other) @ picture.target == pytest.approx(other @ vectors.target, abs=1e-9)


@given(st.lists(st.integers(-5, 5), min_size=4, max_size=4))
def test_a_chord_is_just_the_part_of_its_line_that_is_in_the_box(numbers):
    point, along = np.array(numbers, float).reshape(2, 2)
    assume(along.any())
    ends = chord(point.tolist(), along.tolist(), [(-2.3, 1.1), (0.7, 3.9)])
    times = np.linspace(-10, 10, 20001)
    places = point + times[:, None] * along
    inside = places[((places >= [-2.3, 0.7]) & (places <= [1.1, 3.9])).all(axis=1)]
    if len(inside) > 1:
        assert ends == pytest.approx(inside[[0, -1]], abs=0.006)
    else:
        assert not ends or np.ptp(ends, axis=0).max() < 0.011
