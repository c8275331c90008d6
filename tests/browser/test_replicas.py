"""deploy/nginx.conf as it is, but for its ports, in front of two replicas."""

import shutil
from contextlib import ExitStack

import psutil
import pytest
from playwright.sync_api import expect

from tests import harness
from tests.browser.acts import LINE, PATIENCE, cell, expect_connection, expect_x, go_to, result
from tests.web.clients import fetch

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
TABLE = {"name": "line.csv", "mimeType": "text/csv", "buffer": b"x,y\n0,7\n1,9\n2,11\n"}


def nginx_in(folder, port, replicas):
    site = (harness.ROOT / "deploy" / "nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    for usual, replica in zip((8501, 8502), replicas, strict=True):
        site = site.replace(f":{usual};", f":{replica.port};")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    settings = f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {paths}\n{site} }}"
    (folder / "nginx.conf").write_text(settings)
    return harness.listening([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "errors.log"], port)


def live_replica(page, replicas):
    """The one that nginx has chosen for this tab: only it can have the tab's request to answer."""
    spent = [psutil.Process(replica.process.pid).io_counters().write_chars for replica in replicas]
    for value in range(1, 6):
        cell(page, "b row 2").fill(str(value % 5))
        harness.settle(page)
    written = [
        psutil.Process(r.process.pid).io_counters().write_chars - s for r, s in zip(replicas, spent, strict=True)
    ]
    return replicas[written.index(max(written))]


@pytest.mark.skipif(NGINX is None, reason="nginx is not installed")
def test_editing_goes_on_when_a_replica_stops(visit, tmp_path):
    with ExitStack() as running:
        replicas = [running.enter_context(harness.serve()) for _ in range(2)]
        proxy = running.enter_context(nginx_in(tmp_path, harness.free_port(), replicas))
        sockets = []
        page = visit(
            f"{proxy.url}/least-squares/normal-equations{LINE[1:]}",
            before=lambda page: page.on("websocket", lambda socket: sockets.append(socket)),
        )
        page.get_by_role("link", name="Projection").click()
        page.wait_for_selector("[data-ready][data-page=projection]")
        expect_connection(page, "live")
        assert fetch(proxy, "/least-squares/?A=" + "1" * 60_000).status == 200
        go_to(page, "fit-data").locator("[data-upload=file]").set_input_files(TABLE)
        expect_x(page, "7,2")
        doomed = live_replica(go_to(page, "projection"), replicas)
        [socket] = [socket for socket in sockets if "/least-squares/lstsq/live" in socket.url]

        cell(page, "b row 1").fill("1")
        doomed.process.kill()
        page.keyboard.type("2")
        expect_x(page, "10,-6")
        expect_connection(page, "live")
        assert socket.is_closed()

        page.get_by_role("button", name="Share").click()
        assert f"{proxy.url}/least-squares/?A=" in page.get_by_role("dialog").inner_html()
        page.keyboard.press("Escape")
        page.get_by_role("link", name="Normal equations").click()
        page.wait_for_url("**/least-squares/normal-equations?*")
        expect(cell(page, "b row 1")).to_have_value("12", timeout=PATIENCE)
        assert result(go_to(page, "fit-data"), "x") == "7,2"  # The browser has sent its file to the other replica.


def test_a_path_prefix_with_no_proxy(visit):
    with harness.serve("--server.baseUrlPath=course/week-5") as app:
        page = visit(f"{app.url}/course/week-5{LINE[1:]}")
        expect_connection(page, "live")
        cell(page, "b row 1").fill("12")
        expect_x(page, "10,-6")
        page.get_by_role("link", name="Normal equations").click()
        page.wait_for_url("**/course/week-5/normal-equations?*")
        page.reload()
        expect(cell(page, "b row 1")).to_have_value("12", timeout=PATIENCE)
        page.get_by_role("link", name="Projection").click()
        page.wait_for_selector("[data-ready][data-page=projection]")
        page.get_by_text("Plotly").click()
        page.wait_for_selector("[data-chart][data-drawn]")
