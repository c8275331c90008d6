"""The many solutions of a problem with dependent columns, and how one solution becomes many."""
