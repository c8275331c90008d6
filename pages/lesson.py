"""The whole argument, one step at a time; also the lecturer's slides."""

from lstsq.web.shell import show

show("lesson", side=["grid", "work", "examples"], main=["picture"])
