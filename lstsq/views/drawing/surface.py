"""A surface between three axes, with marks on it, as a Plotly figure."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lstsq.core import Array
from lstsq.views.drawing.plotly_scene import Figure, chart_axis, layout
from lstsq.views.engine.scenes import Axis
from lstsq.views.typeset import Role
from lstsq.views.typeset.palette import colour


@dataclass(frozen=True)
class Box:
    """WebGL has single precision, so each axis is drawn from 0 to 1 and its ticks carry the true values."""

    axes: Sequence[Axis]

    def _scaled(self, axis: int, values: ArrayLike) -> object:
        """Lists as deep as the values, with None for a gap."""
        low, high = self.axes[axis]["range"]
        with np.errstate(all="ignore"):
            places = ((np.asarray(values, dtype=float) - low) / (high - low)).clip(-1e3, 1e3).round(4)
        gaps = np.isnan(places)
        return (np.where(gaps, np.array(None), places) if gaps.any() else places).tolist()

    def _trace(self, kind: str, part: str, coordinates: Sequence[Array] | Array) -> Figure:
        scaled = {"xyz"[axis]: self._scaled(axis, values) for axis, values in enumerate(coordinates)}
        return {"type": kind, "name": part, "hoverinfo": "skip", **scaled}

    def sheet(self, part: str, u: Array, v: Array, heights: Array, low: Role, high: Role, opacity: float) -> Figure:
        """`heights` has a row for each v and a column for each u. The colour runs from `low` to `high` with them."""
        return self._trace("surface", part, (u, v, heights)) | {
            "colorscale": [[0, colour(low)], [1, colour(high)]],
            "opacity": opacity,
            "showscale": False,
            "lighting": {"ambient": 0.9, "diffuse": 0.25, "specular": 0},
            "contours": {name: {"highlight": False} for name in "xyz"},
        }

    def line(self, part: str, points: Array, role: Role, width: float) -> Figure:
        """It breaks off at a row of NaN."""
        look = {"color": colour(role), "width": width}
        return self._trace("scatter3d", part, points.T) | {"mode": "lines", "line": look}

    def dots(self, part: str, points: Array, role: Role, size: float, *, hollow: bool = False) -> Figure:
        look = {"color": colour(role), "size": size, "symbol": "circle-open" if hollow else "circle"}
        return self._trace("scatter3d", part, points.T) | {"mode": "markers", "marker": look}

    def figure(self, traces: Sequence[Figure], sides: Sequence[float], eye: Sequence[float], drop: float) -> Figure:
        """The box has these `sides`, and the camera looks from `eye` at a point `drop` below its middle."""
        stage: Figure = {
            "aspectmode": "manual",
            "aspectratio": dict(zip("xyz", sides, strict=True)),
            "camera": {"eye": dict(zip("xyz", eye, strict=True)), "center": {"x": 0, "y": 0, "z": -drop}},
        }
        for k, axis in enumerate(self.axes):
            drawn = chart_axis(axis)
            drawn["title"]["font"] = {"size": 13}
            drawn |= {"range": [-0.01, 1.01], "tickvals": self._scaled(k, drawn["tickvals"]), "tickfont": {"size": 11}}
            stage["xyz"[k] + "axis"] = drawn | {"zeroline": False, "showspikes": False, "showbackground": False}
        return {"data": list(traces), "layout": layout(scene=stage, margin=dict.fromkeys("lrtb", 0))}
