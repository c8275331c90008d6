"""Shapes, cameras and charts. A picture is a `plot` of shapes, or the shapes of a `Space`."""

from lstsq.views.drawing.plotly_scene import Figure, to_plotly
from lstsq.views.drawing.scene import axis, handle, plot, right_angle, shape
from lstsq.views.drawing.space import Space
from lstsq.views.engine.scenes import Axis, Handle, Plot, Shape, Style, Tick

__all__ = [
    "Axis", "Figure", "Handle", "Plot", "Shape", "Space", "Style", "Tick", "axis", "handle", "plot", "right_angle",
    "shape", "to_plotly",
]  # fmt: skip
