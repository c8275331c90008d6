"""A fit as text: the equation's numbers, A and b for the grid, and CSV downloads."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from lstsq.core.messages import message
from lstsq.inputs.limits import MAX_CELL_CHARACTERS, MAX_COLUMNS, MAX_ROWS
from lstsq.inputs.tables import DateColumn
from lstsq.inputs.tables.arrow import Integers, from_numpy, strings
from lstsq.topics.fitting.result import Fit
from lstsq.topics.fitting.variables import Categories, Variable

LEAST_DIGITS = 4
MOST_DIGITS = 400
# The rounded equation stays this close to the fit at every row, as a share of the range of y.
FAITHFUL = 1e-4

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


def equation_numbers(fit: Fit) -> tuple[Decimal, ...]:
    """The coefficients, each with as few significant digits as still reproduce the curve, and at least four."""
    A, b = fit.solution.A, fit.solution.b
    span = Fraction(b.max()) - Fraction(b.min()) or abs(Fraction(b[0]))
    allowed = Fraction(FAITHFUL) * span / len(fit.terms)
    reaches = np.maximum(A.max(axis=0), -A.min(axis=0)).tolist()
    return tuple(_rounded(x, allowed / Fraction(reach or 1)) for x, reach in zip(fit.unrounded, reaches, strict=True))


def _rounded(value: Fraction, allowed: Fraction) -> Decimal:
    numerator, denominator = Decimal(value.numerator), Decimal(value.denominator)
    for digits in range(LEAST_DIGITS, MOST_DIGITS):
        rounded = Context(digits).divide(numerator, denominator)
        if abs(Fraction(rounded) - value) <= allowed:
            break
    return rounded


def grid_cells(fit: Fit) -> tuple[list[list[str]], list[str]] | None:
    """A and b as cell texts, or None if they do not fit the grid."""
    if fit.rows_used > MAX_ROWS or len(fit.terms) > MAX_COLUMNS:
        return None
    exact, floats = fit.solution.exact, fit.solution
    A = [[_cell(entry) for entry in row] for row in (exact.A if exact else floats.A.tolist())]
    b = [_cell(entry) for entry in (exact.b if exact else floats.b.tolist())]
    return A, b


def _cell(value: Fraction | float) -> str:
    """As a decimal or a fraction if either is short enough to be exact, else to the digits of a float."""
    if isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) < 10**MAX_CELL_CHARACTERS:
        decimal = Context(MAX_CELL_CHARACTERS).divide(Decimal(value.numerator), Decimal(value.denominator))
        for text in (f"{decimal:f}", str(value)):
            if len(text) <= MAX_CELL_CHARACTERS and Fraction(text) == value:
                return text
    return repr(float(value)).removesuffix(".0")


def coefficients_csv(fit: Fit, language: str = "en") -> str:
    """Each term with its coefficient and standard error. Save it as `utf-8-sig`, which Excel recognises."""
    undefined = message(language, "fitting.csv.undefined")
    errors = [undefined if error is None else error for error in fit.standard_errors]
    rows = zip(map(_as_text, fit.terms), fit.coefficients.tolist(), errors, strict=True)
    return _csv([_titles(language, "term", "coefficient", "standard_error"), *rows])


def fitted_csv(fit: Fit, language: str = "en", rows: slice = slice(None)) -> str:
    """Each row used: its line in the file, the predictors, y, the fitted value and the residual.

    `rows` takes a part of them; only a part that starts at the first has the header.
    """
    names = [
        *_titles(language, "line"),
        *map(_as_text, (*fit.predictors, fit.y)),
        *_titles(language, "fitted", "residual"),
    ]
    results = (fit.solution.b, fit.solution.projection, fit.solution.residual)
    predictors = [_as_column(own, fit.rows, rows) for own in fit.predictors.values()]
    columns = [from_numpy(fit.lines[rows]), *predictors, *(from_numpy(values[rows]) for values in results)]
    body = pa.BufferOutputStream()
    table = pa.Table.from_arrays(columns, [str(place) for place in range(len(columns))])
    pyarrow.csv.write_csv(table, body, pyarrow.csv.WriteOptions(include_header=False))
    return ("" if rows.start else _csv([names])) + str(body.getvalue(), "utf-8")


def _as_column(own: Variable, used: Integers, rows: slice) -> pa.Array:
    if isinstance(own, Categories):
        return strings([_as_text(level) for level in own.levels]).take(from_numpy(own.values[rows]))
    if isinstance(own.column, DateColumn):
        texts = from_numpy(own.column.moments[used[rows]]).cast(pa.timestamp("us")).cast(pa.string())
        return pc.replace_substring_regex(texts, r"( 00:00:00)?\.0+$", "")
    return from_numpy(own.values[rows])


def _as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from taking the text for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def _titles(language: str, *keys: str) -> list[str]:
    return [message(language, f"fitting.csv.{key}") for key in keys]


def _csv(rows: Iterable[Sequence[object]]) -> str:
    """Texts are always quoted, so that a semicolon in one starts no new cell where that is the separator."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return out.getvalue()
