"""The All solutions page: what if AᵀA has no inverse?"""

from lstsq.views import grid
from lstsq.views.context import PageView

PAGE = PageView(lambda ctx: {"grid": grid.editor(ctx)})
