"""Solving the normal equations, whether or not AᵀA has an inverse."""

from collections.abc import Iterable, Iterator

from lstsq.topics.steps.derivation import negated
from lstsq.topics.steps.records import Divide, Operation, RowStep, Subtract, Swap, Vector
from lstsq.views.parts.worked.setting_up import reduced_form
from lstsq.views.parts.worked.writer import Writer
from lstsq.views.typeset import Matrix, Part, Written, chain, combination, joined, roughly, sub
from lstsq.views.typeset.algebra import factor, times
from lstsq.views.typeset.documents import Aside, Block, Display, Math, Move

_MOST_MOVES_UNFOLDED = 8
_ONE = Written(False, "1")


def _listed(letter: str, indices: Iterable[int]) -> str:
    return ", ".join(letter + sub(index + 1) for index in indices)


def dependence(w: Writer) -> Iterator[Block]:
    pivots = w.d.pivots
    if pivots:
        yield w.say("dependence.pivots", columns=_listed("a", pivots), rank=len(pivots))
        yield Display([chain("rref A", reduced_form(w, w.n, len(pivots)))])
        yield w.say("dependence.weights")
    else:
        yield w.say("dependence.zero")
    names = ["a" + sub(k + 1) for k in pivots]
    yield Display(
        [chain(f"a{sub(f.column + 1)}", combination(zip(w.numbers(f.weights), names, strict=True))) for f in w.d.free]
    )
    yield w.say("dependence.singular")


def row_reduction(w: Writer) -> Iterator[Block]:
    steps = w.d.reduction
    yield w.say("reduction.start")
    yield Display([chain("[AᵀA | Aᵀb]", w.matrix(w.d.augmented, augmented=True))])
    moves = [_move(w, step) for step in steps]
    if len(moves) > _MOST_MOVES_UNFOLDED:
        count = sum(len(step.operations) for step in steps[:-1])
        yield Aside(w.say("reduction.folded", count=count), moves[:-1])
        moves = moves[-1:]
    yield from moves
    if not steps:
        yield w.say("reduction.already")
    if w.d.free:
        yield w.say("reduction.zero_rows")
    else:
        yield w.say("reduction.unique")
        yield Display([chain("x̂", *w.answer(w.d.x))], boxed=True)


def _move(w: Writer, step: RowStep) -> Move:
    kinds = {type(operation) for operation in step.operations}
    caption = "clear" if Subtract in kinds else "divide" if Swap not in kinds else "both" if Divide in kinds else "swap"
    changed = {operation.row for operation in step.operations}
    changed |= {operation.other for operation in step.operations if isinstance(operation, Swap)}
    marks = {(i, j): 'class="changed"' for i in changed for j in range(w.n + 1)}
    pivot = (w.d.pivots.index(step.column), step.column)
    marks[pivot] = 'class="pivot changed"' if pivot in marks else 'class="pivot"'
    matrix = w.matrix(step.matrix, augmented=True, attributes=marks)
    return Move(
        w.say(f"reduction.{caption}", column=step.column + 1),
        [_operation(w, operation) for operation in step.operations],
        [roughly(matrix) or "∼ ", matrix],
    )


def _operation(w: Writer, operation: Operation) -> Math:
    row = "R" + sub(operation.row + 1)
    match operation:
        case Swap(_, other):
            return [f"{row} ↔ R{sub(other + 1)}"]
        case Subtract(_, multiple, source):
            return [f"{row} ← ", *combination([(_ONE, row), (w.number(negated(multiple)), "R" + sub(source + 1))])]
        case Divide(_, divisor):
            by = w.number(divisor)
            if w.style.form == "decimals" or not by.exact or by.power or "." in by.top:
                return [f"{row} ← {row} ÷ ", factor(by)]
            return [f"{row} ← ", Written(by.negative, by.bottom or "1", "" if by.top == "1" else by.top), row]


def inversion(w: Writer) -> Iterator[Block]:
    d = w.d
    sides: list[Part | list[Part]] = []
    if w.n == 2:
        (p, q), (_, s) = w.table(d.gram)
        sides = [[times(p, s), " − ", times(q, q)]]
    elif w.n > 2:
        sides = [joined(([factor(w.number(value))] for value in d.pivot_values), " · ")]
    yield w.say("inverse.determinant_of_pivots" if w.n > 2 else "inverse.determinant")
    yield Display([[*chain("det(AᵀA)", *sides, w.number(d.determinant)), " ≠ 0"]])

    scale, rows = w.factored(d.inverse, d.determinant)
    inverse: list[Part] = [*scale, Matrix(rows, shape=(w.n, w.n))]
    yield w.say("inverse." + {1: "reciprocal", 2: "two_by_two"}.get(w.n, "by_reduction"))
    yield Display([chain("(AᵀA)⁻¹", inverse)])
    yield w.say("inverse.multiply")
    yield Display([chain("x̂", "(AᵀA)⁻¹Aᵀb", [*inverse, " ", w.column(d.moment)], *w.answer(d.x))], boxed=True)
    yield Aside(w.say("inverse.cancel"), [w.say("inverse.square" if w.m == w.n else "inverse.tall", m=w.m, n=w.n)])


def _parameters(w: Writer) -> list[str]:
    return ["t"] if len(w.d.free) == 1 else ["t" + sub(k + 1) for k in range(len(w.d.free))]


def family(w: Writer, *, shapes: bool = True) -> Math:
    """x̂, with a parameter for each free variable."""

    def column(entries: Vector) -> Matrix:
        return w.column(entries) if shapes else Matrix(w.column(entries).rows)

    directions: list[Math] = [[t, column(free.null_vector)] for t, free in zip(_parameters(w), w.d.free, strict=True)]
    return chain("x̂", joined([[column(w.d.x)], *directions], " + "))


def general_solution(w: Writer) -> Iterator[Block]:
    d, parameters = w.d, _parameters(w)
    yield w.say("general.free", unknowns=_listed("x̂", (free.column for free in d.free)))
    yield Display([chain(w.names[j], _unknown(w, j, parameters)) for j in range(w.n)])
    yield w.say("general.family", parameters=", ".join(parameters))
    yield Display([family(w)], boxed=True)
    yield w.say("general.same" if w.numbers(d.x) == w.numbers(d.shortest) else "general.shortest")
    yield Display([chain("x⁺", "A⁺b", *w.answer(d.shortest))])


def _unknown(w: Writer, j: int, parameters: list[str]) -> list[Part]:
    """One entry of the general solution. A free variable is its parameter exactly, however rounded the rest."""
    for t, free in zip(parameters, w.d.free, strict=True):
        if free.column == j:
            return [t]
    numbers = w.numbers([w.d.x[j], *(free.null_vector[j] for free in w.d.free)])
    return combination(zip(numbers, ["", *parameters], strict=True))
