"""What if AᵀA has no inverse?"""

from lstsq.web.shell import show

show("all-solutions", side=["grid", "examples"], main=["pictures", "controls"], below=["family", "subspaces"])
