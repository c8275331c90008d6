import socket
import subprocess
import sys

import psutil
import pytest

from lstsq.web import command
from tests import harness
from tests.visitors import Visitor
from tests.web.clients import ask, fetch, finish, open_socket, typed


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_a_wheel_built_from_the_sdist_serves_the_app_on_this_computer_only(tmp_path):
    def run(*arguments):
        subprocess.run([sys.executable, "-m", *arguments], check=True, capture_output=True)

    site, port = tmp_path / "site", harness.free_port()
    run("build", "--no-isolation", "--outdir", tmp_path, harness.ROOT)
    run("pip", "install", "--no-deps", "--no-index", "--no-compile", "--target", site, *tmp_path.glob("*.whl"))
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"bin", "lstsq"}

    serving = [sys.executable, "-m", "lstsq.web.command", "--port", str(port), "--no-browser"]
    with harness.listening(serving, port, cwd=site) as app:
        assert fetch(app, "/lesson").status == 200
        with open_socket(app) as live:
            assert ask(live, 1, typed("2^3"))["state"]["b"] == "2^3,0,0"
        assert finish(first_frame(port))["page"] == "projection"
        connections = psutil.Process(app.process.pid).net_connections()
        assert {tuple(end.laddr) for end in connections if end.status == psutil.CONN_LISTEN} == {("127.0.0.1", port)}


async def first_frame(port):
    visitor = Visitor(port)
    await visitor.arrive()
    await visitor.leave()
    return visitor.frame


def test_a_port_in_use_is_passed_over(taken):
    spare = harness.free_port()
    assert command.free_port("127.0.0.1", [taken, spare]) == spare


def test_a_port_that_was_asked_for_and_cannot_be_had_is_explained(taken):
    for port in (taken, 70000):
        with pytest.raises(SystemExit, match=f"cannot listen on 127.0.0.1, port {port}"):
            command.main(["--port", str(port)])


def test_the_address_shown_is_one_that_this_computer_has(monkeypatch):
    monkeypatch.setattr(command, "NOWHERE", ("127.0.0.1", 9))
    assert command.reachable("0.0.0.0") == "127.0.0.1"
    assert command.reachable("::1") == "::1"
