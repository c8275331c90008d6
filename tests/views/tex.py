"""LaTeX is tested by compiling it."""

import shutil
import subprocess

import pytest


def assert_compiles(source, folder):
    """With every character in the fonts, and nothing off the paper."""
    package = "kotex.sty" if "kotex" in source else "amsmath.sty"
    if not (shutil.which("pdflatex") and subprocess.run(["kpsewhich", package], capture_output=True).stdout):
        pytest.skip(f"needs pdflatex with {package}")
    (folder / "document.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "document.tex"]
    finished = subprocess.run(command, cwd=folder, capture_output=True, timeout=300)
    log = (folder / "document.log").read_text(errors="replace")
    assert finished.returncode == 0, log[-2000:]
    assert "Overfull" not in log
    assert "Missing character" not in log
