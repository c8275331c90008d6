"""The normal equations worked by hand, as data."""
