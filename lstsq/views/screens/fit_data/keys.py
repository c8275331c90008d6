"""The page's keys in the state. They describe the table in use, whichever that is; `shelf.py` holds the others."""

from typing import Any

from lstsq.inputs import links
from lstsq.topics.datasets import DATASETS, DEFAULT
from lstsq.topics.fitting.terms import MAX_TERMS
from lstsq.views.engine import Choice, Context, Field, Flag, Key, Number, Numbers, Owner, State, Text, Texts
from lstsq.views.engine.keys import FILE, FILES
from lstsq.views.engine.state import Cameras, Record


class Pairs(Key[list[tuple[str, str]]]):
    """Something for each of some columns, such as `zip,text;day,date`."""

    def parse(self, text: str) -> list[tuple[str, str]]:
        return [(row[0], row[1]) for row in links.read_rows(text) if len(row) == 2]

    def write(self, value: list[tuple[str, str]]) -> str:
        return links.write_rows(value)


def built_in(state: Texts) -> Texts:
    """The data set that supplies whatever the state leaves unsaid."""
    return DATASETS[DATASET.read(state)]


SOURCE = Owner()
DATA = Field(SOURCE, "data", undone=True, defaults=built_in)
DATASET = Choice(SOURCE, "dataset", tuple(dict.fromkeys((DEFAULT, *DATASETS))), undone=True, explicit=True)
PASTED = Field(SOURCE, "_pasted", undone=True)

# How a file or a paste is cut into cells. The cells of a link need none of it.
LAYOUT = Owner()
SHEET = Text(LAYOUT, "_sheet", undone=True)
SEPARATOR = Text(LAYOUT, "_separator", undone=True)
HEADER = Text(LAYOUT, "_header", undone=True)
ENCODING = Text(LAYOUT, "_encoding", undone=True)
DECIMAL = Text(LAYOUT, "_decimal", undone=True)
TOTALS = Text(LAYOUT, "_totals", undone=True)
FILL = Text(LAYOUT, "_fill", undone=True)

MEANING = Owner()
DATE_ORDER = Text(MEANING, "dateorder", undone=True)
CENTURY = Text(MEANING, "century", undone=True)
CLOCK = Text(MEANING, "clock", undone=True)
MISSING = Text(MEANING, "missing", undone=True)
KINDS = Pairs(MEANING, "kinds", [], undone=True)
LEFT_OUT = Pairs(MEANING, "leftout", [], undone=True)
UNITS = Pairs(MEANING, "units", [], undone=True)

MODEL = Owner()
PREDICT = Text(MODEL, "predict", undone=True)
USING = Text(MODEL, "using", undone=True, defaults=built_in)
FAMILY = Choice(MODEL, "model", ("", "line", "polynomial", "basis"), undone=True)
DEGREE = Field(MODEL, "degree", "2", undone=True, defaults=built_in)
BASIS = Field(MODEL, "basis", "1, sin(t), cos(t)", undone=True, defaults=built_in)
INTERCEPT = Flag(MODEL, "intercept", True, undone=True)
ALL_LEVELS = Flag(MODEL, "alllevels", undone=True, defaults=built_in)

IDENTITY = Owner()
FILE_NAME = Text(IDENTITY, "_filename", undone=True)
OWN = Text(IDENTITY, "_fitown", undone=True)  # the number of a table that was typed or pasted here
SAMPLE = Flag(IDENTITY, "_fitsample", undone=True)  # `data` is a built-in set, in which nothing has been typed

MY_LINE = Owner()
GUESS = Text(MY_LINE, "guess", undone=True)
SHOW_BEST = Flag(MY_LINE, "showbest")

# Another table resets these.
VIEWS = Owner()
UNLOCKED = Flag(VIEWS, "_fitunlocked")  # the visitor lets clicks and fingers change their measurements
PASTING = Flag(VIEWS, "_fitpasting")
CORRECTING = Flag(VIEWS, "_fitreading")
WINDOW = Numbers(VIEWS, "_fitview")
BOWL = Numbers(VIEWS, "_fitbowl")
AXES = [Number(VIEWS, name, j, 0, MAX_TERMS) for j, name in enumerate(("_fitacross", "_fitup"))]  # the bowl's terms
GOOD = Record(VIEWS, "_fitgood")  # the recipe of the last fit that worked
BEFORE = Record(VIEWS, "_fitbefore")  # the table that an upload replaced, until that can be read

CAMERAS = Cameras("fit")

KEYS = Owner()
SQUARES = Flag(KEYS, "squares")
MINE = Flag(KEYS, "mine")
SHELVED = Text(KEYS, "_fitshelved")  # the stamp of the table when the shelf last took note of it
BASED_ON = Text(KEYS, "_fitbased")  # the stamp of its cells when they were last put on the shelf or taken from it

OWNERS = (SOURCE, FILES, IDENTITY, LAYOUT, MEANING, MODEL, KEYS, MY_LINE, VIEWS, CAMERAS)
READING = [*LAYOUT, *MEANING]
BY_COLUMN = (KINDS, LEFT_OUT, UNITS)
RECIPE = [FILE, *SOURCE, *READING, *MODEL]  # all that a fit depends on
TABLE = [*RECIPE, *IDENTITY]

# The key of each option of `read_table`.
OPTIONS: dict[str, Key[Any]] = {
    "sheet": SHEET,
    "separator": SEPARATOR,
    "header": HEADER,
    "decimal": DECIMAL,
    "date_order": DATE_ORDER,
    "century": CENTURY,
    "clock": CLOCK,
    "totals": TOTALS,
    "fill": FILL,
    "encoding": ENCODING,
    "missing": MISSING,
    "kinds": KINDS,
}


def has_text(ctx: Context) -> bool:
    """Whether the table is read from a file or a paste, rather than given by its cells."""
    return FILE in ctx or PASTED in ctx


def is_private(ctx: Context) -> bool:
    """Whether the link lacks the table. Nothing that was chosen for it may then be there either."""
    return FILE in ctx or (PASTED in ctx and DATA not in ctx)


def is_measured(ctx: Context) -> bool:
    """Whether the table is somebody's own measurements, rather than a built-in set to play with."""
    return has_text(ctx) or (DATA in ctx and not ctx[SAMPLE])


def is_guarded(ctx: Context) -> bool:
    """Whether a click on the plot, or a finger on a point, might be an accident that changes measurements."""
    return is_measured(ctx) and not ctx[UNLOCKED]


def switch_to(ctx: Context, table: State) -> None:
    """Forget the table in use and all that was chosen for it, and take up another."""
    ctx.restore(TABLE, table)
    ctx.reset(*MY_LINE, *VIEWS, *CAMERAS)
