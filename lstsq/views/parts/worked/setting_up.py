"""From Ax = b to the normal equations."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lstsq.topics.steps.derivation import negated
from lstsq.views.parts.worked.writer import Writer
from lstsq.views.typeset import Matrix, Part, Tinted, Written, chain, combination, joined, sub
from lstsq.views.typeset.algebra import ZERO, products
from lstsq.views.typeset.documents import Block, Display, Math, Product

_LONGEST_ROW_OF_UNKNOWNS = 4
_MOST_TAB_STOPS = 16


def solvability(w: Writer) -> Iterator[Block]:
    rank = len(w.d.pivots)
    yield w.say("system.given", m=w.m, n=w.n)
    yield Display([chain([w.A, w.unknowns("x")], w.b)])
    if not w.d.exact:
        yield w.say("system.rounded")
    yield w.say("system.reduce")
    marks = {} if w.d.consistent else {(rank, j): 'class="changed"' for j in range(w.n + 1)}
    reduced = replace(reduced_form(w, w.n + 1, rank + (not w.d.consistent)), augmented=True, attributes=marks)
    yield Display([chain("rref [A | b]", reduced)])
    yield w.say("system.solvable") if w.d.consistent else w.say("system.unsolvable", row=rank + 1)


def reduced_form(w: Writer, width: int, rank: int) -> Matrix:
    """The first `width` columns of the reduced [A | b], with a long run of zero rows cut short."""
    shown: list[Sequence[Part]] = list(w.table([row[:width] for row in w.d.reduced_system[: rank + 3]]))
    if w.m > rank + 3:
        shown[-2] = ["⋮"] * width
    return Matrix(shown, shape=(w.m, width))


def perpendicularity(w: Writer) -> Iterator[Block]:
    yield w.say("perpendicular.closest")
    if w.n <= _LONGEST_ROW_OF_UNKNOWNS:
        yield Display([chain("r", "b − Ax̂", _residual_of_unknowns(w))])
    yield w.say("perpendicular.columns")
    yield Display([_dot_with_residual(w, j) for j in range(w.n)])
    yield w.say("perpendicular.stack")
    zero = Matrix([[ZERO]] * w.n, shape=(w.n, 1))
    yield Display(
        [chain("Aᵀ(b − Ax̂)", [w.transpose, w.tall([[name] for name in _residual_names(w)], "residual")], zero)]
    )
    yield w.say("perpendicular.expand")
    yield Display([["AᵀAx̂ = Aᵀb"]], boxed=True)


def _residual_names(w: Writer) -> list[str]:
    return ["r" + sub(i + 1) for i in w.d.sample]


def _residual_of_unknowns(w: Writer) -> Matrix:
    rows = [w.numbers([w.d.b[i], *map(negated, w.d.A[i])]) for i in w.d.sample]
    return w.tall(
        [[Tinted("residual", combination(zip(row, ["", *w.names], strict=True)))] for row in rows], "residual"
    )


def _dot_with_residual(w: Writer, j: int) -> Math:
    """a₁·r, first in the entries of r and then in the unknowns."""
    sides: list[Part | list[Part]] = [f"a{sub(j + 1)} · r"]
    if len(w.d.sample) == w.m:
        sides.append(combination(zip(w.columns[j], _residual_names(w), strict=True)))
    coefficients = w.numbers([w.d.moment[j], *map(negated, w.d.gram[j])])
    terms = list(zip(coefficients, ["", *w.names], strict=True))
    if w.n <= _LONGEST_ROW_OF_UNKNOWNS + 2:
        sides.append(combination(terms))
    else:
        sides.append(combination([*terms[:3], (Written(False, "1"), "⋯"), terms[-1]]))
    return chain(*(side for side in sides if side != [ZERO]), ZERO)


def products_of_columns(w: Writer) -> Iterator[Block]:
    gram, moment = w.matrix(w.d.gram), w.column(w.d.moment)
    yield w.say("products.gram")
    yield _product(w, "AᵀA", w.A, {f"a{sub(j + 1)}": column for j, column in enumerate(w.columns)}, gram)
    yield w.say("products.moment")
    yield _product(w, "Aᵀb", w.b, {"b": w.entries(w.d.b)}, moment)
    yield w.say("products.equations", n=w.n)
    yield Display([chain([gram, w.unknowns("x̂")], moment)], boxed=True)


def dot_product(w: Writer, name: str, left: Sequence[Written], right: Sequence[Written], value: Part) -> Math:
    return chain(name, joined(w.gapped(products(left, right), ["⋯"]), " + "), value)


def _marked(matrix: Matrix, attributes: str) -> Matrix:
    """The same attributes on every entry, with `{i}` and `{j}` for its row and column, counted from 1."""
    places = [(i, j) for i, row in enumerate(matrix.rows) for j in range(len(row))]
    return replace(matrix, attributes={(i, j): attributes.format(i=i + 1, j=j + 1) for i, j in places})


def _product(w: Writer, name: str, right: Matrix, columns: dict[str, Sequence[Written]], result: Matrix) -> Product:
    """Pointing at an entry lights a row of Aᵀ, a column of `right`, and the same two columns in the grid."""
    key, in_grid = ("moment", "b") if "b" in columns else ("gram", "column-{j}")
    readouts = {
        f"{key}-{i + 1}-{j + 1}": dot_product(w, f"a{sub(i + 1)} · {other}", w.columns[i], column, result.rows[i][j])
        for i in range(w.n)
        for j, (other, column) in enumerate(columns.items())
    }
    row, column = key + "-row-{i}", key + "-column-{j}"
    lights = f'data-lights="{key}-{{i}}-{{j}} {row} {column} column-{{i}} {in_grid}"'
    formula = chain(
        name,
        [_marked(w.transpose, f'data-link="{row}"'), " ", _marked(right, f'data-link="{column}"')],
        _marked(result, f'{lights} tabindex="{0 if len(readouts) <= _MOST_TAB_STOPS else -1}"'),
    )
    return Product(formula, w.say("products.hint", name=name), readouts, example=f"{key}-1-{len(columns)}")
