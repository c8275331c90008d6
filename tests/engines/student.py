"""Somebody at a browser that WebDriver controls. Keys, pointer, clipboard and files are the browser's real ones."""

import time
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

PATIENCE_SECONDS = 20
_WATCH = """window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));"""
_NOTEPAD = """const pad = Object.assign(document.createElement("textarea"), { value: arguments[0] });
pad.style = "position: fixed; top: 0";
(document.querySelector("dialog[open]") ?? document.body).append(pad);
pad.focus();
pad.select();
return pad;"""


def eventually(read, holds=bool):
    """What `read` gives, as soon as that is as it should be."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds(value := read()):
        assert time.monotonic() < deadline, f"still {value!r}"
        time.sleep(0.02)
    return value


class Student:
    def __init__(self, driver, server, downloads):
        self.driver, self.server, self.downloads = driver, server, downloads
        self.run = driver.execute_script

    def open(self, address):
        self.driver.get(address if "://" in address else self.server + address)
        self._arrive()

    def reload(self):
        assert self.faults() == []
        self.driver.refresh()
        self._arrive()

    def _arrive(self):
        self.run(_WATCH)
        # Streamlit starts after the first picture, and moves the explorer into its page.
        self.find(".stApp [data-ready]")
        self.settle()

    def faults(self):
        """The errors that scripts have thrown since the page was loaded."""
        return self.run("return window.faults ?? []")

    def settle(self):
        self.driver.execute_async_script("requestAnimationFrame(() => arguments[0]())")
        eventually(lambda: self.run("return !document.querySelector('.lstsq[aria-busy=true]')"))

    def find(self, selector):
        return eventually(lambda: self.run("return document.querySelector(arguments[0])", selector))

    def read(self, selector, attribute):
        self.settle()
        return self.run("return document.querySelector(arguments[0])?.getAttribute(arguments[1])", selector, attribute)

    def result(self, name):
        return self.read(f"[data-result={name}]", "data-value")

    def cells(self):
        self.settle()
        return self.run("return [...document.querySelectorAll('[data-grid] input')].map((cell) => cell.value).join()")

    def query(self):
        return dict(parse_qsl(urlsplit(self.run("return location.href")).query))

    def _hands(self):
        return ActionChains(self.driver, duration=0)

    def _at(self, selector):
        self.settle()
        target = self.find(selector)
        self.run("arguments[0].scrollIntoView({ block: 'nearest' })", target)
        return self._hands().move_to_element(target)

    def click(self, selector):
        self._at(selector).click().perform()

    def type(self, keys):
        self._hands().send_keys(keys).perform()

    def control(self, key):
        self._hands().key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def drag(self, selector, right, down):
        hands = self._at(selector).click_and_hold()
        for _ in range(4):
            hands.move_by_offset(right // 4, down // 4)
        hands.release().perform()

    def turn_wheel(self, selector, notches):
        hands, origin = self._hands(), ScrollOrigin.from_element(self.find(selector))
        for notch in notches:
            hands.scroll_from_origin(origin, 0, notch).pause(0.03)
        hands.perform()

    @contextmanager
    def _notepad(self, text=""):
        """WebDriver has no clipboard commands, so text is copied from and pasted into a field of its own."""
        pad = self.run(_NOTEPAD, text)
        yield pad
        self.run("arguments[0].remove()", pad)

    def paste(self, selector, text):
        with self._notepad(text):
            self.control("c")
        self.click(selector)
        self.control("v")

    def clipboard(self):
        with self._notepad() as pad:
            self.control("v")
            return eventually(lambda: pad.get_property("value"))

    def download(self, selector, pattern, ending):
        """The file that a button saves, once it has arrived to its last bytes."""
        self.click(selector)
        contents = lambda: [path.read_bytes() for path in self.downloads.glob(pattern)]  # noqa: E731
        return eventually(contents, lambda files: files and files[0].rstrip().endswith(ending))[0]
