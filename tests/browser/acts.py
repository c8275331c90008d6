"""What a visitor does and sees. Each reader first waits for the page to catch up."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from tests.harness import settle

LINE = "/?A=1,0;1,1;1,2&b=6,0,0"
PATIENCE = 30_000


def ready(page):
    page.wait_for_selector("[data-ready]", state="attached")
    settle(page)
    return page


def cell(page, name):
    return page.get_by_label(name, exact=True)


def result(page, name):
    return ready(page).locator(f"[data-result={name}]").first.get_attribute("data-value")


def grid(page):
    """The rows of [A | b] as they stand in the inputs."""
    cells = ready(page).locator(".augmented input").evaluate_all("all => all.map(c => [+c.dataset.row, c.value])")
    return [[text for row, text in cells if row == i] for i in range(cells[-1][0] + 1)]


def query(page):
    return dict(parse_qsl(urlsplit(ready(page).evaluate("location.href")).query))


def paste(page, name, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    cell(page, name).click()
    page.keyboard.press("Control+v")


def middle(page, selector):
    box = ready(page).locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, by, release=True):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + by[0], start[1] + by[1], steps=5)
    if release:
        page.mouse.up()


def outline(page, part):
    """The path that a part of the scene is drawn with, in pixels."""
    return ready(page).locator(f"[data-part={part}] path").first.get_attribute("d")


def go_to(page, name):
    page.locator(f"nav [data-page={name}]").click()
    page.wait_for_selector(f".lstsq[data-page={name}]")
    return ready(page)


def download(page, label):
    with page.expect_download() as arrival:
        page.get_by_role("button", name=label).click()
    return arrival.value.path()


def hosted(page):
    """Once Streamlit has started, and the page's script has given the explorer its place."""
    page.wait_for_selector(".stBidiComponent:not(:has(header.bar)) [data-ready]", state="attached")
    return ready(page)


def expect_x(page, value):
    expect(page.locator("[data-result=x]").first).to_have_attribute("data-value", value, timeout=PATIENCE)


def expect_connection(page, mode):
    expect(page.locator("[data-ready]")).to_have_attribute("data-connection", mode, timeout=PATIENCE)
