"""The page's keys in the state."""

from lstsq.topics.solutions.swing import END
from lstsq.views.engine import Flag, Number, Numbers, Owner, Text

# These belong to one A, and are forgotten with it.
STEERING = Owner()
SWING = Number(STEERING, "swing", 0, 0, END)
FREE = Text(STEERING, "free")
FAR_SIDE = Flag(STEERING, "_side")

KEYS = Owner()
SURFACE = Flag(KEYS, "surface")
STEERED = Text(KEYS, "_matrix")  # the stamp of that A
BOWL = Numbers(KEYS, "_bowl")  # the window of the picture while there is one solution
TROUGH = Numbers(KEYS, "_trough")  # and while there are many
