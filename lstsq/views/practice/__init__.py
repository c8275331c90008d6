"""The Practice page: can I do it myself?"""

from lstsq.views.context import PageView

PAGE = PageView(lambda _: {}, uses_grid=False)
