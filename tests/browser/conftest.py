"""The real app in a real browser. `settle(page)` is in tests/harness.py, and is a fixture here too."""

from urllib.parse import urlsplit

import pytest

from tests import harness
from tests.network import Relay


@pytest.fixture(scope="session")
def server():
    """The app's URL, with no slash at the end."""
    with harness.serve() as running:
        yield running.url


@pytest.fixture(scope="session")
def browser():
    with harness.chromium() as running:
        yield running


@pytest.fixture
def network(server):
    """A way to the app that can fail."""
    with Relay(int(server.rpartition(":")[2])).running() as relay:
        yield relay


@pytest.fixture
def settle():
    return harness.settle


@pytest.fixture
def visit(browser, request):
    """Opens a path of the app, or a whole URL, as a new visitor. `before(page)` runs ahead of the first request.

    The test fails if a page throws an error or asks another host for anything.
    """
    contexts, faults = [], []

    def open_page(path="/", *, width=1280, height=720, before=None, **context_options):
        url = path if "://" in path.partition("?")[0] else request.getfixturevalue("server") + path
        context = browser.new_context(viewport={"width": width, "height": height}, **context_options)
        contexts.append(context)

        def check_host(sent):
            target = urlsplit(sent.url)
            if target.scheme in ("http", "https", "ws", "wss") and target.hostname != urlsplit(url).hostname:
                faults.append(f"request to another host: {sent.url}")

        context.on("request", check_host)
        context.on("weberror", lambda event: faults.append(f"page error: {event.error.stack or event.error}"))
        page = context.new_page()
        page.on("websocket", check_host)
        if before:
            before(page)
        return harness.open_page(page, url)

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
