"""How do I compute x̂ by hand, with my numbers?"""

from lstsq.web.shell import show

show("normal-equations", side=["grid", "examples", "answer", "export"], main=["steps", "worked"])
