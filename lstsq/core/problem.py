"""A least-squares problem, entry by entry."""

from dataclasses import dataclass, field
from fractions import Fraction

Number = Fraction | float


@dataclass(frozen=True)
class Problem:
    """A and b, already checked: rectangular, not empty, finite and of matching height."""

    A: tuple[tuple[Number, ...], ...]
    b: tuple[Number, ...]
    # A field, so that it takes part in comparison: Fraction(1, 2) == 0.5, but the two have different solutions.
    is_exact: bool = field(init=False, repr=False)

    def __post_init__(self) -> None:
        exact = not any(isinstance(entry, float) for row in (*self.A, self.b) for entry in row)
        object.__setattr__(self, "is_exact", exact)

    @property
    def rows(self) -> int:
        return len(self.A)

    @property
    def columns(self) -> int:
        return len(self.A[0])
