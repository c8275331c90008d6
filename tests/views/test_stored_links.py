"""Links end up in slides. These samples must open for ever: add to them, and never change one."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from lstsq.views import frames
from lstsq.views.engine import pages

ROOT = Path(__file__).parents[2]
LINE = "A=1,0;1,1;1,2&b=6,0,0"
# link: (results, words on the page)
SAMPLES = {
    f"/?{LINE}&lang=ko": ({"x": "5,-3", "squared-error": "6"}, "정사영"),
    "/?A=1,0;1,1;1,2;&b=6;0;0": ({"x": "5,-3"}, ""),
    "/?A=1, 0; 1, 1; 1, 2&b=6, 0, 0&unknown=1": ({"x": "5,-3"}, ""),
    "/?A=0~c5;1~_1/2;%C2%BD&b=1%2B1,2e-1,%E2%88%923": ({"x": "-4/55"}, ""),
    f"/?{LINE}&own=1&x=1/2,-1&decimals=1": ({"own-error": "131/4"}, ""),
    f"/?{LINE}&own=1&x=best": ({"own-dots": "0,0"}, ""),
    f"/lesson?{LINE}&step=5&view=present": ({}, "The foot of the perpendicular"),
    f"/lesson?{LINE}&step=9&family=3": ({}, "not invertible"),
    f"/normal-equations?{LINE}&work=inverse": ({}, "use the inverse"),
    "/all-solutions?A=1,0,1;1,1,-1;1,2,-3&b=6,0,0&free=0": ({"x": "5,-3,0"}, ""),
    "/all-solutions?A=2,0;0,2;1,1&b=2,0,7&swing=100&free=2": ({"x": "1/5,2"}, ""),
    "/fit-data?data=t,y;0,1;1,5;3,2&degree=2": ({"x": "1,35/6,-11/6"}, ""),
    "/fit-data?data=a~cb,y,z;1,9,2;2,9,4&predict=z&using=a~cb&intercept=0": ({"x": "2"}, "a,b"),
    "/fit-data?data=t,y;1,3;2,6&intercept=0&basis=2t+t": ({"x": "1"}, ""),
    "/fit-data?data=t%2Cy%3B1%2C4%3B2%2C16&intercept=0&basis=2t+t": ({"x": "2"}, ""),
    "/fit-data?dataset=stack-loss&using=air+flow,water": ({"rank": "3"}, "air flow"),
    "/?A=1;1&b=1e+1,(2)&own=1&x=1+(1)": ({"x": "6", "own-error": "64"}, ""),
    "/fit-data?data=t,y;0,1~c000;1,(2);2,-999": ({"x": "5995/6,-1999/2"}, ""),
    "/fit-data?data=t,y;12/30/55,1;12/31/55,3": ({"x": "1,2"}, "2055-12-30"),
    "/fit-data?data=t,y;12/30/55,1;12/31/55,3&century=1900": ({"x": "1,2"}, "1955-12-30"),
    "/fit-data?data=t,y;0:00,1;0:01,3;0:02,-9;0:03,x&clock=m:s&missing=-9&leftout=y,x&units=y,kg": (
        {"x": "1,2"},
        "in kg",
    ),
    "/fit-data?dataset=dummy-trap": ({"rank": "3"}, ""),
    "/methods?topic=descent&A=1,-4;1,1;1,4&b=0,1,9&rate=2.2": ({}, "Diverges"),
    "/methods?topic=condition&matrix=lauchli&precision=single&nearness=4": ({}, "Läuchli"),
    "/practice?level=plane&seed=1": ({}, "Project b onto the plane"),
}
IN_THE_DOCS = re.findall(r"\(http://localhost:8501(/[^)]*)\)", (ROOT / "docs/teaching.md").read_text("utf-8"))


@pytest.fixture
def follow(visitor):
    def open_link(link):
        address = urlsplit(link)
        page = visitor(address.path[1:] or pages.HOME, **frames.link_state(address.query, "en"))
        assert (page.text("notices"), page.frame["look"]["freshness"]) == ("", "fresh")
        return page

    return open_link


@pytest.mark.parametrize("link", SAMPLES)
def test_a_sample_link_shows_what_it_always_did(follow, link):
    page, (results, words) = follow(link), SAMPLES[link]
    assert {name: page.result(name) for name in results} == results
    assert words in page.text()


@pytest.mark.parametrize(
    ("page", "query", "key"),
    [("fit-data", "basis=1+t", "basis"), ("projection", "A=1+pi&b=2", "A"), ("projection", "own=1&x=1+pi", "x")],
)
def test_a_plus_that_could_be_a_product_is_reported_once(visitor, page, query, key):
    opened = visitor(page, **frames.link_state(f"{query}&from=2+pi", "en"))
    assert f"link’s {key} could be a plus or a space" in opened.text("notices")
    assert not opened.do().text("notices")


def test_a_stored_camera_and_look_are_restored(follow):
    page = follow(f"/?{LINE}&cam=0,0,1,0.6,0,0.8,2&theme=dark&view=embed")
    assert page.scene["camera"] == {"up": [0, 0, 1], "toward": [0.6, 0, 0.8], "zoom": 2}
    assert (page.frame["look"]["theme"], page.frame["look"]["view"]) == ("dark", "embed")


@pytest.mark.parametrize("link", [*SAMPLES, *IN_THE_DOCS])
def test_a_shared_link_opens_the_same_page_again(follow, link):
    page = follow(link)
    shared = follow(link).do({"do": "set", "key": "_share", "value": "1"}).text("dialog")
    again = follow(re.search(r"/[\w-]*\?\S*?(?=Copy link|링크 복사)", shared)[0])
    assert (again.text(), again.frame["look"]) == (page.text(), page.frame["look"])


def test_every_key_of_a_link_is_documented():
    documented = set(re.findall(r"`(\w+)`", (ROOT / "docs/links.md").read_text("utf-8")))
    assert {key.name for name in pages.NAMES for key in pages.view(name).keys if key.linked} - documented == set()
