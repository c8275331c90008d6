"""The page's keys in the state. What is chosen for an upload has private keys, so that none of it enters a link."""

from lstsq.inputs import links
from lstsq.topics.datasets import DATASETS, DEFAULT
from lstsq.views.engine.context import Context

# Each option of a `Reading`, and its key. Only a file or a paste has those that are private.
KEYS = {
    "sheet": "_sheet",
    "separator": "_separator",
    "header": "_header",
    "decimal": "_decimal",
    "date_order": "dateorder",
    "century": "century",
    "clock": "clock",
    "totals": "_totals",
    "fill": "_fill",
    "encoding": "_encoding",
    "missing": "missing",
    "kinds": "kinds",
}
LAYOUT = tuple(name for name in KEYS.values() if name.startswith("_"))
BY_COLUMN = ("kinds", "leftout", "units")  # each a list of pairs, such as `zip,text;day,date`
READING = (*KEYS.values(), "leftout", "units")
MODEL = ("predict", "using", "model", "degree", "basis", "intercept", "alllevels")
GUESS = ("guess", "showbest")
AXES = ("_fitacross", "_fitup")  # the terms over which the error is drawn
RECIPE = ("data", "dataset", "_pasted", *READING, *MODEL)  # all that a fit depends on

_FILE = "_file-"
_VIEWS = ("_fitview", "_fitbowl", "_fitgood", *AXES)

OPTIONS = (
    *(name for name in RECIPE if not name.startswith("_")),
    *("squares", "mine", *GUESS, "fitcam", "fitflatcam", "fitturn"),
)
UNDOABLE = (*RECIPE, "guess", *(_FILE + name for name in (*READING, *MODEL, "guess")))


def key(ctx: Context, name: str) -> str:
    return _FILE + name if ctx.upload else name


def dataset(ctx: Context) -> str:
    """The built-in data set that supplies whatever the state leaves unsaid."""
    name = ctx.state.get("dataset", "")
    return name if name in DATASETS else DEFAULT


def get(ctx: Context, name: str) -> str | None:
    if ctx.upload:
        return ctx.state.get(_FILE + name)
    return ctx.state[name] if name in ctx.state else DATASETS[dataset(ctx)].get(name)


def pairs(ctx: Context, name: str) -> list[tuple[str, str]]:
    """The entries of a key in `BY_COLUMN`."""
    return [(row[0], row[1]) for row in links.read_rows(get(ctx, name) or "") if len(row) == 2]


def has_text(ctx: Context) -> bool:
    """Whether the table is read from a file or a paste, rather than given by its cells."""
    return bool(ctx.upload) or "_pasted" in ctx.state


def put(ctx: Context, name: str, value: str) -> None:
    ctx.state[key(ctx, name)] = value


def forget(ctx: Context, *names: str) -> None:
    for name in names:
        ctx.state.pop(key(ctx, name), None)


def space_prefix(ctx: Context) -> str:
    return _FILE if ctx.upload else "fit"


def forget_camera(ctx: Context) -> None:
    """Another model has another column space, which the old camera might see edge on."""
    prefix = space_prefix(ctx)
    for name in (f"{prefix}cam", f"{prefix}flatcam", f"{prefix}turn", f"_{prefix}stage", f"_{prefix}basis"):
        ctx.set(name, "")


def start_afresh(ctx: Context) -> None:
    """Forget the data and everything that was chosen for it."""
    forget(ctx, *RECIPE, *GUESS, *_VIEWS)
    forget_camera(ctx)
    for name in ("_fitreading", "_fitpasting"):
        ctx.set(name, "")


def notice_new_file(ctx: Context) -> None:
    """The browser counts its files. One that is only sent again keeps its number, and all that was chosen for it."""
    number = ctx.state.get("_filenumber", "")
    if ctx.upload and ctx.state.get("_fileseen", "") != number:
        start_afresh(ctx)
        ctx.set("_fileseen", number)
