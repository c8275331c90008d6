import random
import shutil
import subprocess
from fractions import Fraction

import pytest

from lstsq.core.problem import Problem
from lstsq.core.solver import solve_problem
from lstsq.views.documents.blocks import Document, Section, Sentence
from lstsq.views.documents.to_html import to_html
from lstsq.views.documents.to_latex import to_latex
from lstsq.views.documents.to_markdown import to_markdown
from lstsq.views.worked.solution import worked_solution

MARKUP = Sentence([r"<b>50% & $5_a #1 \input{x} ~^|*"])


def worked(rows, language):
    rows = [tuple(entry if isinstance(entry, float) else Fraction(entry) for entry in row) for row in rows]
    problem = Problem(tuple(row[:-1] for row in rows), tuple(row[-1] for row in rows))
    return worked_solution(problem, solve_problem(problem), language)


def every_kind(language):
    chance = random.Random(0)
    problems = [
        [[1, 0, 6], [1, 1, 0], [1, 2, 0]],
        [[0, 1, 2, 0, 6], [0, 1, 2, 1, 0]],
        [[0, 1]],
        [[2**0.5, 1e-200, 1], [1, 0, 2]],
        [[chance.randint(-9, 9) * 10 ** chance.randint(0, 30) for _ in range(13)] for _ in range(40)],
    ]
    documents = [worked(rows, language) for rows in problems]
    return Document(language, documents[0].title, [MARKUP, *(Section(d.title, d.blocks) for d in documents)])


def has_tex(package):
    return shutil.which("pdflatex") and subprocess.run(["kpsewhich", package], capture_output=True).stdout


@pytest.mark.parametrize(("language", "package"), [("en", "amsmath.sty"), ("ko", "kotex.sty")])
def test_latex_compiles_and_stays_on_the_paper(language, package, tmp_path):
    if not has_tex(package):
        pytest.skip(f"needs pdflatex with {package}")
    (tmp_path / "worked.tex").write_text(to_latex(every_kind(language)), encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "worked.tex"]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120)
    log = (tmp_path / "worked.log").read_text(errors="replace")
    assert finished.returncode == 0, log[-2000:]
    assert "Overfull" not in log
    assert "Missing character" not in log


def test_markdown_has_the_steps_and_the_answer():
    text = to_markdown(worked([[1, 0, 6], [1, 1, 0], [1, 2, 0]], "en"))
    assert text.startswith("# Least squares by the normal equations\n\n## Does $Ax = b$ have a solution?")
    assert r"- $R_{2} \leftarrow  R_{2} - 3R_{1}$" in text
    assert "$$\n" + r"\hat{x} = \underset{2\times 1}{\left[\begin{array}{c}5 \\ -3\end{array}\right]}" + "\n$$" in text


def test_text_stays_text():
    document = Document("en", MARKUP, [MARKUP])
    assert "<b>" not in to_html(document.blocks)
    assert r"\input" not in to_latex(document)
    assert r"\<b\>50% \& \$5\_a \#1 \\input{x} \~^\|\*" in to_markdown(document)
