"""The real app and a real browser on loopback, for benchmarks, browser tests and screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
START_SECONDS = 90
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# WebGL without a graphics card. Putting the whole page together that way too would be five times slower.
SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"]


@dataclass(frozen=True)
class Server:
    port: int
    process: subprocess.Popen[bytes]

    @property
    def url(self) -> str:
        """With no slash at the end."""
        return f"http://127.0.0.1:{self.port}"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def listening(command: Sequence[str | Path], port: int, **popen_options: Any) -> Iterator[Server]:
    """Run a command that serves a loopback port, from when the port answers until the block ends."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **popen_options) as process:
        try:
            _wait_for_port(process, port)
            yield Server(port, process)
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


def _wait_for_port(process: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.01)
    raise RuntimeError(f"{process.args!r} did not open port {port}")


@contextmanager
def serve(
    *options: str, script: Path = ROOT / "app.py", port: int | None = None, log: IO[bytes] | None = None
) -> Iterator[Server]:
    """`streamlit run`, with further options such as `--server.baseUrlPath=class`."""
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", script.name, *options]
    command += ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
    with listening(
        [*command, "--browser.gatherUsageStats=false"],
        port,
        cwd=script.parent,
        stderr=log,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
    ) as server:
        yield server


def system_chromium() -> str | None:
    """The browser named by CHROMIUM or found on PATH. With None, Playwright uses its own."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=system_chromium(), args=QUIET + SOFTWARE_WEBGL) as browser,
    ):
        yield browser


def open_page(page: Page, url: str) -> Page:
    """Go to a page of the app and wait for its first picture."""
    page.goto(url, wait_until="commit")
    page.wait_for_selector("[data-ready]", state="attached")
    return page


def settle(page: Page) -> None:
    """Wait until every request has been answered and painted."""
    page.wait_for_function(
        """async () => {
          await new Promise(requestAnimationFrame);
          while (document.querySelector('[data-ready][aria-busy="true"]')) await new Promise(requestAnimationFrame);
          return true;
        }"""
    )


@contextmanager
def serve_alone(source: str) -> Iterator[Server]:
    """A plain script, away from this project's Streamlit settings and `pages/`."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "course.py")
        script.write_text(source, encoding="utf-8")
        with serve("--logger.level=error", script=script) as server:
            yield server


def do(page: Page, *operations: dict[str, Any]) -> None:
    """Send operations as buttons of the page would."""
    page.evaluate(
        """operations => operations.forEach((operation) => {
          const button = document.querySelector("[data-ready]").appendChild(document.createElement("button"));
          button.dataset.op = JSON.stringify(operation);
          button.click();
          button.remove();
        })""",
        list(operations),
    )
