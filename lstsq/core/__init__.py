"""Problems, solutions and the two solvers."""
