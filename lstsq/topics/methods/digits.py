"""Correct digits, from differences that are taken exactly and sizes that are kept as logarithms."""

import math

from flint import fmpq_mat

from lstsq.core import Number


def log_size(value: Number) -> float:
    """log₁₀ of a positive number, also beyond the range of floats."""
    top, bottom = value.as_integer_ratio()
    return math.log10(top) - math.log10(bottom)


def log_length(vector: fmpq_mat) -> float:
    """log₁₀ of the Euclidean norm; −∞ for the zero vector."""
    logs = [math.log10(abs(int(entry.p))) - math.log10(int(entry.q)) for entry in vector.entries() if entry]
    if not logs:
        return -math.inf
    largest = max(logs)
    return largest + math.log10(sum(100 ** (log - largest) for log in logs)) / 2


def correct_digits(x: fmpq_mat, truth: fmpq_mat, log_scale: float) -> float:
    """−log₁₀(‖x − truth‖ / ‖truth‖), and ∞ if they are equal. If the truth is zero, 10^log_scale is the divisor."""
    error, size = log_length(x - truth), log_length(truth)
    return math.inf if error == -math.inf else (log_scale if size == -math.inf else size) - error
