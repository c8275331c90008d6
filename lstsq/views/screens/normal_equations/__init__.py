"""The Normal equations page: how do I compute x̂ by hand, with my numbers?"""

from lstsq.topics.steps.programs import sources
from lstsq.topics.steps.records import Vector
from lstsq.views.engine import Context, Op, Owner, PageView, Text
from lstsq.views.engine.keys import DECIMALS, PROBLEM, SPACE, WRITING
from lstsq.views.parts import chrome, grid
from lstsq.views.parts.controls import button, copy_button, download_button, icon_button, op, page_link, setting, switch
from lstsq.views.parts.readouts import result
from lstsq.views.parts.worked import document, step, step_names, writer_of
from lstsq.views.parts.worked.writer import Writer
from lstsq.views.typeset import Html, Part, Tinted, chain, el, group, write
from lstsq.views.typeset.documents.to_html import to_html
from lstsq.views.typeset.documents.to_latex import to_latex
from lstsq.views.typeset.documents.to_markdown import to_markdown
from lstsq.views.typeset.formulas import column

KEYS = Owner()
STEP = Text(KEYS, "work")

_WIDEST_SLIDE = 3  # columns of A up to which a formula has room beside its sentence
_WIDEST_AT_FULL_SIZE = 6
_FORMATS = {"LaTeX": ("tex", "application/x-tex", to_latex), "Markdown": ("md", "text/markdown", to_markdown)}
# Where an edit changes the rank under the step being read, its nearest relative takes over.
_STAND_INS = {"inverse": "general", "general": "inverse", "dependence": "reduction"}


def _current(ctx: Context, names: list[str]) -> str | None:
    """The one step on show, or None for all of them. A presentation always goes step by step."""
    asked = ctx[STEP]
    found = next((name for name in (asked, _STAND_INS.get(asked)) if name in names), None)
    return found or (names[0] if ctx.presenting else None)


def _turn(ctx: Context, action: Op) -> None:
    """Relative, so that quick presses of a clicker each count even before the page has answered."""
    names = step_names(writer_of(ctx))
    current = _current(ctx, names)
    place = names.index(current) + action.integer("by", -1, 1) if current else 0
    ctx[STEP] = names[min(max(place, 0), len(names) - 1)]


def _navigation(ctx: Context, names: list[str], current: str | None) -> Html:
    def choice(name: str | None, *label: str) -> Html:
        title = ctx.text(f"steps.{name}.name") if name else None
        return button(label, setting(STEP, name or ""), aria_pressed=name == current, title=title)

    def turn(way: str, by: int, keys: list[str], at_end: bool) -> Html:
        # Outside a presentation the page keys scroll, as they do anywhere else.
        pressed = " ".join(keys if ctx.presenting else keys[:1]) if current else None
        return icon_button(way, ctx.text(f"shell.{way}"), op("turn", by=by), data_keys=pressed, aria_disabled=at_end)

    choices = [
        choice(name, el("b", str(k + 1)), el("span", ctx.say(f"steps.{name}.name"))) for k, name in enumerate(names)
    ]
    whole = None if ctx.presenting else choice(None, ctx.say("steps.page.all"))
    return el(
        "div.step-bar",
        el("div.tabs", whole, choices, role="group", aria_label=ctx.text("steps.page.steps")),
        turn("previous", -1, ["ArrowLeft", "PageUp"], current in (None, names[0])),
        turn("next", 1, ["ArrowRight", "PageDown"], current == names[-1]),
    )


def _worked(w: Writer, names: list[str], current: str | None) -> Html:
    tag = "article.worked" + ".dense" * (w.n > _WIDEST_AT_FULL_SIZE)
    if not current:
        return el(tag, to_html(step(w, name) for name in names))
    return el(
        tag + ".single" + ".slide" * (w.n <= _WIDEST_SLIDE),
        to_html([step(w, current)]),
        data_key=current,  # a fresh element for each step, which starts scrolled to its top
        style=f"counter-reset:step {names.index(current)}",
        tabindex=0,
    )


def _answer(ctx: Context, w: Writer) -> Html:
    def shown(name: str, values: Vector, title: str, symbol: str, value: Part) -> Html:
        return result(name, values, ctx.say(title), *chain(symbol, value))

    title, symbol = ("steps.page.shortest", "x⁺") if w.d.free else ("results.x", "x̂")
    x = shown("x", w.d.shortest, title, symbol, column(w.d.shortest, w.style, "projection"))
    square = w.d.squared_error
    error = shown("squared-error", (square,), "results.square", "‖r‖²", Tinted("residual", [write(square, w.style)]))
    more = el("p", page_link(ctx, "all-solutions", ctx.say("steps.page.see_all"))) if w.d.free else None
    return el("section.answer", x, error, more, aria_label=ctx.text("results.title"))


def _export(ctx: Context) -> Html:
    downloads = [download_button(name, op("download-steps", format=name)) for name in _FORMATS]
    copies = [copy_button(ctx, name, source) for name, source in sources(ctx.problem, ctx.solution).items()]
    return el(
        "section.export",
        switch(ctx, DECIMALS, ctx.say("results.decimals")) if ctx.solution.exact else None,
        [
            el("div", el("p.note", ctx.say(key)), el("div.row", buttons), role="group", aria_label=ctx.text(key))
            for key, buttons in (("steps.page.download", downloads), ("steps.page.copy", copies))
        ],
    )


def _download(ctx: Context, action: Op) -> None:
    if not ctx.stale and action.text("format") in _FORMATS:
        extension, media_type, write = _FORMATS[action.text("format")]
        ctx.offer(f"normal-equations.{extension}", media_type, write(document(writer_of(ctx))))


def render(ctx: Context) -> dict[str, Html]:
    w = writer_of(ctx)
    names = step_names(w)
    current = _current(ctx, names)
    return {
        "heading": chrome.heading(ctx, presentable=True),
        "grid": grid.editor(ctx),
        "examples": grid.gallery(ctx),
        # Step by step, the answer waits for its turn. While a cell is bad, there is nothing to take away.
        "answer": group() if current or ctx.stale else _answer(ctx, w),
        "export": group() if ctx.presenting or ctx.stale else _export(ctx),
        "steps": _navigation(ctx, names, current),
        "worked": _worked(w, names, current),
    }


PAGE = PageView(
    render,
    layout={"side": ["grid", "examples", "answer", "export"], "main": ["steps", "worked"]},
    owners=(PROBLEM, KEYS, WRITING, SPACE),
    actions={"turn": _turn, "download-steps": _download},
)
