"""Can I do it myself?"""

from lstsq.web.shell import show

show("practice", side=["task", "work"], main=["picture"], below=["worked", "worksheet"])
