"""The set-up behind ./run and ./test. It uses the standard library alone, and starts on any Python 3."""

import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
PIP = PYTHON.with_name("pip" + PYTHON.suffix)


def call(*command):
    status = subprocess.call(command, cwd=ROOT)
    if status:
        sys.exit(status)


def install(requirements):
    """Create .venv and fill it, unless that has been done since the lists last changed."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Python 3.11 or newer is needed; this is " + sys.version.split()[0] + ".")
    wanted = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    record = VENV / ("installed-" + requirements)
    if record.exists() and record.read_bytes() == wanted and PYTHON.exists():
        return
    print("Installing", requirements, "into", VENV, flush=True)
    if not (PYTHON.exists() and PIP.exists()):
        venv.create(VENV, with_pip=True, symlinks=not WINDOWS)
    call(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", requirements)
    record.write_bytes(wanted)


def install_browser():
    """The tests use the system's Chromium. Without one: Debian's where we may install it, or else Playwright's."""
    found = "from tests.harness import system_chromium; raise SystemExit(not system_chromium())"
    if subprocess.call([PYTHON, "-c", found], cwd=ROOT) == 0:
        return
    if sys.platform == "linux" and os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian":
        call("apt-get", "update", "-qq")
        call("apt-get", "install", "-qq", "-y", "--no-install-recommends", "chromium", "fonts-dejavu-core")
    else:
        call(PYTHON, "-m", "playwright", "install", "chromium")


def hand_over(*arguments):
    """Become .venv's Python, so that signals and the exit status are its own. Windows can only wait for it."""
    os.chdir(ROOT)
    if WINDOWS:
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [PYTHON, *arguments])
