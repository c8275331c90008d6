import json
import re
from copy import copy
from html import unescape

import pytest

from lstsq.core.messages import message
from lstsq.inputs.requests import read_request
from lstsq.inputs.uploads import Upload
from lstsq.views import frames


class Visitor:
    """A browser's side of the conversation, without the browser. An operation that the page does not know fails."""

    is_strict = True

    def __init__(self, page="projection", **state):
        self.page, self.state, self.files, self.attached = page, state, {}, ""
        self.do()

    def ask(self, ops):
        state = self.state | {"_attached": self.attached}
        request = read_request({"n": 1, "page": self.page, "state": state, "ops": list(ops)})
        upload = self.files.get(self.attached) if self.page == "fit-data" else None
        return json.loads(json.dumps(frames.answer(request, upload)))

    def do(self, *ops):
        self.frame = self.ask(ops)
        if "wants" in self.frame:
            self.state, self.attached = self.frame["state"], self.frame["wants"]
            return self.do(*ops[self.frame["done"] :]) if self.attached in self.files else self.do({"do": "file-lost"})
        if not (ops and ops[-1].get("held")):
            self.state = self.frame["state"]
        assert not (self.is_strict and message(self.frame["look"]["lang"], "shell.unknown") in self.text("notices"))
        return self

    def send_file(self, data, name="private.csv"):
        self.attached = f"f{len(self.files)}"
        self.files[self.attached] = Upload(name, data)
        return self.do({"do": "file", "file": self.attached, "name": name})

    def go(self, page):
        """By the navigation."""
        operation, self.page = self.frame["onward"]["op"], page
        return self.do(operation) if operation else self.do()

    def reopen(self, query="", page=None, **entry):
        """Another tab of the same browser, or with an `entry`, this one after a reload."""
        tab = copy(self)
        tab.page, tab.state, tab.attached = page or self.page, frames.link_state(query, "en"), ""
        kept = {name: text for name, text in self.frame["kept"].items() if text}
        return tab.do().do({"do": "recall", "kept": kept, "query": query, **entry})

    def set(self, key, value):
        return self.do({"do": "set", "key": key, "value": value})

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
