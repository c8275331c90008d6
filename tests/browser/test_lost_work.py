"""Nothing typed is lost: by Back, a reload, a closed tab, undo or a stray touch."""

import pytest
from playwright.sync_api import expect

from tests import harness
from tests.browser.acts import (
    LINE,
    PATIENCE,
    cell,
    drag,
    expect_connection,
    expect_x,
    go_to,
    grid,
    hosted,
    middle,
    outline,
    query,
    ready,
    result,
)
from tests.network import Relay

FIRST = {"name": "first.csv", "mimeType": "text/csv", "buffer": b"t,y\n0,7\n1,9\n2,11\n3,13\n"}
SECOND = {"name": "second.csv", "mimeType": "text/csv", "buffer": b"u,v\n0,1\n1,4\n2,7\n"}
WITHOUT_NAVIGATION_API = "Object.defineProperty(window, 'navigation', { value: undefined })"


def upload(page, table, x):
    page.locator("[data-upload=file]").set_input_files(table)
    expect_x(page, x)
    return page


def travel(page, way, name):
    way()
    page.wait_for_selector(f".lstsq[data-page={name}]")
    return ready(page)


def reopened(page, path):
    """In a new tab, after this one is closed."""
    context, url = page.context, page.url.rpartition("/")[0] + path
    ready(page).wait_for_timeout(200)
    page.close()
    return harness.open_page(context.new_page(), url)


@pytest.mark.parametrize("other", ["practice", "fit-data"])
def test_a_typed_problem_outlasts_a_reload_on_a_page_without_it(visit, other):
    page = visit(LINE)
    cell(page, "b row 1").fill("12")
    go_to(page, other).reload()
    assert query(go_to(ready(page), "lesson"))["b"] == "12,0,0"
    travel(page, page.go_back, other).reload()
    travel(ready(page), page.go_back, "projection")
    assert (result(page, "x"), query(page)["b"]) == ("10,-6", "12,0,0")


@pytest.mark.parametrize("mode", ["live", "rerun"])
def test_every_history_entry_has_its_own_problem(visit, network, mode):
    network.blocked = b"GET /lstsq/live" if mode == "rerun" else None
    page = go_to(visit(network.url + LINE), "normal-equations")
    cell(page, "b row 1").fill("12")
    assert result(travel(page, page.go_back, "projection"), "x") == "5,-3"
    cell(page, "b row 3").fill("6")
    assert result(travel(page, page.go_forward, "normal-equations"), "x") == "10,-6"
    assert page.url == f"{network.url}/normal-equations?A=1,0;1,1;1,2&b=12,0,0"
    assert result(travel(page, page.go_back, "projection"), "x") == "4,0"


