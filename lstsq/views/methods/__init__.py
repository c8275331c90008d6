"""The Methods page: why does software not use (AᵀA)⁻¹Aᵀb?"""

from lstsq.views import grid
from lstsq.views.context import PageView

PAGE = PageView(lambda ctx: {"grid": grid.editor(ctx)})
