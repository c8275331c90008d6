"""The Practice page: can I do it myself?"""

from lstsq.views.screens.practice.page import PAGE

__all__ = ["PAGE"]
