"""Objectives, and who holds them."""

from umpire.core.model import Count, Model, Name


class Objective(Model):
    id: Name
    name: Name
    at: str | None = None
    points: Count = 0  # for whoever holds it now
    each_turn: Count = 0  # banked as each turn ends
    held_by: str | None = None  # a side's id
    occupier: str | None = None  # who stands there unopposed; only a change of this takes it

    def occupy(self, side_id: str | None) -> bool:
        """Returns whether it has changed hands."""
        taken = side_id not in (None, self.occupier, self.held_by)
        self.held_by, self.occupier = side_id if taken else self.held_by, side_id
        return taken
