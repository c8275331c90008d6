"""Which point of Col A is closest to b?"""

from lstsq.web.shell import show

show("projection", side=["grid", "examples"], main=["picture"], aside=["own", "results"])
