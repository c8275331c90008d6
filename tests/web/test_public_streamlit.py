"""The app holds to what Streamlit documents, so that any 1.x from the required one on can run it."""

import ast
import re
import subprocess
import sys
import tomllib

from tests.harness import ROOT

SOURCE = [ROOT / "app.py", *(ROOT / "pages").glob("*.py"), *(ROOT / "lstsq").rglob("*.py")]


def test_only_streamlit_s_public_modules_are_imported():
    imported = set()
    for node in (node for path in SOURCE for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported |= {
                f"{node.module}.{alias.name}" if node.module == "streamlit" else node.module for alias in node.names
            }
    assert {name for name in imported if name.startswith(("streamlit", "runpy"))} == {"streamlit", "streamlit.errors"}


def test_every_option_is_one_that_streamlit_lists(tmp_path):
    command = [sys.executable, "-m", "streamlit", "config", "show"]
    shown = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    sections = re.findall(r"^\[(\w+)\]$(.*?)(?=^\[|\Z)", shown, re.M | re.S)
    listed = {f"{section}.{name}" for section, text in sections for name in re.findall(r"^# (\w+) =", text, re.M)}
    settings = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    used = {f"{section}.{name}" for section, options in settings.items() for name in options}
    for path in SOURCE:
        used |= set(re.findall(r'(?:get_option\("|"--)(\w+\.\w+)', path.read_text(encoding="utf-8")))
    assert "browser.serverAddress" in used and used <= listed


def test_the_client_uses_no_test_attribute_or_global_of_streamlit_s():
    files = [path for path in (ROOT / "lstsq" / "client").rglob("*.*") if path.suffix in (".js", ".css")]
    assert files
    assert [path.name for path in files if re.search("data-test|__streamlit", path.read_text(encoding="utf-8"))] == []
