"""Why does software not use (AᵀA)⁻¹Aᵀb?"""

from lstsq.web.shell import show

show("methods", side=["grid", "examples"], main=["picture"], aside=["details"])
