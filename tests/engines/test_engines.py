"""What a class does, in Firefox and in WebKit, which is the engine of every browser on an iPhone."""

import struct
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

import pytest
from selenium.webdriver import Keys

from lstsq.views.engine import pages
from tests import harness
from tests.engines import drivers
from tests.engines.student import Student, eventually

# On each page, a view with a picture. Two pages have no button to present them, only a link.
ADDRESSES = {name: f"/{name}" for name in pages.NAMES} | {
    pages.HOME: "/",
    "methods": "/methods?topic=descent&view=present",
    "practice": "/practice?level=plane&view=present",
}


pytestmark = [
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's own call, for WebKit
    # WebKit's driver can stop answering. Only that is tried again, in a new browser.
    pytest.mark.flaky(reruns=2, only_rerun=["ReadTimeoutError"]),
]


@pytest.fixture(scope="module")
def server():
    with harness.serve() as running:
        yield running.url


@pytest.fixture(params=[drivers.firefox, drivers.webkit])
def student(request, server, tmp_path):
    """A visitor with a new browser. The test fails if a script throws."""
    with drivers.running(request.param, tmp_path) as driver:
        if driver.name != "firefox":
            driver.switch_to.new_window("window")
            driver.set_window_rect(0, 0, *drivers.WINDOW)
        student = Student(driver, server, tmp_path)
        yield student
        assert student.faults() == []


def cell(label):
    return f'input[aria-label="{label}"]'


def enter_a_problem(student):
    """The line through (0, 6), (1, 0) and (2, 3)."""
    student.paste(cell("A row 1 column 1"), "1\t0\n1\t1\n1\t2")
    eventually(student.cells, lambda cells: cells == "1,0,2,1,1,0,1,2,7")
    student.click(cell("b row 1"))
    student.type(f"6{Keys.ENTER}0{Keys.ARROW_DOWN}3")
    assert student.cells() == "1,0,6,1,1,0,1,2,3"
    eventually(student.query, lambda query: (query.get("A"), query.get("b")) == ("1,0;1,1;1,2", "6,0,3"))


def enter_points(student):
    student.paste(cell("t row 1"), "0\t6\n1\t0\n2\t1")
    eventually(student.cells, lambda cells: cells == "t,y,0,6,1,0,2,1")
    student.click(cell("y row 3"))
    student.type("3")


def enter_an_answer(student):
    student.paste(cell("AᵀA row 1 column 1"), "2\t3\n3\t6")
    student.click(cell("x̂ row 1"))
    student.type(f"-2{Keys.TAB}1")
    student.click(".buttons .primary")
    assert [student.read(f"[data-answer={part}]", "data-mark") for part in ("gram", "x")] == ["right", "right"]


def drag(student, page):
    if page == "normal-equations":  # Its only picture is in the share dialog.
        return
    if page in ("methods", "practice"):
        shape = "[data-scene=space] [data-part=b] path"
        before = student.read(shape, "d")
        student.drag("[data-scene=space]", 60, 20)
        eventually(lambda: student.read(shape, "d") != before)
        return
    before = student.cells()
    student.drag("[data-handle=row-2]" if page == "fit-data" else "[data-handle=b]", 0, -48)
    eventually(lambda: student.cells() != before)
    student.control("z")
    assert student.cells() == before


def present_and_leave(student):
    if "view" not in student.query():
        student.click("[data-do=present]")
        eventually(lambda: student.run("return !!document.fullscreenElement"))
    student.find(".lstsq[data-view=present] [data-do=leave]")
    assert not student.find("header.bar").is_displayed()
    student.click("[data-do=leave]")
    eventually(student.find("header.bar").is_displayed)


@pytest.mark.parametrize("page", pages.NAMES)
def test_typing_pasting_dragging_presenting_sharing_and_saving(student, page):
    student.open(ADDRESSES[page])
    present_and_leave(student)
    drag(student, page)
    {"fit-data": enter_points, "practice": enter_an_answer}.get(page, enter_a_problem)(student)
    if page not in ("lesson", "practice"):
        assert student.result("x") == "9/2,-3/2"

    student.click("header .actions button")
    student.click("dialog [data-do=copy]")
    student.find("dialog button.done")
    link = student.clipboard()
    assert link.startswith(f"{student.server}{ADDRESSES[page].partition('?')[0]}?")
    eventually(student.query, lambda query: query.items() <= dict(parse_qsl(urlsplit(link).query)).items())
    picture = ElementTree.fromstring(student.download("[data-do=save-svg]", f"{page}*.svg", b"</svg>"))
    assert len(picture.findall(".//{*}path")) > 5


def test_a_bitmap_and_a_document_are_saved(student):
    student.open("/normal-equations")
    assert b"5 & 1 \\\\ 1 & 5" in student.download(".export button", "*.tex", b"\\end{document}")
    student.click("header .actions button")
    png = student.download("[data-do=save-png]", "*.png", b"IEND\xaeB`\x82")
    assert struct.unpack(">I", png[16:20]) == (2400,)
    assert len(png) > 50_000, "a blank picture of that size takes less"


def test_typing_replaces_the_text_of_a_clicked_cell(student):
    student.open("/")
    student.click(cell("b row 3"))
    student.type("5")
    assert student.cells() == "2,0,2,0,2,0,1,1,5"
    student.click(cell("b row 1"))
    eventually(student.query, lambda query: query.get("b") == "2,0,5")
    student.type(f"{Keys.END}5")
    assert student.cells() == "2,0,25,0,2,0,1,1,5"


def test_a_typed_problem_is_there_after_a_reload_and_back(student):
    student.open("/")
    enter_a_problem(student)
    student.click("nav [data-page=practice]")
    student.find(".lstsq[data-page=practice]")
    student.reload()
    student.driver.back()
    student.find(".lstsq[data-page=projection]")
    eventually(student.cells, lambda cells: cells == "1,0,6,1,1,0,1,2,3")
    eventually(student.query, lambda query: query.get("b") == "6,0,3")


def test_an_upload_and_its_model_are_there_after_a_reload(student, tmp_path):
    file = tmp_path / "doses.csv"
    file.write_text("dose,gain\n1,3\n2,5\n3,7\n4,9\n")
    student.open("/fit-data")
    student.find("input[type=file]").send_keys(str(file))
    eventually(lambda: student.result("x"), lambda x: x == "1,2")
    student.click("section.model .switch")
    assert student.result("x") == "7/3"
    file.unlink()
    student.reload()
    eventually(lambda: student.result("x"), lambda x: x == "7/3")


def test_a_fast_wheel_zooms_and_leaves_the_page_ready(student):
    student.open("/")
    # WebKit allows 100 changes of address in 10 seconds. Its driver drops a turn that equals the one before.
    student.turn_wheel("[data-scene]", [-12, 8] * 65)
    eventually(student.query, lambda query: "cam" in query)
    enter_a_problem(student)
