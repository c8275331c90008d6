"""Cell text to a number."""

import math
from fractions import Fraction

from lstsq.core.errors import InputError
from lstsq.core.problem import Number


def read_cell(text: str) -> Number:
    text = text.strip().replace("−", "-")
    if text == "pi":
        return math.pi
    try:
        return Fraction(text)
    except (ValueError, ZeroDivisionError):
        raise InputError("cells.not_a_number" if text else "cells.empty") from None
