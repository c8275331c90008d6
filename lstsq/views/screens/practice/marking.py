"""The sheet as it was last checked: its verdicts, and how much of the answer the learner may now see."""

from collections.abc import Mapping
from dataclasses import dataclass

from lstsq.core import InputError, Place
from lstsq.inputs.grid import Faults, Texts
from lstsq.topics.practice.checker import PARTS, Verdict, check
from lstsq.topics.practice.entries import Entry, Vector, read_entry
from lstsq.views.screens.practice.sheet import Sheet

SYMBOLS = dict(zip(PARTS, ("AᵀA", "Aᵀb", "x̂", "Ax̂", "r"), strict=True))


def place(part: str, row: int, column: int) -> Place:
    return Place(SYMBOLS[part], row + 1, column + 1 if part == "gram" else None)


def _read(part: str, texts: Texts) -> tuple[list[Entry], Faults]:
    entries: list[Entry] = []
    faults: Faults = {}
    for i, row in enumerate(texts):
        for j, text in enumerate(row):
            try:
                entries.append(read_entry(text))
            except InputError as error:
                faults[i, j] = error.at(place(part, i, j))
    return entries, faults


@dataclass(frozen=True)
class Marking:
    """`verdicts` and `faults` leave out what has been edited since. The rest holds until the next check."""

    verdicts: Mapping[str, Verdict]
    faults: Mapping[str, Faults]
    found: frozenset[str]  # the parts that were right
    slips: Mapping[str, tuple[int, ...]]  # the parts that went wrong by themselves, with the entries to blame
    found_x: Vector | None
    missed_x: Vector | None  # the latest wrong x, which stays in the picture for comparison
    missed_point: Vector | None  # a wrong projection that is not simply A times that x
    is_outside: bool  # whether that lies off Col A by more than its rounding
    is_open: bool  # whether the worked solution is on show

    @property
    def solved(self) -> bool:
        return len(self.found) == len(PARTS)

    @property
    def shows_foot(self) -> bool:
        return self.is_open or bool(self.found & {"x", "projection"})


def mark(sheet: Sheet) -> Marking:
    def vector(part: str, field: str) -> Vector | None:
        entries, faults = _read(part, sheet.handed_in(part, field))
        return [entry.value for entry in entries] if not faults and len(entries) == sheet.right_size(part) else None

    readings = {part: _read(part, texts) for part in PARTS if (texts := sheet.handed_in(part))}
    verdicts = check(sheet.key, {part: entries for part, (entries, faults) in readings.items() if not faults})
    found = frozenset(part for part, verdict in verdicts.items() if verdict.right)
    slips = {
        part: verdicts[part].entries if part in verdicts else ()
        for part in readings
        if part not in found and (part not in verdicts or verdicts[part].kinds != ("carried",))
    }
    unchanged = [part for part in readings if sheet.handed_in(part) == sheet.texts(part)]
    x, point = vector("x", "missed"), None if "projection" in found else vector("projection", "checked")
    return Marking(
        {part: verdicts[part] for part in unchanged if part in verdicts},
        {part: readings[part][1] for part in unchanged},
        found,
        slips,
        vector("x", "checked") if "x" in found else None,
        x,
        None if x and point == sheet.key.point(x) else point,
        bool(point) and not sheet.key.reaches(readings["projection"][0]),
        len(found) == len(PARTS) or bool(sheet.get("open")),
    )


def hand_in(sheet: Sheet) -> None:
    for part in PARTS:
        sheet.hand_in(part)
    verdict = mark(sheet).verdicts.get("x")
    if verdict and not verdict.right:
        sheet.set("x missed", sheet.get("x checked"))
