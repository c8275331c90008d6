"""Can I do it myself?"""

from lstsq.web.shell import show

show("practice", side=["task", "work", "feedback", "worked", "worksheet"], main=["picture"])
