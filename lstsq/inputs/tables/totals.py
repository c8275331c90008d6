"""Rows at either end that sum up the others: known by their label, or by being their sum."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile

import numpy as np

from lstsq.core.dense import Array
from lstsq.inputs.tables.asides import LAST_ROWS
from lstsq.inputs.tables.columns import NumberColumn
from lstsq.inputs.tables.doubts import Answer, Doubt, brief
from lstsq.inputs.tables.numerals import plain_text
from lstsq.inputs.tables.rows import is_word
from lstsq.inputs.tables.table import Table

_NAME_OR_SUMMARY = "max|min|n|count|range|se|sd"
_SUMMARY = re.compile(
    "(?i)(?:(?:grand |sub)?total(?:s|e|es)?|sum|mean|average|avg|median|variance|maximum|minimum"
    "|all|overall|nationwide|world"
    "|s[.]d|std|std?[.]? ?dev|standard (?:deviation|error)|summe|(?:ins)?gesamt|mittelwert|somme|moyenne|ensemble"
    "|suma|promedio|totaal|итого|всего|σ|∑|合[計计]|[総总][計计]|全国|平均"
    f"|합 ?계|총 ?계|총합계?|소계|계|전체|전 ?국|평균값?|표준 ?편차|분산|중앙값|최[대소댓솟]값?|{_NAME_OR_SUMMARY})"
    "[.]? ?(?:[(].*[)])?:?"
)
_LEAST_PARTS = 3
# Sums that agree in this many digits, over all columns, are no coincidence.
_SURE_DIGITS = 6


def is_summary_label(text: str) -> bool:
    return bool(_SUMMARY.fullmatch(text))


def data_rows(table: Table) -> slice:
    """The rows between the summaries at the top and at the bottom. Raises a `Doubt` about a sum that may be chance."""
    top, bottom = _labelled(table, range(1)), table.rows - _labelled(table, range(table.rows)[::-1][:LAST_ROWS])
    if top == 0 and bottom == table.rows > _LEAST_PARTS:
        bottom -= _is_sum(table, table.rows - 1)
        top += bottom == table.rows and _is_sum(table, 0)
    return slice(top, bottom)


def _labelled(table: Table, rows: range) -> int:
    """How many of these rows in turn start with Total, or the like, as no other in that column does."""

    def summary(row: int) -> str:
        label, cells = next(
            ((text, own) for text, own in zip(table.row(row), table.cells, strict=True) if text), ("", None)
        )
        return label if cells and is_summary_label(label) and cells.counts @ cells.places_of([label]) == 1 else ""

    labels = list(takewhile(bool, map(summary, rows)))
    # Max and SD are also names: they count only beside a surer label, and not alone next to the data.
    doubtful = [label for label in labels if re.fullmatch(_NAME_OR_SUMMARY, label.lower())]
    return 0 if doubtful == labels else len(labels) - (doubtful == labels[-1:])


def _is_sum(table: Table, row: int) -> bool:
    texts = table.row(row)
    numbers = {place: plain for place, text in enumerate(texts) if (plain := plain_text(text, table.reading.decimal))}
    others = slice(1, None) if row == 0 else slice(-1)
    neighbours = [table.row(own) for own in range(table.rows)[others][-_LEAST_PARTS:]]
    # Most rows are no larger than their neighbours together, which spares reading whole columns.
    large = [
        place
        for place, plain in numbers.items()
        if abs(float(plain))
        >= 0.99 * sum(abs(float(plain_text(own[place], table.reading.decimal) or 0)) for own in neighbours)
        > 0
    ]
    label = next(
        (text for text, below in zip(texts, neighbours[0], strict=True) if is_word(text) or (below and not text)), None
    )
    if not large or (label is None and (len(large) < len(numbers) or row == 0)):
        return False
    sums = {place: parts for place in large if (parts := _parts(table, place, row, others, numbers[place])) is not None}
    if not sums or (label is None and len(sums) < len(numbers)):
        return False
    # 1, 2, 3, 6 beside 2, 4, 6, 12 is one coincidence, not two.
    telling = {place: parts for place, parts in sums.items() if np.count_nonzero(parts) >= _LEAST_PARTS}
    distinct = {tuple(np.round(parts[:200] / parts.sum(), 9)): numbers[place] for place, parts in telling.items()}
    digits = sum(len(Decimal(plain).normalize().as_tuple().digits) for plain in distinct.values())
    # A label, or its absence where other rows have one, is worth some digits too, and so is a second column.
    evidence = digits and digits + (0 if label is None else 2 if label else 5) + (len(distinct) > 1)
    if evidence < _SURE_DIGITS - (1 if len(distinct) < 2 else 3):
        return False
    if evidence >= _SURE_DIGITS or table.options.totals:
        return True
    answers = Answer("total", "totals", True), Answer("data", "totals", False)
    raise Doubt.of("unclear_total", *answers, line=int(table.lines[row]), text=brief(", ".join(texts)))


def _parts(table: Table, place: int, row: int, others: slice, plain: str) -> Array | None:
    """The column's other values, if they have one sign and add up to this row's, within the rounding of each."""
    column = replace(table, asks=False).column(table.columns[place])
    if not isinstance(column, NumberColumn) or not column.present[row]:
        return None
    parts, total = column.values[others][column.present[others]], float(column.values[row])
    places = len(plain.partition(".")[2]) if "e" not in plain else 0
    slack = 0.5 * 10.0**-places * len(parts) ** 0.5 if abs(total) * 10**places >= 1000 else 0
    with np.errstate(all="ignore"):
        adds_up = abs(parts.sum() - total) <= slack + 1e-12 * abs(total)
    return parts if adds_up and (parts * np.sign(total) >= 0).all() else None
