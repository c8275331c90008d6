"""A paste on the page is a new table. On a cell of the editor, it fills the table from there."""

from contextlib import suppress

from lstsq.core import InputError
from lstsq.inputs import table_edits
from lstsq.inputs.blocks import Block
from lstsq.inputs.tables import brief, read_data
from lstsq.inputs.tables.numerals import marks_of
from lstsq.inputs.tables.reading import NO_HEADER
from lstsq.inputs.tables.rows import is_value, is_word
from lstsq.views.engine import Action, Context, Op
from lstsq.views.parts.controls import button, uncached_op
from lstsq.views.screens.fit_data import editing, loading
from lstsq.views.typeset import el


def _paste(ctx: Context, action: Op) -> None:
    cells, text = editing.editable(ctx) if "row" in action.fields else None, action.text("value")
    if not cells or not text.strip():
        return loading.paste(ctx, action)
    row, column = editing.position(cells, action)
    block = _block(ctx, action, cells, row, column)
    if block is None:
        return None
    if _is_another_table(text, block, cells[0], row, column):
        return loading.paste(ctx, action)
    return editing.edit(lambda _, own, __: _fill(ctx, own, row, column, block), types=True)(ctx, action)


def _is_another_table(text: str, block: Block, names: list[str], row: int, column: int) -> bool:
    """Several columns replace the table if they bring other names, or start in its corner and cannot be part of it."""
    width = max(map(len, block))
    if width == 1 or (row == 0 and column > 0) or block[0] == names[column : column + width]:
        return False
    if column == 0 and (row == 0 or (row == 1 and not editing.has_room(len(block) + 1, width))):
        return True
    with suppress(InputError):
        return read_data(text).reading.header != NO_HEADER
    return _has_names(block)


def _has_names(block: Block) -> bool:
    first, *rest = block
    return (
        any(map(is_word, first))
        and not any(map(is_value, first))
        and any(is_value(text) for row in rest for text in row)
    )


def _block(ctx: Context, action: Op, cells: editing.Cells, row: int, column: int) -> Block | None:
    """None if only the visitor can say whether `2,1` is one cell or two. They are then asked."""
    text, choice = action.text("value"), action.text("split", "")
    lines, rows = table_edits.readings(text)
    if not (lines and rows) or choice:
        return lines if choice == "0" or not rows else rows
    if column > 0 or len(rows[0]) > len(cells[0]) or editing.decimal_mark(ctx, cells, column) == ",":
        return lines
    if len(rows[0]) == len(cells[0]) and (row == len(cells) - 1 or not any(cells[row])):
        return rows
    choices = (
        button(ctx.say(f"fit.data.{name}"), uncached_op("data-paste", row=row, column=column, value=text, split=split))
        for name, split in (("one_column", "0"), ("several_columns", "1"))
    )
    ctx.notices.append(el("p", ctx.say("fit.data.unclear_paste", text=brief(lines[0][0])), choices))
    return None


def _fill(ctx: Context, cells: editing.Cells, row: int, column: int, block: Block) -> None:
    """Names go to the row of names and values below it, wherever they were pasted."""
    if _has_names(block) or (row == 0 and not any(map(is_value, block[0]))):
        editing.write(ctx, cells, 0, column, block[:1])
        block = block[1:]
    marks = {marks_of(text) for texts in block for text in texts}
    if "," in marks and "." not in marks:
        block = [list(map(table_edits.with_point, texts)) for texts in block]
    editing.write(ctx, cells, max(row, 1), column, block)


ACTIONS: dict[str, Action] = {"data-paste": _paste}
