"""The worked solution of a problem, as a document."""
