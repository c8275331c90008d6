import inspect
import json
import math
import re
from html import unescape
from typing import get_args

import numpy as np
import pytest

from lstsq.core.messages import LANGUAGES, message
from lstsq.topics.examples import EXAMPLES
from lstsq.topics.methods.algorithms import METHODS
from lstsq.topics.methods.families import FAMILIES, sweep
from lstsq.topics.methods.forecast import Behaviour
from lstsq.topics.methods.reasons import Reason
from lstsq.topics.methods.samples import FOR_DESCENT, HARD

TOPICS = ("digits", "condition", "qr", "svd", "descent")
AWKWARD = {
    "one cell": ("0", "0"),
    "no b": ("1,0;1,1;1,2", "0,0,0"),
    "irrational": ("1,sqrt(2);sqrt(2),2;pi,pi*sqrt(2)", "1,2,3"),
    "both ends": ("1e300,1e-300;1e-300,1e300;1,0", "1e300,1e-300,1"),
    "huge x": ("1e-300,0;0,2e-300", "1e300,1e300"),
    "slice": ("1,0,0,2;1,1,1,0;1,2,4,1;1,3,9,5;1,4,16,0", "1,3,2,7,4"),
}
PROBLEMS = EXAMPLES | HARD | FOR_DESCENT | AWKWARD


@pytest.fixture
def methods(visitor):
    return lambda problem=EXAMPLES["line_fit"], **state: visitor("methods", A=problem[0], b=problem[1], **state)


def points(page, scene, part):
    (found,) = [shape for shape in page.frame["scenes"][scene]["shapes"] if shape["part"] == part]
    return np.array(found["points"])


def numbers(page, name):
    return [int(top) / int(bottom or 1) for top, _, bottom in (v.partition("/") for v in page.result(name).split(","))]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", PROBLEMS)
def test_every_tab_shows_every_problem(methods, name):
    for topic, more in [*((topic, {}) for topic in TOPICS), ("descent", {"scaled": "1", "rate": "2.2", "lang": "ko"})]:
        page = methods(PROBLEMS[name], topic=topic, iterations="200", **more)
        assert page.frame["regions"]["picture"]
        assert not re.search(r"\b(nan|inf|None)\b", page.text())
        assert "null" not in json.dumps(page.frame["scenes"])  # which is what NaN and infinity become
        assert all(re.search(r"\d", scene["description"]) for scene in page.frame["scenes"].values())


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_and_verdict_has_its_words(language):
    keys = [f"{table}.{reason}" for reason in get_args(Reason) for table in ("brief", "why")]
    keys += [f"behaviour.{kind}{end}" for kind in get_args(Behaviour) for end in ("", "_why")]
    assert len({message(language, f"methods.{key}", steps=1, factor="", zero="") for key in keys}) == len(keys)


@pytest.mark.parametrize("name", METHODS)
def test_the_code_shown_is_the_code_that_ran(methods, name):
    code = re.search(r"<pre.*?>(.*?)</pre>", methods(method=name).html, re.DOTALL)[1]
    shown = unescape(re.sub("<[^>]*>", "", code)).split("\n")
    assert [f"    {line}" for line in shown] == inspect.getsource(METHODS[name]).rstrip().split("\n")[1:]


def test_a_breakdown_is_a_result_with_its_reason(methods):
    page = methods().do({"do": "sample", "name": "lauchli"})
    assert page.result("inverse-single") == page.result("cholesky-single") == "fails"
    assert "comes out singular" in page.text("details")
    assert 6 < float(page.result("inverse-double")) < 11 < float(page.result("householder-double"))
    assert float(page.result("input-single")) > 6


def test_digits_beyond_the_accuracy_are_marked(methods):
    html = methods(("1", "1/3"), method="householder").frame["regions"]["details"]
    assert '0.3333333<span class="wrong">43</span>' in html
    assert '0.3333333333333333<span class="wrong">1</span>' in html


def test_irrational_cells_are_never_called_exact(methods):
    page = methods(("1", "sqrt(2)"))
    assert "not measured" in page.text("picture") and "held in double precision only" in page.text("picture")
    assert "<strong>exact</strong>" not in page.html
    assert "x1 ≈ 1.4142" in page.text("details")
    assert "No exact answer is held" in methods(AWKWARD["irrational"]).text("picture")


def test_a_rank_that_rounding_changes_is_told(methods):
    assert "changes the rank from 1 to 2" in methods(HARD["tenths"]).text("picture")


@pytest.mark.parametrize("precision", ["single", "double"])
@pytest.mark.parametrize("family", FAMILIES)
def test_the_plot_shows_the_measurements_and_true_guides(methods, family, precision):
    page, members = (
        methods(topic="condition", matrix=family, precision=precision, nearness="2"),
        sweep(family, precision),
    )
    for member, (across, up) in zip(members, points(page, "errors", "householder"), strict=True):
        assert 10**across == pytest.approx(member.condition)
        assert member.trial.outcomes["householder"].digits in (-up, math.inf)
    assert points(page, "errors", "inverse-here")[0].tolist() == points(page, "errors", "inverse")[1].tolist()
    for power in (1, 2):
        for across, up in points(page, "errors", f"guide-{power}"):
            assert up == pytest.approx(power * across + math.log10(2 ** (-23 if precision == "single" else -52)))


