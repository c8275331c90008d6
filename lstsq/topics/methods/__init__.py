"""Least squares as software does it, in floating point, held against the exact answer."""
