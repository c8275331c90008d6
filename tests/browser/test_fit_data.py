"""The Fit data page in a browser: points under the pointer, and tables that arrive, stay private and leave."""

import csv
import io

import numpy as np
import pytest

from tests.browser.acts import cell, download, drag, go_to, grid, middle, outline, paste, query, ready, result

PATH = "/fit-data"
SECRET = b"dose;<b>gain</b>\n1;2,5\n2;4,5\n3;7\n4;8,5\n"


def upload(page, data, name="table.csv"):
    with page.expect_response(lambda response: "lstsq/upload" in response.url and response.request.method == "POST"):
        page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})
    page.wait_for_selector(f".chooser option:checked:text-is('{name}')", state="attached")
    return ready(page)


def test_all_three_pictures_are_in_sight_and_follow_a_point(visit):
    page = visit(PATH)
    for name in ("data", "space", "errors"):
        box = ready(page).locator(f"[data-scene={name}] svg").bounding_box()
        assert box["y"] + box["height"] <= 720
        assert min(box["width"], box["height"]) > 170
    parts = ("fit", "projection", "best")
    before = [outline(page, part) for part in parts]
    drag(page, middle(page, "[data-handle=row-2]"), (0, -60), release=False)
    assert all(outline(page, part) != was for part, was in zip(parts, before, strict=True))
    page.mouse.up()
    t, y = query(page)["data"].split(";")[2].split(",")
    assert t == "1"
    assert float(y) > 1
    page.keyboard.press("Control+z")
    assert result(page, "x") == "5,-3"


def test_points_are_added_moved_and_removed_by_mouse_and_keys(visit):
    page = visit(PATH)
    x, y = middle(page, "[data-handle=row-3]")
    page.mouse.click(x - 60, y - 100)
    assert result(page, "rows-used") == "4"
    page.locator("[data-handle=row-1]").press("ArrowDown")
    assert query(page)["data"].startswith("t,y;0,5.8;")
    page.locator("[data-handle=row-1]").press("Delete")
    assert result(page, "rows-used") == "3"
    page.mouse.dblclick(*middle(page, "[data-handle=row-3]"))
    assert query(page)["data"] == "t,y;1,0;2,0"


def test_a_finger_drags_a_point_on_a_phone(visit):
    page = visit(PATH, width=390, height=844, has_touch=True, is_mobile=True)
    x, y = middle(page, "[data-handle=row-2]")
    session = page.context.new_cdp_session(page)
    for kind, points in (("Start", [y]), ("Move", [y - 20]), ("Move", [y - 60]), ("End", [])):
        touches = [{"x": x, "y": at} for at in points]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    assert float(cell(ready(page), "y row 2").input_value()) > 1
    assert page.evaluate("document.querySelector('.lstsq').scrollWidth") <= 390


def test_pointing_at_a_point_shows_its_row(visit):
    page = visit(PATH + "?dataset=seasons")
    page.mouse.move(*middle(page, "[data-handle=row-30]"))
    row = page.locator("table.ledger tr.lit")
    assert row.locator("td.b").inner_text() == "22.82"
    box, frame = row.bounding_box(), page.locator("[data-region=ledger] .scroller").bounding_box()
    assert frame["y"] < box["y"] < frame["y"] + frame["height"]
    assert page.locator("[data-scene=data] [data-part=residual].lit").count() == 1


def test_a_paste_travels_in_the_link_and_opens_on_other_pages(visit):
    page = visit(PATH)
    paste(page, "t row 1", "몸무게, kg\t$y$\n1\t2,5\n2\t3\n4\t7\n")
    x = result(page, "x")
    other = visit(ready(page).evaluate("location.href"))
    assert (result(other, "x"), cell(other, "Name of column 1").input_value()) == (x, "몸무게, kg")
    page.locator(".others [data-page=projection]").click()
    page.wait_for_selector(".lstsq[data-page=projection]")
    assert grid(page) == [["1", "1", "2.5"], ["1", "2", "3"], ["1", "4", "7"]]


def test_a_paste_that_cannot_be_read_comes_back_to_be_mended(visit):
    page = visit(PATH)
    paste(page, "t row 1", "a,b\n1,2\n2,3,5\n3,4")
    assert "Line 3" in ready(page).locator(".problem").inner_text()
    box = page.locator("textarea")
    box.fill(box.input_value().replace("3,5", "3"))
    page.get_by_text("Use this table").click()
    assert result(page, "x") == "1,1"


