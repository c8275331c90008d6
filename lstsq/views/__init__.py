"""Results, turned into things to show."""
