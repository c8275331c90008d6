"""The words around the pictures: the verdict, the four subspaces, and the general solution."""

from collections.abc import Iterable

from lstsq.core import Solution, known
from lstsq.topics.solutions.family import Family, difference, squared_length
from lstsq.topics.solutions.swing import END, Swing, stretch
from lstsq.views.engine import Context, per_language
from lstsq.views.parts.controls import page_link
from lstsq.views.parts.readouts import answers, decimals_switch, pythagoras, style_of
from lstsq.views.screens.all_solutions.readouts import solution_entries, written
from lstsq.views.screens.all_solutions.situation import Chosen, Situation
from lstsq.views.screens.all_solutions.steering import keeping, swing_names
from lstsq.views.typeset import Child, Html, Matrix, Part, Tinted, el, formulas, group, sub, sup
from lstsq.views.typeset.algebra import chain, combination, joined
from lstsq.views.typeset.numbers import NumberStyle, Written, decimal, write_all

_DIGITS = 3  # of a rounded number in a sentence


def verdict(ctx: Context, now: Situation) -> Html:
    swing, free = now.swing, now.problem.columns - now.solution.rank
    names: dict[str, object] = {"free": free, **(swing_names(swing) if swing else {})}
    shape = "all" if not now.solution.rank else {1: "line", 2: "plane"}.get(free, "flat")
    if not swing:
        keys = ["many", "dependent", shape]
    elif now.chosen:
        keys = ["many", "landed", "jumped" if swing.is_needed else "stayed", shape]
    elif now.position:
        keys = ["still_one", "running" if swing.is_needed else "staying"]
        times = decimal(stretch(now.position), _DIGITS)
        names["times"] = formulas.number(times)
    else:
        keys = ["one", "independent"]
    title, *sentences = (ctx.say(f"solutions.verdict.{key}", **names) for key in keys)
    said = el("div", el("p", title), el("p", [[sentence, " "] for sentence in sentences]), role="status")
    return el("div.verdict", said, keeping(ctx, now), data_swung=now.position > 0)


@per_language(64)
def subspaces(ctx: Context, rows: int, columns: int, rank: int) -> Html:
    """Each space as a strip with one block for each dimension, shared between two perpendicular subspaces."""

    def part(name: str, symbol: str, role: str, size: int) -> Html:
        return el(f"span.{role}", formulas.html(f"{symbol}: {size}"), data_result=name, data_value=size)

    def strip(letter: str, whole: int, first: tuple[str, str, str], second: tuple[str, str, str]) -> Html:
        blocks = [el(f"span.{(first if k < rank else second)[2]}") for k in range(whole)]
        names = [part(*first, rank), formulas.html("⊥"), part(*second, whole - rank)]
        space = formulas.html(f"{letter} ∈ ℝ{sup(whole)}")
        return el("div.strip", space, el("div.blocks", blocks, aria_hidden="true"), el("div.parts", names))

    return el(
        "section.subspaces",
        el("h2", ctx.say("solutions.subspaces")),
        strip("x", columns, ("row-space", "Row A", "column"), ("nullity", "Null A", "solutions")),
        strip("b", rows, ("rank", "Col A", "space"), ("left-nullity", "Null Aᵀ", "residual")),
    )


def _column(entries: Iterable[Written], role: str) -> Matrix:
    return Matrix([[entry] for entry in entries], role)


def _card(ctx: Context, name: str, *body: Child) -> Html:
    title, text = (ctx.say(f"solutions.{name}.{key}") for key in ("title", "text"))
    return el("section.card", el("h2", title), el("p", text), body)


def _display(*parts: Part) -> Html:
    return el("div.shown.scroller", formulas.html(*parts), tabindex=0)


@per_language(32)
def _general(ctx: Context, style: NumberStyle, solution: Solution, family: Family, in_grid: bool) -> Html:
    """What is the same for every x."""
    basic, shortest = (solution_entries(style, solution, family, x) for x in (family.basic, family.shortest))
    same = family.basic == family.shortest if family.exact else basic == shortest
    terms: list[list[Part]] = [[_column(basic, "ink")]]
    relations = []
    for j, entries in zip(family.free, family.null_basis, strict=True):
        vector = known(entries, family.exact)
        terms.append([Tinted("own", [f"x{sub(j + 1)}"]), formulas.column(vector, style, "solutions")])
        weights = write_all([-entry for entry in vector[:j]], style)
        others = combination((weight, f"a{sub(k + 1)}") for k, weight in enumerate(weights))
        relations.append(_display(*chain(f"a{sub(j + 1)}", others)))
    steps = el("p", page_link(ctx, "normal-equations", ctx.say("solutions.general.steps"))) if in_grid else None
    every = _display(*chain(Tinted("own", ["x"]), joined(terms, " + ")))
    marked = _display(*chain(Tinted("projection", ["x⁺ = A⁺b"]), _column(shortest, "projection")))
    remark = el("p", ctx.say("solutions.marked.same" if same else "solutions.marked.differ"))
    return group(_card(ctx, "general", relations, every, steps), _card(ctx, "marked", marked, remark))


def _pythagoras(ctx: Context, chosen: Chosen) -> Html:
    x, shortest = chosen.x, chosen.family.shortest
    squares = [squared_length(v) for v in (x, shortest, difference(x, shortest))]
    numbers = written(ctx, squares, chosen.family.exact, slid=x != shortest)
    return _card(ctx, "why", pythagoras(("‖x‖²", "‖x⁺‖²", "‖x − x⁺‖²"), ("own", "projection", "solutions"), numbers))


def _ending(ctx: Context, swing: Swing) -> Html:
    """What the end of the swing does to the numbers that stay still until then."""
    if not swing.is_needed:
        return _card(ctx, "no_jump")
    errors, lines = written(ctx, [answers(swing.at(position)[1]).squared_error for position in (0, END)]), []
    for when, error in zip(("before", "after"), errors, strict=True):
        formula = formulas.html(Tinted("residual", chain("‖b − Ax̂‖²", error)))
        lines += [el("dt", ctx.say(f"solutions.jump.{when}")), el("dd", formula)]
    return _card(ctx, "jump", el("dl.jump", lines))


def details(ctx: Context, now: Situation) -> Html:
    ending = _ending(ctx, now.swing) if now.swing else None
    if now.chosen:  # the end of a swing comes first, since it explains what has just happened
        general = _general(ctx, style_of(ctx), now.solution, now.chosen.family, not now.swing)
        rows: list[Child] = [ending, [general, _pythagoras(ctx, now.chosen)]]
    else:
        rows = [[_card(ctx, "bowl"), _card(ctx, "nearly"), ending]]
    return group([el("div.cards", row) for row in rows if row], decimals_switch(ctx, now.solution.exact is not None))
