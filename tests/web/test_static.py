import gzip
import json
import re
from urllib.parse import quote

import pytest

from lstsq.web import assets
from lstsq.web.streamlit import head_start
from tests.web.clients import fetch, finish


@pytest.fixture(scope="module")
def root(app):
    return re.search(r"/lstsq/assets/\w+/", fetch(app, "/").body.decode())[0]


def test_everything_that_the_page_names_is_served_compressed_and_for_ever(app):
    page = fetch(app, "/lesson")
    assert page.headers["Cache-Control"] == "private, no-cache"
    paths = re.findall(r'"\.(/(?:static|lstsq)/[^"]+)"', page.body.decode())
    assert all(any(name in path for path in paths) for name in ("client.js", "style.css", "js/index."))
    for path in paths:
        plain, packed = fetch(app, path), fetch(app, path, Accept_Encoding="gzip, br")
        assert gzip.decompress(packed.body) == plain.body
        assert "immutable" in packed.headers["Cache-Control"]


def test_the_page_holds_its_first_frame_and_a_link_cannot_add_to_its_markup(app):
    text = "</script><!--<script>"
    page = fetch(app, f"/?A=1,0;1,1;1,2&b=6,0,0&own=1&x={quote(text)}&_share=1", Accept_Language="ko-KR,en;q=0.9")
    frame = json.loads(re.search(r'type="application/json">([^<]*)</script>', page.body.decode())[1])["reply"]
    assert 'data-result="x" data-value="5,-3"' in frame["regions"]["results"]
    assert (frame["look"]["lang"], frame["state"]["x"], "_share" in frame["state"]) == ("ko", text, False)


@pytest.mark.parametrize(
    ("name", "media_type", "sign"),
    [
        ("plotly.min.js", "text/javascript", b"plotly.js"),
        ("style.css", "text/css", b"--projection"),
        *((f"fonts/{font}.woff2", "font/woff2", b"wOF2") for font in head_start.FIRST_FONTS),
    ],
)
def test_files_that_are_made_or_borrowed(app, root, name, media_type, sign):
    response = fetch(app, root + name)
    assert response.headers.get_content_type() == media_type
    assert sign in response.body


def test_a_missing_asset_is_not_answered_with_the_page(app, root):
    assert fetch(app, root + "missing.js").status == 404
    assert fetch(app, "/lstsq/assets/0123456789ab/style.css").status == 404


def test_the_folder_changes_its_name_with_its_content(monkeypatch):
    changed = assets.client_files() | {"client.js": b"other"}
    before = assets.digest()
    monkeypatch.setattr(assets, "client_files", lambda: changed)
    assert assets.digest.__wrapped__() != before


def test_the_head_start_only_adds_to_streamlit_s_page(app):
    plain, _, end = fetch(app, "/no-such-page").body.rpartition(b"</body>")
    ours = fetch(app, "/lesson").body
    assert ours.startswith(plain + b'<script id="lstsq-briefing"') and ours.endswith(b"</body>" + end)


def test_a_page_of_another_make_is_left_as_it_is():
    assert finish(head_start.add_to(b"<p>no end", "lesson", None)) == b"<p>no end"
