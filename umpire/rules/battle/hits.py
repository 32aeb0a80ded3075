"""What a hit does."""

from typing import NamedTuple

from umpire.core.model import InSix, Model


class HitRow(Model):
    loses_up_to: InSix  # on any higher face the owner chooses

    @property
    def columns(self) -> tuple[str, str]:
        """The faces that lose a point, and those that leave a choice."""
        return _faces(1, self.loses_up_to), _faces(self.loses_up_to + 1, 6)


def _faces(low: int, high: int) -> str:
    if low > high:
        return "-"
    return f"{low}-{high}" if low < high else str(low)


class Victim(NamedTuple):
    """All that decides what hits do to one unit."""

    loses_up_to: int
    strength: int
    can_retreat: bool
    save: int | None = None  # takes the place of the hit table

    def is_saved(self, face: int) -> bool:
        return self.save is not None and face >= self.save

    def has_choice(self, face: int) -> bool:
        return self.save is None and face > self.loses_up_to and self.can_retreat

    def loss(self, face: int) -> int:
        """The strength lost at once. A unit that cannot retreat has no choice."""
        return 0 if self.has_choice(face) or self.is_saved(face) else 1

    def left_after(self, losses: int) -> int:
        return max(0, self.strength - losses)