@pytest.mark.parametrize("script", ["", WITHOUT_NAVIGATION_API], ids=["new browser", "old browser"])
def test_back_while_streamlit_starts_keeps_the_way_forward(visit, script):
    held, sockets = [], []

    def slow_start(page):
        page.add_init_script(script)
        page.route("**/static/js/index.*", lambda _: None)
        page.route_web_socket("**/_stcore/stream", hold)

    def hold(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(
            lambda message: (socket.send if len(sockets) > 1 else held.append)(message)
        )

    page = go_to(visit(LINE, before=slow_start), "normal-equations")
    cell(page, "b row 1").fill("12")
    ready(page).unroute_all()
    while len(held) < 4:  # Streamlit has answered for the page that is about to be left.
        page.wait_for_timeout(100)
    travel(page, page.go_back, "projection")
    sockets.append(None)
    for message in held:
        sockets[0].send(message)
    assert result(hosted(page), "x") == "5,-3"
    assert result(hosted(travel(page, page.go_forward, "normal-equations")), "x") == "10,-6"


def test_two_quick_backs_on_a_slow_network_keep_the_way_forward_in_an_old_browser(visit, server):
    names = ["normal-equations", "all-solutions", "methods"]
    with Relay(int(server.rpartition(":")[2]), 0.3).running() as network:
        page = visit(network.url + LINE, before=lambda page: page.add_init_script(WITHOUT_NAVIGATION_API))
        for number, name in enumerate(names):
            cell(hosted(go_to(hosted(page), name)), "b row 1").fill(str(number))
        travel(ready(page), page.go_back, names[1]).go_back()  # while Streamlit runs the page in between
        page.wait_for_selector(f".lstsq[data-page={names[0]}]")
        for number in (1, 2):
            hosted(page)
            assert grid(travel(page, page.go_forward, names[number]))[0][2] == str(number)
        assert page.evaluate("history.length") == 5


def test_what_was_typed_in_an_outage_survives_a_reload(visit, network):
    page = hosted(visit(network.url + LINE))
    network.cut()
    expect_connection(page, "lost")
    cell(page, "b row 1").fill("12")
    page.evaluate("WebSocket.prototype.send = () => {}")
    network.restore()
    page.reload()
    expect_x(page, "10,-6")


def test_an_edit_on_its_way_as_its_entry_is_left_survives_a_reload(visit, network):
    page = hosted(go_to(visit(network.url + LINE), "normal-equations"))
    page.evaluate("WebSocket.prototype.send = () => {}")
    cell(page, "b row 1").fill("12")
    page.go_back()
    expect(page.locator("[data-ready]")).to_have_attribute("inert", "")
    page.reload()
    assert result(page, "x") == "5,-3"
    assert result(travel(page, page.go_forward, "normal-equations"), "x") == "10,-6"


def test_every_history_entry_has_its_own_undo(visit):
    page = visit(LINE)
    cell(page, "b row 1").fill("7")
    for name, text in [("b row 1", "8"), ("b row 2", "9")]:
        cell(go_to(page, "methods"), name).fill(text)
    for way, name, b in [(page.go_back, "projection", "6,0,0"), (page.go_forward, "methods", "8,0,0")]:
        travel(ready(page), way, name).keyboard.press("Control+z")
        assert query(page)["b"] == b


def test_a_typed_problem_comes_back_from_the_same_angle(visit):
    page = visit("/", reduced_motion="reduce")
    for name, text in [("b row 1", "-7"), ("A row 2 column 2", "5"), ("A row 3 column 1", "-4")]:
        ready(page)
        cell(page, name).fill(text)
    before = outline(hosted(page), "b")
    page.reload()
    assert outline(hosted(page), "b") == before


@pytest.mark.parametrize("offline", [False, True], ids=["one by one", "in one request"])
def test_each_stay_in_a_cell_is_a_step_of_undo(visit, network, offline):
    page = hosted(visit(network.url + LINE))
    if offline:
        network.cut()
    for name, keys in [("b row 1", "12"), ("b row 2", ""), ("b row 1", "99")]:
        cell(page, name).click()
        page.keyboard.type(keys)
    network.restore()
    expect_x(page, "165/2,-99/2")
    for left in ("12", "6"):
        page.keyboard.press("Control+z")
        assert grid(page)[0][2] == left


def test_an_upload_and_its_model_outlast_the_tab_and_the_file(visit, tmp_path):
    path = tmp_path / FIRST["name"]
    path.write_bytes(FIRST["buffer"])
    page = upload(visit("/fit-data?data=t,y;0,1;1,2"), path, "7,2")
    path.unlink()
    harness.do(page, {"do": "choose", "name": "intercept", "value": "0"})
    expect_x(page, "5")
    assert "data" not in query(page)
    page.reload()
    expect_x(page, "5")
    page = reopened(page, "/fit-data")
    expect_x(page, "5")
    expect_x(reopened(page, "/fit-data?data=t,y;0,1;1,2"), "1,1")


def test_an_upload_outlasts_sends_that_fail(visit):
    page = upload(visit("/fit-data"), FIRST, "7,2")
    page.route("**/lstsq/upload?name*", lambda route: route.abort(), times=2)
    page.reload()
    expect_x(page, "7,2")


def test_a_table_that_the_server_keeps_refusing_is_set_aside_and_can_be_chosen_again(visit):
    page = upload(visit("/fit-data"), FIRST, "7,2")
    page.route("**/lstsq/upload?name*", lambda route: route.fulfill(status=503))
    page.reload()
    expect(page.locator(".notice")).to_be_visible(timeout=PATIENCE)
    page.unroute_all()
    page.locator(".chooser select").select_option(label=FIRST["name"])
    expect_x(page, "7,2")


def test_undo_moves_between_files_with_their_own_models(visit):
    page = upload(visit("/fit-data"), FIRST, "7,2")
    harness.do(page, {"do": "choose", "name": "intercept", "value": "0"})
    expect_x(page, "5")
    upload(page, SECOND, "1,3")
    for button, x in [("Undo", "5"), ("Undo", "7,2"), ("Redo", "5"), ("Redo", "1,3")]:
        page.get_by_role("button", name=button).click()
        expect_x(page, x)


def test_an_unreadable_upload_leaves_the_working_table(visit):
    page = upload(visit("/fit-data"), FIRST, "7,2")
    page.locator("[data-upload=file]").set_input_files({**SECOND, "buffer": b"%PDF-1.7\n\0\1\2"})
    expect(page.locator(".notice")).to_be_visible()
    expect_x(page, "7,2")
    page.reload()
    expect_x(page, "7,2")


def test_two_tabs_keep_each_other_s_tables(visit, server):
    first = visit("/fit-data")
    second = harness.open_page(first.context.new_page(), server + "/fit-data")
    upload(first, FIRST, "7,2")
    expect(second.locator("option", has_text=FIRST["name"])).to_be_attached()
    upload(second, SECOND, "1,3")
    expect(first.locator("option", has_text=SECOND["name"])).to_be_attached()
    expect_x(first, "7,2")
    first.close()
    page = reopened(second, "/fit-data")
    page.locator(".chooser select").select_option(label=FIRST["name"])
    expect_x(page, "7,2")


def test_language_theme_and_practice_outlast_the_tab(visit):
    page = visit("/practice?level=line&seed=2")
    page.locator("[data-grid] input").first.fill("17/3")
    page.get_by_label("Switch between light and dark").click()
    page.get_by_role("button", name="한국어").click()
    page = reopened(page, "/practice?level=line&seed=2")
    expect(page.locator("[data-grid] input").first).to_have_value("17/3")
    assert [page.locator("[data-ready]").get_attribute(name) for name in ("lang", "data-theme")] == ["ko", "dark"]
    assert reopened(page, "/?lang=en").locator("[data-ready]").get_attribute("lang") == "en"


def test_erasing_leaves_nothing_in_the_browser(visit):
    held = """async () => {
      const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result) });
      const files = (await done(indexedDB.open("lstsq"))).transaction("files").objectStore("files");
      return [Object.keys(localStorage).filter((key) => key.startsWith("lstsq/")).length, await done(files.count())];
    }"""
    page = upload(upload(visit("/fit-data"), FIRST, "7,2"), SECOND, "1,3")
    page.get_by_label("Switch between light and dark").click()
    assert ready(page).evaluate(held) == [2, 2]
    page.get_by_role("button", name="Share").click()
    page.locator("dialog .eraser button").click()
    ready(page).locator("dialog .eraser button").last.click()
    expect_x(page, "5,-3")
    page.keyboard.press("Control+z")
    assert (result(page, "x"), page.evaluate(held)) == ("5,-3", [0, 0])


def test_what_format_1_kept_still_opens(visit):
    page = visit("/")
    page.evaluate(
        """async () => {
          localStorage["lstsq/1/app/_mytheme"] = "dark";
          localStorage["lstsq/1/app/_tables"] = '{"file-a":{"_file":"file-a","intercept":"0","open":"1"}}';
          const opening = indexedDB.open("lstsq", 1);
          opening.onupgradeneeded = () => opening.result.createObjectStore("files");
          await new Promise((resolve) => { opening.onsuccess = resolve });
          const record = { name: "a.csv", bytes: new TextEncoder().encode("t,y\\n1,3\\n2,6\\n").buffer };
          opening.result.transaction("files", "readwrite").objectStore("files").put(record, "lstsq/1/app/file-a");
        }"""
    )
    page = reopened(page, "/fit-data")
    assert (result(page, "x"), page.locator("[data-ready]").get_attribute("data-theme")) == ("3", "dark")


def test_a_browser_that_keeps_nothing_still_works(visit):
    def refuse(page):
        for name in ("localStorage", "indexedDB"):
            page.add_init_script(f"Object.defineProperty(window, '{name}', {{ get() {{ throw Error() }} }})")

    page = upload(visit("/fit-data", before=refuse), FIRST, "7,2")
    expect(page.locator(".notice")).to_be_visible()
    upload(page, SECOND, "1,3").get_by_role("button", name="Undo").click()
    expect_x(page, "7,2")


def test_the_other_pages_take_the_points_that_were_entered(visit):
    page = visit(LINE)
    go_to(page, "fit-data").locator("[data-grid] [data-row='1'][data-column='1']").fill("12")
    with page.context.expect_page() as opened:
        ready(page).locator("nav [data-page=normal-equations]").click(modifiers=["Control"])
    fitted = result(page, "x")
    assert result(opened.value, "x") == result(go_to(page, "normal-equations"), "x") == fitted != "5,-3"
    page.get_by_role("button", name="Undo").click()
    expect_x(page, "5,-3")


def swipe(page, start, by):
    finger = page.context.new_cdp_session(page)
    for step in range(25):
        point = {"x": start[0] + by[0] * step / 24, "y": start[1] + by[1] * step / 24}
        finger.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_measurements_are_moved_by_a_mouse_and_by_a_finger_only_on_request(visit):
    page = hosted(visit("/fit-data?data=t,y;0,6;1,0;2,1", has_touch=True))
    plot, ring, before = page.locator("[data-scene=data]"), "[data-handle=row-2]", query(page)
    plot.tap(position={"x": 250, "y": 60})
    plot.click(position={"x": 250, "y": 60})
    swipe(page, middle(page, ring), (60, -10))
    page.touchscreen.tap(*middle(page, ring))
    page.touchscreen.tap(*middle(page, ring))
    assert query(page) == before
    drag(page, middle(page, ring), (0, -60))
    dragged = query(page)
    page.get_by_text("Edit points").tap()
    swipe(page, middle(page, ring), (60, -10))
    assert before != dragged != query(page)
    plot.tap(position={"x": 250, "y": 60})
    assert result(page, "rows-used") == "4"


def test_a_flood_of_changes_stays_within_safari_s_limit_on_the_address(visit):
    count = """window.writes = 0;
      Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
      const write = history.replaceState;
      history.replaceState = (...all) => { writes++; write.apply(history, all) }"""
    page = hosted(visit(LINE, before=lambda page: page.add_init_script(count)))
    page.mouse.move(*middle(page, "[data-scene]"))
    start = page.evaluate("performance.now()")
    for _ in range(120):
        page.mouse.wheel(0, -5)
    drag(page, middle(page, "[data-handle=b]"), (60, 50))
    b = ",".join(row[-1] for row in grid(page))
    page.wait_for_function("b => new URLSearchParams(location.search).get('b') === b", arg=b)
    assert page.evaluate("writes") <= 21 + (page.evaluate("performance.now()") - start) / 400
