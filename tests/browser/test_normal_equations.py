import random

import pytest
from playwright.sync_api import expect

LINE = "/normal-equations?A=1,0;1,1;1,2&b=6,0,0"


def texts(locator):
    return ["".join(text.split()) for text in locator.all_text_contents()]


def test_an_edit_reworks_the_solution(visit):
    page = visit(LINE)
    expect(page.locator("[data-result=x]")).to_have_attribute("data-value", "5,-3")
    expect(page.locator(".worked h2")).to_have_count(7)
    for row in (1, 2, 3):
        page.get_by_label(f"A row {row} column 2").fill("2")
    expect(page.locator("[data-result=x]")).to_have_attribute("data-value", "2/5,4/5")
    expect(page.get_by_role("heading", name="Write down every solution")).to_be_visible()


def test_pointing_at_an_entry_shows_the_columns_that_make_it(visit):
    page = visit(LINE + "&work=products")
    product = page.locator(".product").first
    product.locator("[data-lights]").nth(1).hover()
    assert texts(product.locator(".matrix > .lit")) == ["1", "1", "1", "0", "1", "2"]
    assert texts(product.locator(".readouts .line:visible")) == ["a1⋅a2=1⋅0+1⋅1+1⋅2=3"]
    page.locator(".product").last.locator("[data-lights]").first.focus()
    assert texts(page.locator(".readouts .line:visible")) == ["a1⋅b=1⋅6+1⋅0+1⋅0=6"]


def test_steps_follow_buttons_keys_and_the_link(visit):
    page = visit(LINE)
    page.get_by_role("button", name="Row reduction").click()
    expect(page.locator(".worked h2")).to_have_text(["Row-reduce the normal equations"])
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**work=inverse*")
    page.reload()
    expect(page.locator(".worked h2")).to_contain_text("use the inverse")
    page.get_by_role("button", name="All steps").click()
    expect(page.locator(".worked h2")).to_have_count(7)


def test_a_clicker_walks_through_slides_that_need_no_scrolling(visit, settle):
    page = visit(LINE + "&view=present")
    seen = set()
    for _ in range(7):
        seen.add(page.locator(".worked h2").inner_text())
        assert page.locator(".worked").evaluate("node => node.scrollHeight <= node.clientHeight")
        page.keyboard.press("PageDown")
        settle(page)
    assert len(seen) == 7


def test_downloads_and_code(visit):
    page = visit(LINE + "&lang=ko&work=check", permissions=["clipboard-read", "clipboard-write"])
    for name, start in [("LaTeX", r"\documentclass"), ("Markdown", "# 정규방정식")]:
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        text = download.value.path().read_text(encoding="utf-8-sig")
        assert text.startswith(start) and "역행렬로 풀기" in text
    page.get_by_role("button", name="MATLAB").click()
    expect(page.locator("button.done")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith("b = [6; 0; 0];\nx = A \\ b\n")


@pytest.mark.parametrize("width", [390, 1280])
def test_the_largest_problem_stays_inside_the_page(visit, width):
    chance = random.Random(0)
    rows = [[f"{chance.randint(-99, 99)}/7" for _ in range(13)] for _ in range(40)]
    A, b = ";".join(",".join(row[:12]) for row in rows), ",".join(row[12] for row in rows)
    page = visit(f"/normal-equations?A={A}&b={b}", width=width)
    page.get_by_text("row operations", exact=False).first.click()
    expect(page.locator(".move:visible")).to_have_count(24)
    edges = page.locator(".worked :is(p, h2, .display, .move .line:not(.display *))").evaluate_all(
        "nodes => nodes.map(node => node.getBoundingClientRect().right)"
    )
    assert max(edges) <= width
    assert page.locator("[data-ready]").evaluate("node => node.scrollWidth") <= width
