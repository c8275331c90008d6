"""A lecture goes on when the network or the server does not."""

import pytest
from playwright.sync_api import expect

from lstsq.inputs.limits import MAX_MESSAGE_BYTES
from lstsq.inputs.requests import MAX_OPS
from tests import harness
from tests.browser.acts import (
    LINE,
    PATIENCE,
    cell,
    download,
    drag,
    expect_connection,
    expect_x,
    go_to,
    grid,
    hosted,
    middle,
)
from tests.network import Relay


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
    hosted(page)
    page.on("console", lambda message: complaints.append(message.text))
    cell(page, "b row 1").focus()
    network.cut()
    for _ in range(12):  # Streamlit opens its dialog after six tries, with ever longer pauses.
        page.wait_for_timeout(100)
        page.clock.fast_forward(60_000)
    assert any("not responding" in text for text in complaints)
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

    drag(page, middle(page, "[data-handle=b]"), (70, 60), release=False)
    expect(page.locator("[data-result=x]")).not_to_have_attribute("data-value", "3008/3,-600")
    page.mouse.up()
    harness.settle(page)
    dragged = cell(page, "b row 1").input_value()

    go_to(page, "normal-equations")
    cell(page, "b row 3").fill("7")
    harness.settle(page)
    expect(cell(page, "b row 3")).to_be_focused()
    page.get_by_role("button", name="Share").click()
    assert "Plotly.newPlot" in download(page, "HTML").read_text(encoding="utf-8")
    assert "/normal-equations?" in page.url
    page.reload()
    expect(cell(page, "b row 1")).to_have_value(dragged)
    expect(cell(page, "b row 3")).to_have_value("7")


def test_a_host_may_serve_streamlit_s_own_html_page(visit):
    page = visit("/no-such-page" + LINE[1:])  # Streamlit answers this itself, and says that it is not found.
    expect_x(page, "5,-3")
    assert not page.locator("#lstsq-briefing").count()
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    cell(page, "b row 1").fill("12")
    expect_x(go_to(page, "normal-equations"), "10,-6")


@pytest.mark.parametrize("path", ["/", "/no-such-page"], ids=["our page", "Streamlit's page"])
def test_a_plus_written_by_hand_stays_a_plus_however_the_page_opens(visit, path):
    page = visit(f"{path}?A=1;1&b=2+(3),1e+1")
    expect_x(page, "15/2")
    page.reload()
    expect_x(page, "15/2")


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


def test_more_than_one_request_can_carry_loses_only_what_cannot_be_kept(visit, network):
    page = visit(network.url + LINE)
    network.cut()
    expect_connection(page, "lost")
    cell(page, "A row 1 column 1").fill("2")
    for name in ("b row 1", "b row 2"):
        cell(page, name).fill("가" * (MAX_MESSAGE_BYTES // 6 + 1))
    page.evaluate(
        """count => {
          const cells = document.querySelectorAll(".augmented input[data-row='2']");
          for (let value = 1; value <= count; value++) {
            Object.assign(cells[value % 2], { value }).dispatchEvent(new Event("input", { bubbles: true }));
          }
        }""",
        MAX_OPS + 2,
    )
    network.restore()
    expect_connection(page, "live")
    first, second, third = grid(page)
    assert (first[0], first[2][0], second[2], third[:2]) == ("2", "가", "0", [str(MAX_OPS + 2), str(MAX_OPS + 1)])
    expect(page.get_by_text("could not be worked out")).to_be_visible()
    cell(page, "b row 1").fill("1")
    assert grid(page)[0][2] == "1"
    expect(page.get_by_text("could not be worked out")).to_be_hidden()


def test_a_host_that_frames_the_app_hears_of_its_page_and_problem(visit, server):
    page = hosted(visit("/"))
    page.evaluate(
        """url => {
          window.heard = {};
          addEventListener("message", ({ data }) => { heard[data.type] = data });
          document.body.innerHTML = `<iframe src="${url}" width="1200" height="700"></iframe>`;
        }""",
        server + LINE,
    )
    framed = page.frame_locator("iframe")
    framed.locator("nav [data-page=normal-equations]").click()
    expect(framed.locator("[data-ready]")).to_have_attribute("data-page", "normal-equations", timeout=PATIENCE)
    cell(framed, "b row 1").fill("12")
    page.wait_for_function(
        """() => heard.SET_QUERY_PARAM?.queryParams.includes("b=12")
          && heard.SET_CURRENT_PAGE_NAME.currentPageName === "normal-equations"
        """
    )
    expect(cell(framed, "b row 1")).to_be_focused()
