"""Makes the README's pictures from the real app: `python -m scripts.pictures`."""

import io
import math

from PIL import Image
from playwright.sync_api import Page

from tests import harness

FOLDER = harness.ROOT / "docs" / "pictures"
PAGES = {
    "lesson": "/lesson?step=5&view=present",
    "normal-equations": "/normal-equations?A=1,0;1,1;1,2&b=6,0,0&work=products",
    "all-solutions": "/all-solutions?A=2,1;2,1;2,1&b=6,0,3",
    "fit-data": "/fit-data?squares=1",
    "methods": "/methods?topic=descent&A=1,-4;1,1;1,4&b=0,1,9&rate=1.8",
    "practice": "/practice?level=plane",
}
DRAG_FRAMES = 36
FRAME_MILLISECONDS = 90


def photograph(page: Page) -> Image.Image:
    harness.settle(page)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def film_a_drag(page: Page) -> list[Image.Image]:
    """The tip of b goes once round an ellipse."""
    box = page.locator("[data-handle=b]").bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    frames = []
    for step in range(DRAG_FRAMES):
        angle = 2 * math.pi * step / DRAG_FRAMES
        page.mouse.move(x - 80 * (1 - math.cos(angle)), y + 45 * (1 - math.cos(angle)) + 55 * math.sin(angle))
        frames.append(photograph(page))
    page.mouse.up()
    return frames


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with harness.serve() as server, harness.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        first, *rest = film_a_drag(harness.open_page(page, server.url))
        palette = first.quantize(255)
        frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in (first, *rest)]
        frames[0].save(
            FOLDER / "drag.gif", save_all=True, append_images=frames[1:], duration=FRAME_MILLISECONDS, loop=0
        )
        for name, path in PAGES.items():
            harness.open_page(page, server.url + path).evaluate("document.fonts.ready")
            photograph(page).save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
