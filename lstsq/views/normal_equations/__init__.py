"""The Normal equations page."""
