"""One colour for each idea, the same in grid, picture, formula and chart.

The hues follow Okabe and Ito's set for colour-blind readers, darkened or lightened until text in them reads well.
"""

import re

# role: (on light, on dark)
COLOURS = {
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


def colour(role: str) -> str:
    """The role's colour for CSS or a chart; the page fills it in for the current theme."""
    return f"var(--{role})"


def on_light(text: str) -> str:
    """The text with every `colour(role)` filled in, for use outside the app."""
    return re.sub(r"var\(--(\w+)\)", lambda match: COLOURS[match[1]][0], text)


def stylesheet() -> str:
    light, dark = ("".join(f"--{role}:{pair[side]};" for role, pair in COLOURS.items()) for side in (0, 1))
    return (
        f":root{{color-scheme:light;{light}}}:root[data-theme=dark]{{color-scheme:dark;{dark}}}"
        f"@media (prefers-color-scheme:dark){{:root:not([data-theme=light]){{color-scheme:dark;{dark}}}}}"
        + "".join(f".lstsq .{role}{{color:var(--{role})}}" for role in list(COLOURS)[: list(COLOURS).index("sheet")])
    )
