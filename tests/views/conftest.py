import re
from html import unescape

import orjson
import pytest

from lstsq.inputs.requests import read_request
from lstsq.views import frames


class Visitor:
    """A browser's side of the conversation, without the browser."""

    def __init__(self, page="projection", **state):
        self.page, self.state = page, state
        self.do()

    def do(self, *ops):
        request = read_request({"n": 1, "page": self.page, "state": self.state, "ops": list(ops)})
        self.frame = orjson.loads(orjson.dumps(frames.answer(request), option=orjson.OPT_SERIALIZE_NUMPY))
        if not (ops and ops[-1].get("held")):
            self.state = self.frame["state"]
        return self

    def type(self, row, column, value):
        return self.do({"do": "cell", "row": row, "column": column, "value": value})

    @property
    def scene(self):
        return self.frame["scenes"]["space"]

    @property
    def html(self):
        return "".join(self.frame["regions"].values())

    def text(self, region=None):
        return unescape(re.sub(r"<[^>]*>", "", self.frame["regions"][region] if region else self.html))

    def result(self, name):
        return re.search(f'data-result="{name}" data-value="([^"]*)"', self.html)[1]

    def shapes(self, part):
        return [shape for shape in self.scene["shapes"] if shape["part"] == part]


@pytest.fixture(scope="session")
def visitor():
    return Visitor
