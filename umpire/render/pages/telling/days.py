"""A day of an expedition in a short paragraph."""

from collections.abc import Sequence

from umpire.play.views.view import Line
from umpire.render.pages.telling.turns import quoted


def paragraph(lines: Sequence[Line]) -> list[str]:
    return quoted(lines, ("round", "door", "fight-end", "hunt", "missed-meal"))
