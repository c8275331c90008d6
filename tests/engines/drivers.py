"""Firefox and WebKit on a virtual screen, through the drivers that are installed. Nothing is downloaded."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

WINDOW = (1280, 960)
ANSWER_SECONDS = 60


def program(*names):
    """Skips the test where the program is absent, unless every engine is required."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return (pytest.fail if os.environ.get("LSTSQ_REQUIRE_ENGINES") else pytest.skip)(f"needs {names[0]}")


def firefox(home, environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    for side, pixels in zip(("width", "height"), WINDOW, strict=True):
        options.add_argument(f"--{side}={pixels}")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(home))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    options.set_preference("full-screen-api.transition-duration.enter", "0 0")
    options.set_preference("full-screen-api.transition-duration.leave", "0 0")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"), env=environment))


def webkit(home, environment):
    """Its browser saves files in the home folder."""
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@contextmanager
def running(engine, home):
    """The engine's driver. What it downloads arrives in `home`."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1300x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "WAYLAND"))}
            with engine(home, inherited | {"DISPLAY": display, "HOME": str(home), "LANG": "C.UTF-8"}) as driver:
                driver.command_executor.client_config.timeout = ANSWER_SECONDS
                yield driver
        finally:
            screen.terminate()
