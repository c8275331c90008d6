"""A worksheet of different problems and its answer key, as two LaTeX files."""

from collections.abc import Sequence

from lstsq.core import InputError, message
from lstsq.topics.practice.key import answer_key
from lstsq.topics.practice.levels import LEVELS, Task, different_tasks
from lstsq.views.engine import Action, Context, Op
from lstsq.views.parts.controls import download_button, number_field, op, switch
from lstsq.views.screens.practice.keys import COUNT, MIXED, WORKED
from lstsq.views.screens.practice.sheet import Sheet, whole_number
from lstsq.views.screens.practice.statement import short_answer, statement, worked_steps
from lstsq.views.typeset import Html, el
from lstsq.views.typeset.documents import Block, Document, Section
from lstsq.views.typeset.documents.to_latex import to_latex
from lstsq.views.typeset.sentences import Sentence, sentence

MOST = 60
_WRITING_ROOM = 36  # millimetres; three problems fill a page


def _title(task: Task, language: str) -> Sentence:
    level = message(language, f"practice.level.{task.level}.name")
    return sentence(language, "practice.paper.problem", level=level, seed=task.seed)


def worksheet(tasks: Sequence[Task], language: str) -> Document:
    problems = [Section(_title(task, language), statement(task, language), _WRITING_ROOM) for task in tasks]
    opening = [sentence(language, f"practice.paper.{key}") for key in ("name", "instructions")]
    return Document(language, sentence(language, "practice.paper.title"), [*opening, *problems])


def answer_sheet(tasks: Sequence[Task], language: str, *, worked: bool) -> Document:
    def section(task: Task) -> Section:
        key = answer_key(task.problem)
        blocks: list[Block] = [*statement(task, language), *short_answer(task, key, language)]
        if worked:
            return Section(_title(task, language), [*blocks, *worked_steps(key, language)])
        return Section(_title(task, language), blocks, room=2)

    return Document(language, sentence(language, "practice.paper.key_title"), list(map(section, tasks)))


def _count(ctx: Context) -> int | None:
    return whole_number(ctx[COUNT], MOST)


def _download(ctx: Context, action: Op) -> None:
    first, count = Sheet(ctx).task, _count(ctx)
    if not count:
        raise InputError("practice.paper.bad_count", most=MOST)
    tasks = different_tasks(LEVELS if ctx[MIXED] else [first.level], first.seed, count)
    name = f"{'mixed' if ctx[MIXED] else first.level}-{first.seed}"
    if action.text("file") == "key":
        name, document = f"answer-key-{name}", answer_sheet(tasks, ctx.language, worked=ctx[WORKED])
    else:
        name, document = f"worksheet-{name}", worksheet(tasks, ctx.language)
    ctx.offer(f"{name}.tex", "application/x-tex", to_latex(document))


def panel(ctx: Context) -> Html:
    fault = None if _count(ctx) else ctx.say("practice.paper.bad_count", most=MOST)
    files = [
        download_button(ctx.say(f"practice.paper.{name}"), op("practice-download", file=name))
        for name in ("worksheet", "key")
    ]
    return el(
        "details.worksheet",
        el("summary", ctx.say("practice.paper.open")),
        el("p.note", ctx.say("practice.paper.note")),
        el(
            "div.row",
            number_field(ctx, COUNT, ctx.say("practice.paper.count"), invalid=bool(fault)),
            switch(ctx, MIXED, ctx.say("practice.paper.mixed")),
            switch(ctx, WORKED, ctx.say("practice.paper.worked")),
        ),
        el("p.fault", fault, role="alert"),
        el("div.row", files),
    )


ACTIONS: dict[str, Action] = {"practice-download": _download}
