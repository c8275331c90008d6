"""The problems that every page must show well: the gallery, and every degenerate shape. A and b are in link form."""

import random

from lstsq.topics.examples import EXAMPLES


def _random(rows, columns, entry):
    chance = random.Random(rows * columns)
    A = ";".join(",".join(entry(chance) for _ in range(columns)) for _ in range(rows))
    return A, ",".join(entry(chance) for _ in range(rows))


DEGENERATE = {
    "1x1": ("2", "3"),
    "all zero": ("0", "0"),
    "one row": ("1,2,3", "4"),
    "b zero": ("1,0;1,1;1,2", "0,0,0"),
    "zero column": ("0,1;0,2;0,2", "1,0,3"),
    "equal columns": ("1,1;2,2;2,2", "1,0,3"),
    "square": ("2,1;1,3", "1,2"),
    "very wide": _random(2, 12, lambda chance: str(chance.randint(-9, 9))),
    "very tall": _random(40, 1, lambda chance: str(chance.randint(-9, 9))),
    "largest": _random(40, 12, lambda chance: str(chance.randint(-99, 99))),
    "long fractions": _random(5, 3, lambda chance: f"{chance.randrange(10**20)}/{chance.randrange(1, 10**19)}"),
    "irrational": ("sqrt(2),pi;1,sqrt(3);0,1", "1,pi,2"),
    "irrational and dependent": ("sqrt(2),2;1,sqrt(2);0,0", "1,pi,2"),
    "nearly dependent": ("1,1;1e-12,0;0,1e-12", "1,2,3"),
    "magnitudes": ("1e9,1e-9;2e9,0;0,3e-9", "1,2,3"),
    "huge": ("1e300,0;1e300,1e-300;0,2e-300", "1e300,-1e300,5"),
    "tiny": ("1e-300,0;1e-300,1e-300;0,2e-300", "1e-300,0,0"),
    "huge solution": ("1e-300;2e-300;0", "1e300,0,1e300"),
}
PROBLEMS = EXAMPLES | DEGENERATE
