"""A fit as CSV files. Texts are always quoted, so that a semicolon in one starts no new cell where that separates."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import timedelta

import numpy as np

from lstsq.core import message
from lstsq.inputs.tables import DateColumn
from lstsq.inputs.tables.cells import Cells, Integers, number_text
from lstsq.inputs.tables.objects import text_of
from lstsq.topics.fitting.result import Fit
from lstsq.topics.fitting.variables import Categories, Variable

_MANY_ROWS = 1000
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


def coefficients_csv(fit: Fit, language: str = "en") -> str:
    """Each term with its coefficient, its standard error and, if any needs one, a note on what it measures.

    Save it as `utf-8-sig`, which Excel recognises.
    """
    undefined = _quoted(message(language, "fitting.csv.undefined"))
    notes = [" ".join(message(language, key, **values) for key, values in term.notes()) for term in fit.model]
    columns = {
        "term": [_quoted(_as_text(term)) for term in fit.terms],
        "coefficient": list(map(repr, fit.coefficients.tolist())),
        "standard_error": [undefined if error is None else repr(error) for error in fit.standard_errors],
    } | ({"note": [_quoted(_as_text(note)) for note in notes]} if any(notes) else {})
    return _lines([map(_quoted, _titles(language, *columns)), *zip(*columns.values(), strict=True)])


def fitted_csv(fit: Fit, language: str = "en", rows: slice = slice(None)) -> str:
    """Each row used: its line in the file, the predictors, y, the fitted value and the residual.

    `rows` takes a part of them; only a part that starts at the first has the header.
    """
    names = map(_as_text, (*fit.predictors, fit.y))
    header = map(_quoted, (*_titles(language, "line"), *names, *_titles(language, "fitted", "residual")))
    results = (fit.solution.b, fit.solution.projection, fit.solution.residual)
    predictors = [_column(own, fit.rows, rows) for own in fit.predictors.values()]
    columns = [fit.lines[rows], *predictors, *(values[rows] for values in results)]
    return ("" if rows.start else _lines([header])) + _body(columns)


def _body(columns: list[Cells | np.ndarray]) -> str:
    if len(columns[0]) >= _MANY_ROWS:
        with suppress(ImportError):  # a browser has no Arrow
            from lstsq.topics.fitting.arrow_csv import csv_lines

            return csv_lines(columns)
    return _lines(zip(*map(_texts, columns), strict=True))


def _column(own: Variable, used: Integers, rows: slice) -> Cells | np.ndarray:
    if isinstance(own, Categories):
        return Cells("".join(f"{_as_text(level)}\0" for level in own.levels).encode(), own.values[rows])
    if not isinstance(own.column, DateColumn):
        return own.values[rows]
    moments = own.column.moments[used[rows]]
    if own.column.clock:
        return Cells.of([text_of(timedelta(microseconds=moment)) for moment in moments.tolist()])
    texts = moments.astype("datetime64[us]").astype("S27").tobytes()  # 26 characters and a NUL
    return Cells(
        texts.replace(b".000000", b"").replace(b"T00:00:00\0", b"\0").replace(b"T", b" "), np.arange(len(moments))
    )


def _texts(column: Cells | np.ndarray) -> Iterable[str]:
    if isinstance(column, Cells):
        return map(list(map(_quoted, column.texts())).__getitem__, column.codes.tolist())
    return map(number_text, column.tolist())


def _as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from taking the text for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _titles(language: str, *keys: str) -> Sequence[str]:
    return [message(language, f"fitting.csv.{key}") for key in keys]


def _lines(rows: Iterable[Iterable[str]]) -> str:
    return "".join([",".join(row) + "\n" for row in rows])
