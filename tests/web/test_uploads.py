import json

import psutil
import pytest
from starlette.exceptions import HTTPException
from starlette.requests import Request

from lstsq.inputs.limits import MAX_UPLOAD_BYTES
from lstsq.web.streamlit import uploads
from lstsq.web.streamlit.jobs import dispatch
from tests.web.clients import PATIENCE, ask, fetch, finish, open_socket


def upload(app, data):
    return json.loads(fetch(app, "/lstsq/upload?name=table.csv", "POST", data, Origin=app.url).body)["token"]


def fit(app, token):
    with open_socket(app) as socket:
        return ask(socket, page="fit-data", state={"_upload": token, "_file": "file-a", "_attached": "file-a"})


def test_each_visitor_gets_their_own_file(app):
    tokens = {name: upload(app, f"x,{name}\n0,1\n1,3\n2,4\n".encode()) for name in ("apples", "quinces")}
    for name, other in (("apples", "quinces"), ("quinces", "apples")):
        shown = str(fit(app, tokens[name])["regions"])
        assert name in shown and other not in shown


def test_an_unknown_or_withdrawn_file_is_asked_for_again(app):
    token = upload(app, b"x,y\n0,1\n1,3\n")
    assert fetch(app, f"/lstsq/upload?token={token}", "DELETE").status == 204
    assert fit(app, token) == fit(app, "unknown") == {"n": 1, "missing_upload": True}


def test_a_large_file_has_a_process_that_ends_with_it(app):
    server = psutil.Process(app.process.pid)
    token = upload(app, b"x,apples\n" + b"0.123456,1.5\n1.654321,3.5\n" * (dispatch.SMALL_FILE_BYTES // 25))
    assert "apples" in str(fit(app, token)["regions"])
    [own] = [child for child in server.children() if child.cmdline()[-1] == str(dispatch.LARGE_FILE_REQUEST_SECONDS)]
    fetch(app, f"/lstsq/upload?token={token}", "DELETE")
    own.wait(PATIENCE)


def test_too_large_a_file_is_refused_before_its_first_byte(app):
    assert fetch(app, "/lstsq/upload", "POST", Content_Length=str(MAX_UPLOAD_BYTES + 1)).status == 413


@pytest.mark.parametrize("method", ["POST", "DELETE"])
def test_a_page_from_elsewhere_is_refused(app, method):
    assert fetch(app, "/lstsq/upload", method, b"x", Origin="http://127.0.0.1:1").status == 403


@pytest.mark.parametrize(("limit", "status"), [("MAX_UPLOAD_BYTES", 413), ("MAX_ARRIVING_BYTES", 503)])
def test_a_body_of_unstated_length_stops_at_the_limit(monkeypatch, limit, status):
    async def endless():
        return {"type": "http.request", "body": bytes(10), "more_body": True}

    monkeypatch.setattr(uploads, limit, 100)
    scope = {"type": "http", "headers": []}
    with pytest.raises(HTTPException) as refusal:
        finish(uploads.Uploads(scope, endless, None).post(Request(scope, endless)))
    assert refusal.value.status_code == status
    assert uploads.Uploads.arriving_bytes == 0
