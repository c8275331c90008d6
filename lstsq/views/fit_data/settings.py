"""The page's keys in the state. What is chosen for an upload has private keys, so that none of it enters a link."""

from lstsq.topics.datasets import DATASETS, DEFAULT
from lstsq.views.context import Context

LAYOUT = ("_separator", "_header", "_sheet", "_encoding", "_decimal")  # these only a file or a paste has
READING = (*LAYOUT, "dateorder", "kinds")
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
