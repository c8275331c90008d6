"""What calamine does not tell of an ods file: its merged cells, and whether its repeats would fill the memory."""

from dataclasses import dataclass, field
from xml.parsers.expat import ParserCreate

from lstsq.inputs.tables.workbook_size import check_rectangle, check_unpacked

Merge = tuple[tuple[int, int], tuple[int, int]]  # the first and the last cell, as a row and a column from 0


@dataclass
class _Survey:
    merges: dict[str, list[Merge]] = field(default_factory=dict)
    sheet: str = ""
    row: int = 0  # the first of the present run of equal rows
    height: int = 0  # of that run
    column: int = 0
    copies: int = 1  # of the present cell
    widest: int = 0
    earlier_cells: int = 0  # calamine holds all sheets at once
    cells: int = 0
    characters: int = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        def count(name: str) -> int:
            return max(int(attributes.get(name, 1)), 1)

        if tag == "table:table":
            self.sheet, self.row, self.height, self.widest = attributes.get("table:name", ""), 0, 0, 0
            self.earlier_cells += self.cells
            self.cells = 0
        elif tag == "table:table-row":
            self.row, self.height, self.column = self.row + self.height, count("table:number-rows-repeated"), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            first, width = (self.row, self.column), count("table:number-columns-repeated")
            self.column, self.copies = self.column + width, width * self.height
            if (span := count("table:number-rows-spanned")) > 1:
                self.merges.setdefault(self.sheet, []).append((first, (self.row + span - 1, first[1])))
            if any("value" in name or "formula" in name for name in attributes):
                self.widest = max(self.widest, self.column)
                self.cells = (self.row + self.height) * self.widest
                check_rectangle(self.earlier_cells + self.cells, 1)
                self.add(sum(map(len, attributes.values())))
        elif tag == "text:s":
            self.add(count("text:c"))

    def add(self, characters: int) -> None:
        self.characters += characters * self.copies
        check_unpacked(self.characters)


def survey_opendocument(content: bytes) -> dict[str, list[Merge]]:
    """The cells that are merged over several rows, for each sheet."""
    survey, parser = _Survey(), ParserCreate()
    parser.StartElementHandler = survey.start
    parser.CharacterDataHandler = lambda text: survey.add(len(text.strip()))
    parser.Parse(content, True)
    return survey.merges
