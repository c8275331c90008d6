"""The keys that several pages share, or that any page must know. A page's own keys are declared in its screen."""

from lstsq.core.messages import LANGUAGES
from lstsq.views.engine.state import Cameras, Choice, Field, Flag, Owner, Preference, Records, Text

# The browser adds these to each request, and they are not sent back.
CLIENT = Owner()
ORIGIN = Field(CLIENT, "_origin", "/")
ATTACHED = Text(CLIENT, "_attached")  # the id of the file that comes with the request
UPLOAD = Text(CLIENT, "_upload")  # the host's token for it

SHELL = Owner()
BROWSER_LANGUAGE = Choice(SHELL, "_lang", tuple(LANGUAGES))
LANGUAGE = Preference(SHELL, "lang", tuple(LANGUAGES), otherwise=BROWSER_LANGUAGE)
THEME = Preference(SHELL, "theme", ("auto", "light", "dark"))
VIEW = Choice(SHELL, "view", ("page", "present", "embed"))
SHARING = Flag(SHELL, "_share", passing=True)
SAVING = Flag(SHELL, "_save", passing=True)
ERASING = Text(SHELL, "_erasing", passing=True)  # the place at which erasing waits for its second press
UNCLEAR = Text(SHELL, "_unclear", passing=True)  # the keys of the link in which a + could not be read
REPORTS = Text(SHELL, "_reports", passing=True)  # lines for the visitor, until there is a frame to show them in

PROBLEM = Owner()
MATRIX = Field(PROBLEM, "A", undone=True)
TARGET = Field(PROBLEM, "b", undone=True)
GOOD_MATRIX = Text(PROBLEM, "_A")  # the last in which every cell was a number
GOOD_TARGET = Text(PROBLEM, "_b")
LAST_MAY_BE_B = Flag(PROBLEM, "_lastisb", undone=True, of_problem=True)  # a whole matrix was pasted without its b
HANDED_FIT = Text(PROBLEM, "_handed")  # the stamp of the fit that last became the problem
HANDED_PROBLEM = Text(PROBLEM, "_handedAb")  # and of the A and b that it gave

SPACE = Cameras("", of_problem=True)

OWN_X = Owner()
X = Text(OWN_X, "x", of_problem=True)

PAINTER = Owner()
PLOTLY = Flag(PAINTER, "plotly")

WRITING = Owner()
DECIMALS = Flag(WRITING, "decimals")

FILES = Owner()
FILE = Text(FILES, "_file", undone=True)  # the id of the uploaded table in use
TABLES = Records(FILES, "_tables", kept=True)  # see screens/fit_data/shelf.py

PROGRESS = Owner()
NOTEBOOK = Records(PROGRESS, "_practice", kept=True)  # see screens/practice/sheet.py

_SHARED = [key for owner in (SHELL, PROBLEM, SPACE, OWN_X, PAINTER, WRITING, FILES, PROGRESS) for key in owner]
OF_PROBLEM = [key for key in _SHARED if key.of_problem]
KEPT = [key for key in _SHARED if key.kept]
PASSING = [key for key in _SHARED if key.passing]
