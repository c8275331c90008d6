"""The Fit data page: the line through the points and the projection are one picture."""

from lstsq.views.screens.fit_data.page import PAGE

__all__ = ["PAGE"]  # made in `page`, where the names that it imports hide none of this package's modules