def test_an_upload_stays_with_its_visitor_until_it_is_removed(visit):
    page = upload(visit(PATH), SECRET)
    assert result(page, "equation") == "<b>gain</b> = 0.5 + 2.05 · dose"
    page.get_by_label("Predict").select_option("dose")
    assert query(page) == {}
    go_to(go_to(page, "lesson"), "fit-data")
    assert result(page, "equation").startswith("dose")
    with page.expect_request(lambda request: request.method == "DELETE"):
        page.get_by_role("button", name="Remove", exact=True).click()
    assert result(page, "x") == "5,-3"


def test_a_lost_file_is_sent_again_but_not_for_ever(visit):
    page = visit(PATH)
    with page.expect_response(lambda response: response.request.method == "POST" and "upload" in response.url) as sent:
        upload(page, SECRET)
    page.request.delete(f"{sent.value.url}&token={sent.value.json()['token']}")
    with page.expect_response(lambda response: response.request.method == "POST" and "upload" in response.url) as again:
        page.get_by_role("button", name="Polynomial").click()
    assert result(page, "rank") == "3"

    tries = []
    page.route("**/lstsq/upload?name=*", lambda route: (tries.append(1), route.fulfill(json={"token": "unknown"})))
    page.request.delete(f"{again.value.url}&token={again.value.json()['token']}")
    page.get_by_role("button", name="Functions").click()
    page.get_by_text("would not take your table again").wait_for()
    assert (len(tries), result(page, "x")) == (4, "5,-3")


def test_a_dropped_file_is_read_and_one_past_the_limit_is_not_sent(visit):
    page = visit(PATH)
    drop = """size => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([size ? new Uint8Array(size) : "x,y\\n1,1\\n2,3"], "dropped.csv"));
      document.querySelector(".pane").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    posts = []
    page.on("request", lambda request: "lstsq/upload" in request.url and posts.append(request))
    ready(page).evaluate(drop, 100 * 2**20 + 1)
    page.get_by_text("larger than the limit of 100 MB").wait_for()
    assert not posts
    page.evaluate(drop, 0)
    page.wait_for_selector("[data-result=x][data-value='-1,2']")


def test_a_reading_that_fails_can_be_corrected(visit):
    page = upload(visit(PATH), b"day,y\n01/02/2020,1\n02/02/2020,3\n03/02/2020,5\n")
    assert "ambiguous" in page.locator(".problem").inner_text()
    page.locator("select[aria-invalid]").select_option("dmy")
    assert result(page, "x") == "1,2"


def test_a_long_table_is_thinned_and_downloads_whole(visit):
    t = np.arange(70_000)
    page = upload(visit(PATH), ("t,=1+1\n" + "".join(f"{i},{3 * i + i % 2}\n" for i in t)).encode())
    assert "of 70,000 points" in page.locator("[data-region=plot]").inner_text()
    head, *rows = csv.reader(io.StringIO(download(page, "Fitted values").read_text("utf-8-sig")))
    values = np.array(rows, float)
    assert head == ["line", "t", "'=1+1", "fitted", "residual"]
    assert values[:, 1].tolist() == t.tolist()
    assert values[:, 3] == pytest.approx(3 * t + 0.5, abs=1e-3)


def test_a_question_about_a_file_is_answered_by_one_click(visit):
    page = upload(visit(PATH, width=390, height=844), b"x,y\n1,3\n2,5\n3,-9999\n4,9\n")
    page.get_by_role("button", name="It means “missing”").click()
    assert result(page, "x") == "1,2"


def test_a_column_is_pasted_into_the_table_and_commas_are_typed(visit):
    page = visit(PATH)
    paste(page, "y row 1", "2,5\n3,5\n4,5\n")
    assert result(page, "x") == "5/2,1"
    cell(page, "y row 3").click()
    for key in "4,500":
        ready(page).keyboard.type(key)
    assert cell(ready(page), "y row 3").input_value() == "4,500"
    page.get_by_role("button", name="It is 4.500").click()
    assert result(page, "x") == "5/2,1"


def test_names_stay_in_line_when_only_one_column_has_a_unit(visit):
    page = ready(visit(PATH + "?data=x,y;2,1;5,2;7,3&units=y,kg"))
    assert page.locator("table.sheet .unit").all_text_contents() == ["kg"]
    x, y = (name.bounding_box()["y"] for name in page.locator("table.sheet thead input").all())
    assert x == y
