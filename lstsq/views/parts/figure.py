"""Pictures for use outside the app: notebooks and files."""

import json
from typing import TYPE_CHECKING

from lstsq.core import Solution
from lstsq.topics.pictures.diagram import Vectors
from lstsq.views.drawing import Figure, Space, to_plotly
from lstsq.views.engine import Context
from lstsq.views.parts.picture import standard_scene
from lstsq.views.typeset.palette import on_light

if TYPE_CHECKING:
    from plotly.graph_objects import Figure as PlotlyFigure


def in_light_colours(figure: Figure) -> Figure:
    filled: Figure = json.loads(on_light(json.dumps(figure)))
    return filled


def figure(solution: Solution) -> "PlotlyFigure":
    """The scene of a solved problem as a Plotly figure: Col A, the columns, b, its projection and the residual.

    Lengths and angles are true for every size. With one or two rows the figure is flat. Each trace is named after its
    part, such as "b", "projection" or "column-1".

    >>> import lstsq
    >>> names = {trace.name for trace in lstsq.figure(lstsq.solve([[1, 0], [1, 1], [1, 2]], [6, 0, 0])).data}
    >>> {"column-space", "b", "projection", "residual"} <= names
    True
    """
    from plotly.graph_objects import Figure as PlotlyFigure

    scene = standard_scene(Space(Context("", {}), Vectors.of(solution)), solution)
    return PlotlyFigure(in_light_colours(to_plotly(scene)))
