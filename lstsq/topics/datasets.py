"""The built-in data sets, each as the link parameters that it stands for. Links name them, so they never change.

The measured ones are in the public domain, and are taken from the statsmodels package. `locales/*/datasets.toml`
credits their sources, and calls the others synthetic.
"""

DEFAULT = "three-points"


def _table(names: str, *columns: str) -> str:
    return ";".join([names, *map(",".join, zip(*map(str.split, columns), strict=True))])


def _count(first: int, last: int) -> str:
    return " ".join(map(str, range(first, last + 1)))


def _anscombe(y: str, x: str = "10 8 13 9 11 14 6 4 12 7 5") -> dict[str, str]:
    return {"data": _table("x,y", x, y)}


_SEA = _table(
    "month,temperature (°C)",
    _count(1, 36),
    "25.09 26.47 26.12 25.27 23.44 22.54 21.26 20.79 20.83 21.56 22.88 23.39 "
    "24.61 25.09 25.23 25.21 24.31 22.6 21.61 20.47 20 19.89 20.61 22.2 "
    "24.76 26.52 26.22 24.29 23.84 22.82 22.2 21.89 21.93 22.46 22.61 24.15",
)
_CO2 = _table(
    "date,CO₂ (ppm)",
    "1958-07-05 1960-07-02 1962-07-07 1964-07-04 1966-07-02 1968-07-06 1970-07-04 1972-07-01 1974-07-06 1976-07-03 "
    "1978-07-01 1980-07-05 1982-07-03 1984-07-07 1986-07-05 1988-07-02 1990-07-07 1992-07-04 1994-07-02 1996-07-06 "
    "1998-07-04 2000-07-01",
    "315.8 318.1 320.1 321.1 322.8 324.7 327.2 328.6 331.7 333.6 337.6 340.4 342.5 345.8 348.6 353 355.5 358.4 360.2 "
    "364.1 368 370.8",
)
_STACK_LOSS = _table(
    "air flow,water,acid,loss",
    "80 80 75 62 62 62 62 62 58 58 58 58 58 58 50 50 50 50 50 56 70",
    "27 27 25 24 22 23 24 24 23 18 18 17 18 19 18 18 19 19 20 20 20",
    "89 88 90 87 87 87 93 93 87 80 89 88 82 93 89 86 72 79 80 82 91",
    "42 37 37 28 18 18 19 20 15 14 14 13 11 12 8 7 8 8 9 15 15",
)

DATASETS: dict[str, dict[str, str]] = {
    DEFAULT: {"data": "t,y;0,6;1,0;2,0"},
    "outlier": {"data": _table("t,y", _count(1, 8), "2.1 2.9 4.2 4.8 6.1 7 7.9 1")},
    "parabola": {"data": _table("t,height", _count(0, 6), "1 25.6 41.5 45.7 41.3 26.4 0.6"), "degree": "2"},
    "anscombe-1": _anscombe("8.04 6.95 7.58 8.81 8.33 9.96 7.24 4.26 10.84 4.82 5.68"),
    "anscombe-2": _anscombe("9.14 8.14 8.74 8.77 9.26 8.1 6.13 3.1 9.13 7.26 4.74"),
    "anscombe-3": _anscombe("7.46 6.77 12.74 7.11 7.81 8.84 6.08 5.39 8.15 6.42 5.73"),
    "anscombe-4": _anscombe("6.58 5.76 7.71 8.84 8.47 7.04 5.25 12.5 5.56 7.91 6.89", "8 8 8 8 8 8 8 19 8 8 8"),
    "seasons": {"data": _SEA, "basis": "1, sin(2pi t/12), cos(2pi t/12)"},
    "co2": {"data": _CO2},
    "stack-loss": {"data": _STACK_LOSS, "using": "air flow,water"},
    "dummy-trap": {"data": _table("soil,yield", "clay clay loam loam sand sand", "4 6 8 11 2 3"), "alllevels": "1"},
}
