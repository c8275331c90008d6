"""The pages, in the order of the navigation. A page's name is its URL, its view's module and its script."""

from functools import cache
from importlib import import_module

from lstsq.views.engine.context import PageView

HOME = "projection"
NAMES = (HOME, "lesson", "normal-equations", "all-solutions", "fit-data", "methods", "practice")


def module_name(page: str) -> str:
    return page.replace("-", "_")


@cache
def view(page: str) -> PageView:
    """Loaded on first use, so that the first picture does not wait for the other pages."""
    found: PageView = import_module(f"lstsq.views.screens.{module_name(page)}").PAGE
    return found
