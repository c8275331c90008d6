"""Fitting a model to a table: how A is built from it, the solution, and its statistics."""

from lstsq.topics.fitting.downloads import coefficients_csv, fitted_csv
from lstsq.topics.fitting.export import equation_numbers, grid_cells
from lstsq.topics.fitting.fit import fit
from lstsq.topics.fitting.result import Dependency, Fit
from lstsq.topics.fitting.terms import Term
from lstsq.topics.fitting.variables import TimeAxis

__all__ = [
    "Dependency",
    "Fit",
    "Term",
    "TimeAxis",
    "coefficients_csv",
    "equation_numbers",
    "fit",
    "fitted_csv",
    "grid_cells",
]
