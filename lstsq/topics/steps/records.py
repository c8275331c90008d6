"""What a worked solution is made of. Rows and columns count from 0."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

Number = Fraction | Decimal  # exact or rounded, as in `core.values`
Vector = tuple[Number, ...]
Matrix = tuple[Vector, ...]


@dataclass(frozen=True)
class Swap:
    row: int
    other: int


@dataclass(frozen=True)
class Divide:
    row: int
    divisor: Number


@dataclass(frozen=True)
class Subtract:
    """Row `row` loses `multiple` times row `source`."""

    row: int
    multiple: Number
    source: int


Operation = Swap | Divide | Subtract


@dataclass(frozen=True)
class RowStep:
    """Row operations that work on one pivot, and the augmented matrix they leave."""

    column: int
    operations: tuple[Operation, ...]
    matrix: Matrix


@dataclass(frozen=True)
class FreeColumn:
    """A column that is the combination `weights` of the pivot columns, and the null vector that says so."""

    column: int
    weights: Vector
    null_vector: Vector


@dataclass(frozen=True)
class Derivation:
    """Every number of the worked solution.

    `x` has its free variables at zero; `shortest` is the solution that `solve` returns. `inverse` inverts the part
    of AᵀA that belongs to the pivot columns, which is all of it at full column rank. `projector` holds the rows and
    columns of P that `sample` lists.
    """

    A: Matrix
    b: Vector
    exact: bool
    consistent: bool
    pivots: tuple[int, ...]
    reduced_system: Matrix
    gram: Matrix
    moment: Vector
    reduction: tuple[RowStep, ...]
    pivot_values: Vector
    determinant: Number
    inverse: Matrix
    free: tuple[FreeColumn, ...]
    x: Vector
    shortest: Vector
    projection: Vector
    residual: Vector
    b_squared: Number
    projection_squared: Number
    squared_error: Number
    sample: tuple[int, ...]
    projector: Matrix

    @property
    def augmented(self) -> Matrix:
        """[AᵀA | Aᵀb], where the row reduction starts."""
        return beside(self.gram, self.moment)


def beside(matrix: Matrix, column: Vector) -> Matrix:
    return tuple((*row, entry) for row, entry in zip(matrix, column, strict=True))
