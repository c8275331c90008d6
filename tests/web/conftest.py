import pytest

from tests import harness


@pytest.fixture(scope="session")
def app():
    with harness.serve() as running:
        yield running
