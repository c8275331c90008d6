import pytest
from playwright.sync_api import expect

from tests.browser.acts import cell, drag, grid, middle, outline, query, ready, result

TOPICS = ("digits", "condition", "qr", "svd", "descent")


def open_tab(page, index):
    page.locator(".title .tabs button").nth(index).click()
    return ready(page)


def test_a_hard_problem_shows_why_and_an_edit_mends_it(visit):
    page = visit("/methods")
    page.get_by_role("button", name="Läuchli’s matrix").click()
    assert result(page, "inverse-single") == "fails"
    page.get_by_role("button", name="Cholesky").click()
    expect(page.locator(".method pre")).to_contain_text("cholesky(A.T @ A)")
    expect(page.locator(".method .warning")).to_contain_text("positive definite")
    cell(page, "A row 2 column 1").fill("1")
    expect(page.locator("[data-result=cholesky-single]")).not_to_have_attribute("data-value", "fails")
    assert query(page)["method"] == "cholesky"


def test_the_slider_walks_the_family_and_its_problem_goes_to_the_grid(visit):
    page = visit("/methods?topic=condition&matrix=lauchli&precision=single&nearness=4")
    before = outline(page, "here")
    assert float(result(page, "inverse")) > 1
    for _ in range(4):
        page.get_by_role("slider").press("ArrowRight")
        ready(page)
    assert (result(page, "inverse"), result(page, "stored")) == ("fails", "1")
    assert outline(page, "here") != before
    page.get_by_role("button", name="Put this problem in the grid").click()
    assert grid(page)[1] == ["0.0001", "0", "0", "0.0001"]
    assert result(page, "inverse-single") == "fails"


def test_the_basis_follows_a_dragged_column(visit):
    page = visit("/methods?topic=qr")
    before = result(page, "q"), outline(page, "q-1")
    drag(page, middle(page, "[data-handle=column-1]"), (-50, -30))
    assert result(page, "q") != before[0] and outline(page, "q-1") != before[1]


def test_the_step_size_takes_descent_from_convergence_to_divergence(visit):
    page = visit("/methods?topic=descent")
    assert result(page, "behaviour") == "smooth"
    for notch, behaviour in (("36", "zigzag"), ("40", "bounce"), ("42", "diverge")):
        page.get_by_role("slider", name="Step size").fill(notch)
        assert result(page, "behaviour") == behaviour
    page.get_by_role("switch", name="Scale columns").check()
    expect(page.locator(".descent figcaption").first).to_contain_text("B is A scaled")
    assert query(page) == {"topic": "descent", "rate": "2.1", "scaled": "1"}


def test_a_bad_cell_fades_only_the_tabs_that_use_the_grid(visit):
    page = visit("/methods")
    cell(page, "b row 1").fill("oops")
    expect(page.locator("[data-region=picture]")).to_have_css("opacity", "0.4")
    expect(open_tab(page, 1).locator("[data-region=picture]")).to_have_css("opacity", "1")


@pytest.mark.parametrize(("language", "width"), [("en", 1280), ("ko", 1280), ("en", 390)])
def test_every_tab_fits_the_screen(visit, language, width):
    page = visit(f"/methods?A=1,1;0.0001,0;0,0.0001&b=1,0.0003,-0.0002&lang={language}", width=width)
    for index, topic in enumerate(TOPICS):
        box = open_tab(page, index).locator("[data-region=picture]").bounding_box()
        assert page.locator("[data-ready]").evaluate("node => node.scrollWidth") <= width, topic
        assert width < 900 or box["y"] + box["height"] <= 720, topic
