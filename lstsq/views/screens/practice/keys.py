"""The page's keys in the state."""

from lstsq.topics.practice.levels import LEVELS
from lstsq.views.engine import Choice, Field, Flag, Numbers, Owner, Text
from lstsq.views.engine.state import Record

TASK = Owner()
LEVEL = Choice(TASK, "level", LEVELS, undone=True, explicit=True)
SEED = Field(TASK, "seed", "1", undone=True, explicit=True)

KEYS = Owner()
NOTES = Record(KEYS, "_practice_notes", undone=True)  # a copy of the problem's record, for undo
CAMERA = Numbers(KEYS, "_practice_eye", 5)  # private, because a camera that was aimed at the answer gives it away
PICTURED = Text(KEYS, "_practice_pictured")  # the problem that it was aimed for
COUNT = Field(KEYS, "_practice_count", "6")
MIXED = Flag(KEYS, "_practice_mixed")
WORKED = Flag(KEYS, "_practice_worked")
