"""The mathematics of the pictures: true coordinates, what is in view, and from where."""
