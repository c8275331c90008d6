"""A lecture goes on when the network or the server does not."""

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from benchmarks.network import Relay
from lstsq.inputs.limits import MAX_MESSAGE_BYTES

LINE = "/?A=1,0;1,1;1,2&b=6,0,0"
PATIENCE = 30_000


def cell(page, name):
    return page.get_by_label(name, exact=True)


def expect_x(page, value):
    expect(page.locator("[data-result=x]").first).to_have_attribute("data-value", value, timeout=PATIENCE)


def expect_connection(page, mode):
    expect(page.locator("[data-ready]")).to_have_attribute("data-connection", mode, timeout=PATIENCE)


@pytest.fixture
def network(server):
    with Relay(int(server.rpartition(":")[2])).running() as relay:
        yield relay


@pytest.mark.parametrize("fail", [Relay.cut, Relay.fall_silent])
def test_the_page_says_that_the_network_is_gone_and_keeps_what_was_typed(visit, network, fail):
    page = visit(network.url + LINE)
    expect_connection(page, "live")
    fail(network)
    cell(page, "b row 1").fill("12")
    expect_connection(page, "lost")
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    cell(page, "b row 3").fill("6")
    network.restore()
    expect_x(page, "9,-3")
    expect(page.get_by_text("The connection is lost")).to_be_hidden()
    expect(cell(page, "b row 1")).to_have_value("12")
    expect(cell(page, "b row 3")).to_be_focused()


def test_streamlit_never_covers_the_page_in_a_long_outage(visit, network):
    complaints = []
    page = visit(network.url + LINE, before=lambda page: page.clock.install())
    page.on("console", lambda message: complaints.append(message.text))
    cell(page, "b row 1").focus()
    network.cut()
    for _ in range(12):  # Streamlit opens its dialog after six tries, with ever longer pauses.
        page.wait_for_timeout(100)
        page.clock.fast_forward(60_000)
    assert any("Connection failed" in text for text in complaints)
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.type("12")
    page.get_by_role("link", name="Normal equations").click()
    network.restore()
    page.wait_for_url("**/normal-equations*")
    expect(cell(page, "b row 1")).to_have_value("12", timeout=PATIENCE)


@pytest.mark.parametrize("mode", ["live", "rerun"])
def test_a_restarted_server_takes_over_where_the_old_one_stopped(visit, mode):
    port = harness.free_port()
    with Relay(port).running() as network:
        network.blocked = b"GET /lstsq/live" if mode == "rerun" else None
        with harness.serve(port=port) as first:
            page = visit(network.url + LINE)
            cell(page, "b row 1").fill("12")
            expect_x(page, "10,-6")
            first.process.kill()
        expect_connection(page, "lost")
        cell(page, "b row 3").fill("6")
        with harness.serve(port=port):
            expect_x(page, "9,-3")
            expect_connection(page, mode)
            page.keyboard.press("Control+z")
            expect_x(page, "10,-6")
            page.get_by_role("link", name="Normal equations").click()
            page.wait_for_url("**/normal-equations*")
            expect(cell(page, "b row 1")).to_have_value("12")


def test_everything_works_by_rerun_where_the_socket_is_blocked(visit, network):
    network.blocked = b"GET /lstsq/live"
    page = visit(network.url + LINE)
    expect_connection(page, "rerun")
    cell(page, "b row 1").fill("")
    page.keyboard.type("1200")
    expect_x(page, "1000,-600")
    cell(page, "b row 2").fill("2^3")  # A power is answered in a worker process.
    expect_x(page, "3008/3,-600")

    page.locator("[data-handle=b]").hover()
    box = page.locator("[data-handle=b]").bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 70, box["y"] + 60, steps=8)
    expect(page.locator("[data-result=x]")).not_to_have_attribute("data-value", "3008/3,-600")
    page.mouse.up()
    harness.settle(page)
    dragged = cell(page, "b row 1").input_value()

    page.get_by_role("link", name="Normal equations").click()
    page.wait_for_selector("[data-ready][data-page=normal-equations]")
    cell(page, "b row 3").fill("7")
    harness.settle(page)
    page.reload()
    expect(cell(page, "b row 1")).to_have_value(dragged)
    expect(cell(page, "b row 3")).to_have_value("7")


def test_two_tabs_never_disturb_each_other(visit, server):
    first = visit(LINE)
    second = harness.open_page(first.context.new_page(), server + LINE)
    cell(first, "b row 1").fill("12")
    cell(second, "b row 3").fill("6")
    expect_x(first, "10,-6")
    expect_x(second, "4,0")
    second.reload()
    expect_x(second, "4,0")
    second.close()
    first.keyboard.press("Control+z")
    expect_x(first, "5,-3")


@pytest.mark.parametrize("blocked", [None, b"GET /lstsq/live"])
def test_a_request_that_is_too_large_is_reported_and_not_repeated(visit, network, blocked):
    page = visit(network.url + LINE)
    network.cut()
    expect_connection(page, "lost")
    for name in ("b row 1", "b row 2"):
        cell(page, name).fill("가" * (MAX_MESSAGE_BYTES // 6 + 1))
    network.blocked = blocked
    expect(page.locator("[data-ready]")).to_have_attribute("data-failed", "", timeout=PATIENCE)
    page.get_by_role("button", name="Add a row").click()
    expect(cell(page, "b row 4")).to_be_visible(timeout=PATIENCE)
