"""The nine steps. Each chooses the sentences that are true of the problem in the grid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lstsq.core import to_floats
from lstsq.topics import lesson
from lstsq.topics.guess import Guess
from lstsq.views.drawing import Handle, Shape, Space, shape, space_shapes
from lstsq.views.drawing.space_shapes import Layer
from lstsq.views.engine import Context, Number, Owner
from lstsq.views.parts import own_x, picture
from lstsq.views.parts.controls import setting, slider
from lstsq.views.parts.readouts import answers, style_of
from lstsq.views.parts.worked import writer_of
from lstsq.views.typeset import Child, Html, Matrix, Part, Tinted, as_row, el, equals, formulas, group, sub, write

KEYS = Owner()
FAMILY = Number(KEYS, "family", 0, -lesson.NOTCHES, lesson.NOTCHES)

_GIVEN: tuple[Layer, ...] = ("columns", "b")
_SPANNED: tuple[Layer, ...] = (*_GIVEN, "column-space")
_PROJECTED: tuple[Layer, ...] = (*_SPANNED, "projection", "residual", "right-angle")
_SMALL = 4  # the most rows or columns of a matrix that is written out on a slide


@dataclass(frozen=True)
class Slide:
    title: Html
    telling: Html
    task: Html
    work: Child
    space: Space
    shapes: Sequence[Shape]
    handles: Sequence[Handle]


def _words(
    ctx: Context, name: str, *sentences: str, title: str = "title", task: str = "task"
) -> tuple[Html, Html, Html]:
    rows, columns = ctx.solution.A.shape
    values = {"rows": rows, "columns": columns, "rank": ctx.solution.rank, "new": f"a{sub(columns + 1)}"}
    said = [ctx.say(f"lesson.{name}.{key}", **values) for key in (title, task, *sentences)]
    return said[0], group([sentence, " "] for sentence in said[2:]), said[1]


def _line(*parts: Part) -> Html:
    return el("div.line.scroller", formulas.html(*parts), tabindex=0)


def _combination(columns: int) -> str:
    terms = [f"x{sub(j + 1)}a{sub(j + 1)}" for j in range(columns)]
    return " + ".join(terms if columns <= 3 else [terms[0], "⋯", terms[-1]])


def _plain(ctx: Context, words: tuple[Html, Html, Html], work: Child, parts: Sequence[Layer]) -> Slide:
    """A slide on which b and the columns are dragged."""
    space = Space(ctx)
    return Slide(*words, work, space, space_shapes.standard(space, parts)[0], picture.grid_handles(space))


def _trying(
    ctx: Context, words: tuple[Html, Html, Html], work: Child, guess: Guess, parts: Sequence[Layer], miss: str | None
) -> Slide:
    """A slide on which the point Ax is dragged. A line with the label `miss` joins it to b, unless that is None."""
    space = own_x.space_for(ctx, guess)
    shapes, _ = space_shapes.standard(space, parts, to_floats(guess.x), [guess.point])
    own = space_shapes.attempt(space, guess.point, triangle="projection" in parts, miss=miss or "")
    shapes += own[-1:] if miss is None else own
    return Slide(
        *words, work, space, shapes, picture.grid_handles(space, columns=False) + own_x.own_handles(space, guess)
    )


def _reach(ctx: Context) -> str:
    solution = ctx.solution
    return "everything" if solution.rank == len(solution.b) else "inside" if solution.consistent else "outside"


def _way_to_move_b(ctx: Context) -> str:
    return "drag" if picture.has_rings(ctx) else "type"


def _moving(
    ctx: Context, guess: Guess, name: str, sentences: Sequence[str], work: Child, parts: Sequence[Layer]
) -> Slide:
    """A slide whose task is to move Ax. Where Ax has no ring, it has sliders."""
    way = own_x.way_to_move(ctx, guess)
    sliders = own_x.sliders(ctx, guess) if way == "slide" else None
    return _trying(ctx, _words(ctx, name, *sentences, task=way), [sliders, work], guess, parts, "")


def _data(ctx: Context) -> Slide:
    rows, columns = ctx.solution.A.shape
    title = "title" if rows > columns else "title_few"
    words = _words(ctx, "data", "text", _reach(ctx), title=title, task=_way_to_move_b(ctx))
    return _plain(ctx, words, _line("Ax = ", _combination(columns)), ("axes", *_GIVEN))


def _column_space(ctx: Context) -> Slide:
    guess = own_x.current(ctx)
    work = [_line(Tinted("own", ["Ax"]), " = ", _combination(len(guess.x))), own_x.sliders(ctx, guess)]
    words = _words(ctx, "space", "text", _reach(ctx), task="task" if ctx.solution.rank else "stuck")
    return _trying(ctx, words, work, guess, (*_SPANNED, "path"), None)


def _miss(ctx: Context) -> Slide:
    guess = own_x.current(ctx)
    square, *miss = own_x.written(ctx, [guess.squared_error, *guess.miss])
    signs = [equals(square, *miss).lstrip(), *["+ "] * (len(miss) - 1)]
    terms = [
        formulas.html(
            sign, formulas.Bracketed([entry]) if entry.negative or entry.bottom or entry.power else entry, "² "
        )
        for sign, entry in zip(signs, miss, strict=True)
    ]
    total = formulas.html(Tinted("own", ["‖b − Ax‖²", equals(square), square, " "]))
    # The sliders come first, or they would move under the pointer as the sum takes more lines or fewer.
    work = [own_x.sliders(ctx, guess), el("div.line.squares", total, terms)]
    words = _words(ctx, "miss", "text", task="task" if ctx.solution.rank else "stuck")
    return _trying(ctx, words, work, guess, _SPANNED, "b − Ax")


def _closest(ctx: Context) -> Slide:
    guess = own_x.current(ctx)
    work = [own_x.distances(ctx, guess), own_x.ending(ctx, guess, "lesson.closest.found")]
    return _moving(ctx, guess, "closest", ["one" if ctx.solution.rank == len(guess.x) else "many"], work, _SPANNED)


def _foot(ctx: Context) -> Slide:
    guess, solution = own_x.current(ctx), ctx.solution
    sentences = ["inside" if solution.consistent else "outside", "text"] if solution.rank else ["zero"]
    return _moving(ctx, guess, "foot", sentences, own_x.squares(ctx, guess), _PROJECTED)


def _perpendicular(ctx: Context) -> Slide:
    guess = own_x.current(ctx)
    work = [own_x.dots(ctx, guess), own_x.ending(ctx, guess, "own.found")]
    return _moving(ctx, guess, "perpendicular", ["text", *["inside"] * ctx.solution.consistent], work, _PROJECTED)


def _normal_equation(ctx: Context) -> Slide:
    work, w = [_line("Aᵀ(b − Ax̂) = 0   ⇒   AᵀAx̂ = Aᵀb")], writer_of(ctx)
    if ctx.problem.columns <= _SMALL:
        gram, moment = Matrix(w.table(w.d.gram)), Matrix(w.table([[entry] for entry in w.d.moment]))
        work.append(_line(gram, "x̂", equals(gram, moment), moment))
    else:
        entries = w.numbers(w.d.moment)
        work.append(_line("Aᵀb", equals(*entries), *as_row(entries)))
    words = _words(ctx, "normal", "text", task=_way_to_move_b(ctx) if ctx.solution.rank else "stuck")
    return _plain(ctx, words, work, _PROJECTED)


def _invertible(ctx: Context) -> Slide:
    w = writer_of(ctx)
    determinant = write(w.d.determinant, w.style)
    work = [_line("det AᵀA", equals(determinant), determinant)]
    if ctx.solution.rank == ctx.problem.columns:
        x = formulas.column(answers(ctx.solution).x, w.style, "projection")
        shown = [x] if len(x.rows) <= _SMALL else as_row([row[0] for row in x.rows])
        work.append(_line("x̂ = (AᵀA)⁻¹Aᵀb", equals(x), *shown))
        words = _words(ctx, "invertible", "text", "yes", task="task" if len(x.rows) > 1 else "task_one")
    else:
        words = _words(ctx, "invertible", "text", "no", task="task_no")
    return _plain(ctx, words, work, (*_PROJECTED, "path"))


def _not_invertible(ctx: Context) -> Slide:
    notch = ctx[FAMILY]
    family, space, columns = lesson.member(ctx.problem, ctx.solution, notch), Space(ctx), ctx.problem.columns
    x = to_floats(family.x[:columns])
    shapes, _ = space_shapes.standard(space, _PROJECTED)
    corners = space_shapes.path_corners(space, x)
    if family.added is not None:
        corners += [space.diagram.point] * bool(corners and notch)
        if space.diagram.holds(family.added):
            factor = min(space.stage.factors[:2])
            ends, name = [space_shapes.ORIGIN, space.diagram.place(family.added) * factor], f"column-{columns + 1}"
            shapes.append(shape("arrow", ends, "solutions", name, space_shapes.multiple(factor, columns), width=3))
    shapes += space_shapes.path(corners, "solutions")
    entries, error = own_x.written(ctx, family.x), write(answers(ctx.solution).squared_error, style_of(ctx))
    label, spoken = ctx.say("lesson.singular.slide"), ", ".join(map(str, entries))
    work = [
        el("div.solutions", slider(label, setting(FAMILY), notch, -lesson.NOTCHES, lesson.NOTCHES, None, spoken)),
        _line(Tinted("solutions", ["x̂", equals(*entries), *as_row(entries)])),
        _line("‖b − Ax̂‖²", equals(error), error),
    ]
    opening = "yours" if family.added is None else "added" if columns > 1 else "doubled"
    return Slide(*_words(ctx, "singular", opening, "text"), work, space, shapes, picture.grid_handles(space))


# name: (the slide, and its camera's elevation in degrees)
SLIDES: dict[str, tuple[Callable[[Context], Slide], float]] = {
    "data": (_data, 26),
    "space": (_column_space, 29),
    "miss": (_miss, 26),
    "closest": (_closest, 33),
    "foot": (_foot, 21),
    "perpendicular": (_perpendicular, 30),
    "normal": (_normal_equation, 24),
    "invertible": (_invertible, 38),
    "singular": (_not_invertible, 40),
}
