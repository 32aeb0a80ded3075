"""Umpire: a command-line assistant for the referee of a tabletop game."""

__version__ = "1.1.0"