@pytest.mark.parametrize("family", FAMILIES)
def test_the_hardest_member_goes_into_the_grid_unchanged(methods, family):
    page = methods(topic="condition", matrix=family, nearness="99")
    condition = page.result("condition")
    page.do({"do": "to-grid"})
    assert page.frame["look"]["freshness"] == "fresh"
    assert page.result("x") == ("1,2,-3" if family == "lauchli" else ",".join(["1"] * 12))
    assert page.result("condition") == condition


def test_lauchlis_diagonal_is_shown_as_stored(methods):
    stored = [methods(topic="condition", matrix="lauchli", precision=p).result("stored") for p in ("double", "single")]
    assert stored == ["1.00000001", "1"]


@pytest.mark.parametrize("name", ["plane", "dependent", "four_rows", "flat", "life_three"])
def test_the_drawn_basis_is_orthonormal_and_leads_to_the_projection(methods, name):
    page = methods(EXAMPLES[name], topic="qr")
    arrows = [shape for shape in page.scene["shapes"] if shape["part"].startswith("q-")]
    factor = float(arrows[0]["label"].partition("q")[0] or 1)
    Q = np.array([arrow["points"][1] for arrow in arrows]) / factor
    np.testing.assert_allclose(Q @ Q.T, np.eye(len(Q)), atol=1e-12)
    np.testing.assert_allclose(numbers(page, "coordinates") @ Q, points(page, "space", "projection")[1], atol=1e-10)


def test_a_slice_says_that_it_leaves_out_part_of_the_basis(methods):
    assert "Columns of Q outside" in methods(AWKWARD["slice"], topic="qr").text("picture")


def test_each_precision_sees_its_own_rank(methods):
    page = methods(("1,0,0;0,1e-9,0;0,0,1e-20;0,0,0", "1,1,1,1"), topic="svd")
    assert [page.result(name) for name in ("rank", "rank-double", "rank-single")] == ["3", "2", "1"]
    assert numbers(page, "singular-values") == pytest.approx([1, 1e-9, 1e-20], rel=1e-9, abs=0)
    assert points(page, "singular-values", "singular-values")[:, 1] == pytest.approx([0, -9, -20])


def test_both_pictures_show_the_same_descent(methods):
    page = methods(topic="descent", iterations="7").do({"do": "rate", "value": "36"})
    assert "rate=1.8" in page.frame["link"] and page.result("behaviour") == "zigzag"
    path = points(page, "contours", "descent")
    assert len(path) == 8 and not path[0].any()
    assert path[-1] == pytest.approx(numbers(page, "iterate"))
    np.testing.assert_allclose(points(page, "space", "descent"), path @ [[1, 1, 1], [0, 1, 2]], atol=1e-12)
    assert page.frame["scenes"]["contours"]["equal"]


def test_the_pictures_hold_still_while_the_step_size_changes(methods):
    page = methods(topic="descent")
    before = page.frame["scenes"]["contours"]["axes"], page.scene["radius"]
    page.do({"do": "rate", "value": "44"})
    assert page.result("behaviour") == "diverge"
    assert (page.frame["scenes"]["contours"]["axes"], page.scene["radius"]) == before


def test_a_path_in_the_row_space_is_drawn_at_its_true_length(methods):
    page = methods(EXAMPLES["dependent"], topic="descent", rate="1", iterations="200")
    assert numbers(page, "iterate") == pytest.approx(numbers(page, "x"), abs=1e-4)
    end = points(page, "contours", "descent")[-1]
    assert math.hypot(*end) == pytest.approx(math.hypot(*numbers(page, "iterate")))


def test_scaling_is_said_to_change_the_solution_only_where_it_does(methods):
    unequal, equal = (methods(p, topic="descent", scaled="1") for p in (FOR_DESCENT["trough"], ("1,-1;2,-2", "1,3")))
    assert "not the shortest x" in unequal.text("picture")
    assert numbers(unequal, "limit") == pytest.approx([1.25, 0.625])
    assert "ends at the shortest solution" in equal.text("picture")


@pytest.mark.parametrize("value", ["", "x", "-1", "1e999", "nan", "1,2", "1e300", "0.5"])
def test_garbage_in_a_link_falls_back(methods, value):
    keys = dict.fromkeys(("method", "matrix", "precision", "nearness", "rate", "iterations", "scaled"), value)
    for topic in (*TOPICS, value):
        assert methods(topic=topic, **keys).frame["regions"]["picture"]


@pytest.mark.parametrize("topic", ["condition", "svd", "descent"])
def test_the_pictures_can_be_saved(methods, topic):
    page = methods(topic=topic).do({"do": "save-html"})
    assert page.frame["download"]["text"].count('class="plotly-graph-div"') == len(page.frame["scenes"]) > 0
