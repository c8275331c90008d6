"""Two predictors: the points and the fitted surface, in Plotly."""

from typing import Any

import numpy as np

from lstsq.core.solution import Array
from lstsq.views.drawing.plotly_scene import Figure, as_text, layout
from lstsq.views.screens.fit_data import window
from lstsq.views.screens.fit_data.study import Study
from lstsq.views.typeset.palette import colour

_MESH = 25


def figure(found: Study) -> Figure:
    """WebGL has single precision, so each axis is drawn from 0 to 1 and its ticks carry the true values."""
    fit, rows = found.fit, found.shown
    b, fitted = fit.solution.b[rows], fit.solution.projection[rows]
    columns = [own.values[rows] for own in found.quantities.values()]
    ranges = [window.around(values, 0.06) for values in (*columns, np.concatenate([b, fitted]))]
    axes = [
        window.axis(window.titled(name, own.unit), ends, own.time, marks=5)
        for (name, own), ends in zip(found.quantities.items(), ranges, strict=False)
    ]
    axes.append(window.axis(window.titled(fit.y, fit.y_unit), ranges[2], marks=5))

    def scaled(axis: int, values: Array) -> Any:
        low, high = ranges[axis]
        with np.errstate(all="ignore"):
            places = ((values - low) / (high - low)).clip(-1e3, 1e3).round(5)
        cells = places.astype(object)
        cells[np.isnan(places)] = None  # a gap
        return cells.tolist()

    def drawn(k: int) -> dict[str, Any]:
        places, texts = np.array([at for at, _ in axes[k]["ticks"]]), [text for _, text in axes[k]["ticks"]]
        marks = {"tickvals": scaled(k, places), "ticktext": texts, "tickfont": {"size": 11}, "range": [0, 1]}
        look = {"gridcolor": colour("rule"), "zeroline": False, "showspikes": False, "showbackground": False}
        return {"title": {"text": as_text(axes[k]["title"]), "font": {"size": 13}}, **marks, **look}

    u, v = (np.linspace(*ends, _MESH) for ends in ranges[:2])
    heights = fit.predict(dict(zip(found.quantities, np.meshgrid(u, v), strict=True)))
    sheet = {"type": "surface", "name": "fit", "x": scaled(0, u), "y": scaled(1, v), "z": scaled(2, heights)}
    sheet |= {"colorscale": [[end, colour("projection")] for end in (0, 1)], "opacity": 0.3, "showscale": False}
    sheet |= {"hoverinfo": "skip", "contours": {name: {"highlight": False} for name in "xyz"}}
    names = [as_text(name) for name in (*found.quantities, fit.y)]
    texts = [
        "<br>".join(f"{name}: {value:.6g}" for name, value in zip(names, point, strict=True))
        for point in zip(*columns, b, strict=True)
    ]
    marker = {"color": colour("b"), "size": 4 if len(rows) <= 60 else 2}
    points = {"type": "scatter3d", "name": "point", "mode": "markers", "marker": marker}
    points |= {name: scaled(k, values) for k, (name, values) in enumerate(zip("xyz", (*columns, b), strict=True))}
    points |= {"text": texts, "hoverinfo": "text", "customdata": found.words, "meta": "lights"}
    ends = [(columns[0], columns[0]), (columns[1], columns[1]), (fitted, b)]
    errors: Figure = {"type": "scatter3d", "name": "residual", "mode": "lines", "hoverinfo": "skip"}
    errors |= {"line": {"color": colour("residual"), "width": 4 if len(rows) <= 60 else 2}}
    for k, (start, end) in enumerate(ends):
        errors["xyz"[k]] = scaled(k, np.column_stack([start, end, start * np.nan])[: found.linked].ravel())
    stage = {f"{name}axis": drawn(k) for k, name in enumerate("xyz")}
    stage |= {"aspectratio": {"x": 1, "y": 1, "z": 0.8}}
    stage |= {"camera": {"eye": {"x": 1.15, "y": -1.45, "z": 0.5}, "center": {"x": 0, "y": 0, "z": -0.24}}}
    margin = dict.fromkeys("lrtb", 0)
    return {"data": [sheet, errors, points], "layout": layout(scene=stage | {"aspectmode": "manual"}, margin=margin)}
