import random
from fractions import Fraction

import pytest

from lstsq.core.problem import Problem
from lstsq.core.solver import solve_problem
from lstsq.topics.steps.derivation import derive
from lstsq.views.parts.worked import document
from lstsq.views.parts.worked.writer import Writer
from lstsq.views.typeset.documents import Document, Section
from lstsq.views.typeset.documents.to_html import to_html
from lstsq.views.typeset.documents.to_latex import to_latex
from lstsq.views.typeset.documents.to_markdown import to_markdown
from lstsq.views.typeset.numbers import USUAL
from lstsq.views.typeset.sentences import Sentence
from tests.views.tex import assert_compiles

MARKUP = Sentence([r"<b>50% & $5_a #1 \input{x} ~^|*"])


def worked(rows, language):
    rows = [tuple(entry if isinstance(entry, float) else Fraction(entry) for entry in row) for row in rows]
    problem = Problem(tuple(row[:-1] for row in rows), tuple(row[-1] for row in rows))
    return document(Writer(derive(problem, solve_problem(problem)), language, USUAL))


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


@pytest.mark.parametrize("language", ["en", "ko"])
def test_latex_compiles_and_stays_on_the_paper(language, tmp_path):
    assert_compiles(to_latex(every_kind(language)), tmp_path)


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
