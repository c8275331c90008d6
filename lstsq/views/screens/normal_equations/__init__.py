"""The Normal equations page: how do I compute x̂ by hand, with my numbers?"""

from lstsq.views.screens.normal_equations.page import PAGE

__all__ = ["PAGE"]
