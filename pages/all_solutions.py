"""What if AᵀA has no inverse?"""

from lstsq.web.shell import show

show(
    "all-solutions",
    side=["grid", "verdict", "subspaces", "examples"],
    main=["x-space", "steering", "b-space", "readouts"],
    below=["details"],
)
