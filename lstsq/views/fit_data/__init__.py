"""The Fit data page: the line through the points and the projection are one picture."""

from lstsq.views.context import PageView

PAGE = PageView(lambda _: {}, uses_grid=False)
