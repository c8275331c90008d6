"""Q and R, with the orthonormal basis drawn on Col A."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np

from lstsq.core import Array, Number, denoise, length
from lstsq.topics.methods.factors import QR, factorise
from lstsq.topics.methods.samples import HARD
from lstsq.topics.pictures import staging
from lstsq.topics.tidy import tidy_step
from lstsq.views.drawing import Shape, Space, right_angle, shape, space_shapes
from lstsq.views.drawing.space_shapes import LAYERS, LEG, ORIGIN
from lstsq.views.engine import Context
from lstsq.views.parts import picture
from lstsq.views.parts.readouts import answers, result, style_of
from lstsq.views.screens.methods.parts import problem_side
from lstsq.views.typeset import Html, Role, about, chain, el, formulas, sub

_ROLE: Role = "solutions"
_READABLE = (1 / 12, 1.2)  # a unit arrow's length, in radii of the picture


def _name(factor: Fraction, index: int) -> str:
    return space_shapes.multiple(factor, index).replace("a", "q")


def _square_grid(space: Space, sheet: Shape, basis: Sequence[Array]) -> tuple[list[Shape], list[str]]:
    """The plane ruled along q₁ and q₂, and the steps from line to line."""
    span = np.array(space.diagram.span)
    corners = np.array(sheet["points"]) @ span.T
    bounds = list(zip(corners.min(axis=0).tolist(), corners.max(axis=0).tolist(), strict=True))
    first, second = ((span @ q).tolist() for q in basis)
    lines, step = staging.rulings(first, second, bounds, space.stage.radius)
    lines += staging.rulings(second, first, bounds, space.stage.radius)[0]
    if not lines:
        return [], []
    ruled = shape("segments", np.array(lines) @ span, "space", "grid", width=1, opacity=0.3)
    return [ruled], [_name(step, 0), _name(step, 1)]


def _figure(ctx: Context, factors: QR) -> Html:
    space = Space(ctx)
    diagram, radius = space.diagram, space.stage.radius
    basis = {i: space.diagram.place(q) for i, q in enumerate(factors.Q.T) if diagram.holds(q)}
    shapes = space_shapes.standard(space, LAYERS - {"path", "right-angle"})[0]
    shapes, steps = [drawn for drawn in shapes if drawn["part"] != "grid"], list[str]()
    if len(basis) == len(diagram.span) == 2:
        ruled, steps = _square_grid(space, shapes[0], list(basis.values()))
        shapes[1:1] = ruled
    factor = Fraction(1) if _READABLE[0] <= 1 / radius <= _READABLE[1] else tidy_step(0.4 * radius)
    size = min(0.35 * float(factor), 0.085 * radius)
    shapes += [mark for u, v in combinations(basis.values(), 2) for mark in right_angle(ORIGIN, u, v, size, _ROLE)]
    if len(basis) == diagram.vectors.rank:
        corners = np.cumsum([ORIGIN, *((q @ diagram.point) * q for q in basis.values())], axis=0)
        for i, (tail, tip) in enumerate(pairwise(corners)):
            if len(basis) > 1 and length(tip - tail) > 1e-9 * radius:
                label = _name(Fraction(1), i)
                shapes.append(shape("arrow", [tail, tip], "projection", "path", f"c{label[1:]}{label}", **LEG))
    for i, q in basis.items():
        part, tip = f"q-{i + 1}", float(factor) * q
        shapes.append(shape("arrow", [ORIGIN, tip], _ROLE, part, _name(factor, i), width=4.5, link=part))
    hint = picture.hint(space) if len(basis) == diagram.vectors.rank else ctx.say("methods.qr.outside")
    return picture.picture(space, shapes, steps, picture.grid_handles(space), hint)


def _formula(ctx: Context, name: str, symbol: str, rows: Sequence[Sequence[Number]], role: str = "") -> Html:
    lights = {(i, j): f'data-lights="q-{j + 1}"' for i, row in enumerate(rows) for j in range(len(row)) if name == "q"}
    shown = formulas.Matrix([[about(entry, 4) for entry in row] for row in rows], role, attributes=lights)
    return result(name, [entry for row in rows for entry in row], ctx.say(f"methods.qr.{name}"), *chain(symbol, shown))


def _details(ctx: Context, factors: QR) -> Html:
    solution = ctx.solution
    if not solution.rank:
        return el("p.card", ctx.say("methods.qr.zero"))
    best = answers(solution).x
    Q = [[denoise(entry, 1) for entry in row] for row in factors.Q.tolist()]
    x = formulas.column(best, style_of(ctx), "projection")
    idea = "idea" if solution.rank == len(best) else "dependent"
    terms = [f"c{sub(i + 1)}q{sub(i + 1)}" for i in range(solution.rank)]
    projection = " + ".join(terms if len(terms) < 4 else [terms[0], "⋯", terms[-1]])
    return el(
        "section.factors",
        el("h2.unseen", ctx.say("methods.topics.qr")),
        el("p.card", ctx.say(f"methods.qr.{idea}", sum=projection)),
        el(
            "div.values",
            el("div.scroller", _formula(ctx, "q", "Q", Q, _ROLE), tabindex=0),
            el("div.scroller", _formula(ctx, "r", "R", factors.R), tabindex=0),
            _formula(ctx, "coordinates", "c", [[entry] for entry in factors.coordinates], "projection"),
            result("x", best, ctx.say("methods.qr.x"), "x̂", formulas.equals(x), x),
        ),
    )


def render(ctx: Context) -> dict[str, Html]:
    factors = factorise(ctx.problem, ctx.solution)
    return problem_side(ctx, "hard", HARD) | {"picture": _figure(ctx, factors), "details": _details(ctx, factors)}
