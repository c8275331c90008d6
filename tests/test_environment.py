"""The set-up behind ./run, in a copy of its own with a real environment and a real pip."""

import shutil
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[1] / "scripts" / "environment.py"
# The libraries load first, as themselves. Then the script believes in the platform that it is given.
START = """import platform, subprocess, sys, venv
sys.platform = sys.argv[1]
from scripts import environment
environment.install("requirements.txt")
environment.hand_over("-c", "import sys; print(sys.prefix); sys.exit(3)")"""


def start(folder, platform):
    done = subprocess.run([sys.executable, "-c", START, platform], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 3, done.stderr
    assert done.stdout.splitlines()[-1] == str(folder / ".venv")
    return "installed" if "Installing" in done.stdout else "started"


def test_it_installs_once_for_each_list_also_where_programs_end_in_exe(tmp_path):
    (tmp_path / "scripts").mkdir()
    shutil.copy(SCRIPT, tmp_path / "scripts")
    (tmp_path / "requirements.txt").write_text("pip\n")
    assert [start(tmp_path, sys.platform) for _ in range(2)] == ["installed", "started"]

    if sys.platform != "win32":
        programs = (tmp_path / ".venv" / "bin").rename(tmp_path / ".venv" / "Scripts")
        (programs / "python.exe").symlink_to((programs / "python").resolve())
        (programs / "python").unlink()
        (programs / "pip").rename(programs / "pip.exe")
    assert start(tmp_path, "win32") == "started"
    (tmp_path / "requirements.txt").write_text("pip>=1\n")
    assert [start(tmp_path, "win32") for _ in range(2)] == ["installed", "started"]
