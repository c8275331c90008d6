"""Pyodide in Node, with its wheels. What is missing is fetched once, into node_modules."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
PROJECT = HERE.parent.parent
MODULES = PROJECT / "node_modules"
PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--only-binary", ":all:"]


def run(*command):
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr


def install_runtime():
    pinned = json.loads((PROJECT / "package.json").read_text())["devDependencies"]["pyodide"]
    manifest = MODULES / "pyodide" / "package.json"
    if not manifest.exists() or json.loads(manifest.read_text())["version"] != pinned:
        run("npm", "install", "--no-audit", "--no-fund")


def install_packages():
    """The folder is named after the pins, and appears whole or not at all."""
    pins = HERE / "requirements.txt"
    stamp = hashlib.sha256(pins.read_bytes() + " ".join(PLATFORM).encode()).hexdigest()[:12]
    folder = MODULES / ".cache" / f"pyodide-{stamp}"
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as temporary:
            run(sys.executable, "-m", "pip", "download", "--no-deps", *PLATFORM, "-r", pins, "--dest", temporary)
            unpacked = Path(temporary, "unpacked")
            for wheel in Path(temporary).glob("*.whl"):
                shutil.unpack_archive(wheel, unpacked, "zip")
            unpacked.rename(folder)
    return folder


def replay_under_pyodide(visits, folder):
    install_runtime()
    (folder / "visits.json").write_text(json.dumps(visits))
    run("node", HERE / "replay.js", PROJECT, install_packages(), folder)
    return json.loads((folder / "frames.json").read_text())
