import pytest
from starlette.datastructures import Headers

from lstsq.web.streamlit import origins


@pytest.mark.parametrize(
    ("headers", "allowed"),
    [
        ({"host": "maths.example:8501"}, True),
        ({"host": "maths.example:8501", "origin": "http://maths.example:8501"}, True),
        ({"host": "maths.example", "origin": "https://maths.example"}, True),
        ({"host": "replica:8501", "x-forwarded-host": "maths.example", "origin": "https://maths.example"}, True),
        ({"host": "replica:8501", "origin": "https://listed.example"}, True),
        ({"host": "maths.example:8501", "origin": "http://maths.example:9000"}, False),
        ({"host": "maths.example", "origin": "https://maths.example.other.example"}, False),
        ({"host": "maths.example", "origin": "null"}, False),
    ],
)
def test_which_origins_are_allowed(monkeypatch, headers, allowed):
    options = {"server.enableCORS": True, "server.corsAllowedOrigins": ["https://listed.example"]}
    monkeypatch.setattr(origins.st, "get_option", options.get)
    assert origins.is_allowed(Headers(headers)) is allowed
