"""Problems for pencil and paper, and the checking of answers to them."""

from lstsq.topics.practice.problems import PracticeProblem, practice_problem

__all__ = ["PracticeProblem", "practice_problem"]
