"""A problem and its answer as blocks of a document, for the screen and for paper."""

from collections.abc import Iterable
from fractions import Fraction

from lstsq.topics.practice.key import AnswerKey
from lstsq.topics.practice.levels import Task
from lstsq.topics.steps.derivation import derive
from lstsq.views.parts.worked import step, step_names
from lstsq.views.parts.worked.solving import family
from lstsq.views.parts.worked.writer import Writer
from lstsq.views.typeset import chain, combination, formulas, write
from lstsq.views.typeset.documents import Abreast, Block, Section
from lstsq.views.typeset.numbers import USUAL
from lstsq.views.typeset.sentences import sentence

_NOT_ASKED = ("system", "perpendicular", "inverse", "projector")


def exactly(entries: Iterable[int]) -> list[Fraction]:
    return list(map(Fraction, entries))


def statement(task: Task, language: str) -> list[Block]:
    A, b = task.problem.A, task.problem.b
    points = ", ".join(f"({row[-1]}, {y})" for row, y in zip(A, b, strict=True))
    given = [chain("A", formulas.matrix(list(map(exactly, A)))), chain("b", formulas.column(exactly(b), role="b"))]
    return [sentence(language, f"practice.level.{task.level}.task", points=points), Abreast(given)]


def _writer(key: AnswerKey, language: str) -> Writer:
    return Writer(derive(key.problem, key.solution), language, USUAL)


def short_answer(task: Task, key: AnswerKey, language: str) -> list[Block]:
    w = _writer(key, language)
    results = [
        chain("AᵀA", formulas.matrix(key.gram)),
        chain("Aᵀb", formulas.column(key.moment)),
        family(w, shapes=False),
        chain("Ax̂", formulas.column(key.exact.projection, role="projection")),
        chain("r", formulas.column(key.exact.residual, role="residual")),
    ]
    blocks: list[Block] = [Abreast(results)]
    if task.level == "fit":
        line = formulas.Tinted("", combination(zip(map(write, key.exact.x), ("", "t"), strict=True)))
        blocks.append(sentence(language, "practice.answer.line", line=line))
    if key.exact.null_basis:
        blocks.append(sentence(language, "practice.answer.family"))
    return blocks


def worked_steps(key: AnswerKey, language: str) -> list[Section]:
    w = _writer(key, language)
    return [step(w, name) for name in step_names(w) if name not in _NOT_ASKED]
