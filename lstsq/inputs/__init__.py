"""Text and files, turned into problems and tables."""
