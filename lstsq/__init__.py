"""Least squares, exact where the input is exact.

>>> import lstsq
>>> s = lstsq.solve([[1, 0], [1, 1], [1, 2]], [6, 0, 0])
>>> [str(entry) for entry in s.exact.x]
['5', '-3']
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lstsq.core.errors import InputError
    from lstsq.core.solution import Solution
    from lstsq.inputs.solving import solve
    from lstsq.inputs.tables import read_table
    from lstsq.topics.fitting import fit
    from lstsq.topics.practice import practice_problem
    from lstsq.views.parts.figure import figure
    from lstsq.web.streamlit.explorer import explorer

__all__ = ["InputError", "Solution", "explorer", "figure", "fit", "practice_problem", "read_table", "solve"]

# Each name is loaded on first use, so that solving never pays for Plotly or the table readers.
_HOMES = {
    "InputError": "core.errors",
    "Solution": "core.solution",
    "explorer": "web.streamlit.explorer",
    "figure": "views.parts.figure",
    "fit": "topics.fitting",
    "practice_problem": "topics.practice",
    "read_table": "inputs.tables",
    "solve": "inputs.solving",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'lstsq' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"lstsq.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
