"""One colour for each idea, the same in grid, picture, formula and chart.

The hues follow Okabe and Ito's set for colour-blind readers, darkened or lightened until text in them reads well.
"""

import re
from typing import Literal, get_args

Surface = Literal["sheet", "rule", "panel", "paper"]
Role = Literal["space", "column", "b", "projection", "residual", "own", "solutions", "ink", "muted", "fault", Surface]

# role: (on light, on dark)
COLOURS: dict[Role, tuple[str, str]] = {
    "space": ("#2677a8", "#7cc4f0"),
    "column": ("#5b5470", "#c9c2dd"),
    "b": ("#c24a00", "#ff9552"),
    "projection": ("#0b50c4", "#79aaff"),
    "residual": ("#007a58", "#3fd6a4"),
    "own": ("#a8347c", "#f293cd"),
    "solutions": ("#8a6400", "#f0c43f"),
    "ink": ("#1b2230", "#e9edf4"),
    "muted": ("#5d6778", "#9ca7b8"),
    "fault": ("#c01c28", "#ff8a8a"),
    "sheet": ("#8ecdf5", "#2f7fb5"),
    "rule": ("#dce1e9", "#2c3544"),
    "panel": ("#f5f7fa", "#19202c"),
    "paper": ("#ffffff", "#10151e"),
}


def colour(role: Role) -> str:
    """The role's colour for CSS or a chart; the page fills it in for the current theme."""
    return f"var(--{role})"


def on_light(text: str) -> str:
    """The text with every `colour(role)` filled in, for use outside the app."""
    light = {colour(role): pair[0] for role, pair in COLOURS.items()}
    return re.sub(r"var\(--\w+\)", lambda match: light[match[0]], text)


def stylesheet() -> str:
    """The colours of both themes, and a class for each role that text can have.

    iOS 16.0 cannot mix colours, so tints are made from channels: `rgb(var(--b-rgb) / 10%)`. `--rgb` has those of the
    element's own role.
    """

    def theme(side: int) -> str:
        channels = {role: " ".join(map(str, bytes.fromhex(pair[side][1:]))) for role, pair in COLOURS.items()}
        return "".join(f"--{role}:{pair[side]};--{role}-rgb:{channels[role]};" for role, pair in COLOURS.items())

    return (
        f".lstsq{{color-scheme:light;--rgb:var(--ink-rgb);{theme(0)}}}"
        f".lstsq[data-theme=dark]{{color-scheme:dark;{theme(1)}}}"
        + "".join(
            f".lstsq .{role}{{color:var(--{role});--rgb:var(--{role}-rgb)}}"
            for role in COLOURS
            if role not in get_args(Surface)
        )
    )
