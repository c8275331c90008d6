"""The mathematics of each page, as data."""
