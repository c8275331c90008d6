"""Two predictors: the points and the fitted surface, in Plotly."""

import numpy as np

from lstsq.topics.pictures.window import around
from lstsq.views.drawing import Figure
from lstsq.views.drawing.plotly_scene import as_text
from lstsq.views.drawing.surface import Box
from lstsq.views.screens.fit_data import window
from lstsq.views.screens.fit_data.study import Study

_MESH = 25


def figure(found: Study) -> Figure:
    fit, rows = found.fit, found.shown
    b, fitted = fit.solution.b[rows], fit.solution.projection[rows]
    columns = [own.values[rows] for own in found.quantities.values()]
    *ranges, heights = around(*columns, np.concatenate([b, fitted]), margin=0.06).ranges
    axes = [
        window.axis(window.titled(name, own.unit), ends, own.time, marks=5)
        for (name, own), ends in zip(found.quantities.items(), ranges, strict=True)
    ]
    box = Box([*axes, window.axis(window.titled(fit.y, fit.y_unit), heights, marks=5)])
    u, v = (np.linspace(*ends, _MESH) for ends in ranges)
    mesh = fit.predict(dict(zip(found.quantities, np.meshgrid(u, v), strict=True)))
    sheet = box.sheet("fit", u, v, mesh, "projection", "projection", 0.3)
    points, feet = np.column_stack([*columns, b]), np.column_stack([*columns, fitted])
    size = 4 if len(rows) <= 60 else 2
    strokes = np.hstack([feet, points, points * np.nan])[: found.linked].reshape(-1, 3)
    names = [as_text(name) for name in (*found.quantities, fit.y)]
    texts = [
        "<br>".join(f"{name}: {value:.6g}" for name, value in zip(names, point, strict=True))
        for point in points.tolist()
    ]
    dots = box.dots("point", points, "b", size)
    dots |= {"text": texts, "hoverinfo": "text", "customdata": found.words, "meta": "lights"}
    return box.figure(
        [sheet, box.line("residual", strokes, "residual", size), dots], (1, 1, 0.8), (1.15, -1.45, 0.5), 0.24
    )
