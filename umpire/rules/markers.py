"""Markers, and the effects that they share with terrain and the night."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator

from umpire.core.clock import parse_span
from umpire.core.errors import Unreadable
from umpire.core.model import Bonus, Count, Model, Name, Small
from umpire.core.names import fold
from umpire.core.words import listed

Addition = Literal["fire", "melee", "check", "fired_at", "steps", "move"]
Forbidden = Literal["move", "fire", "melee", "act"]

EVERYONE, THE_PARTY = "*everyone", "*party"
FOR_EVER = "ever"
_LASTS_ALSO_WRITTEN = {
    "turn": ("turn", "this turn", "the turn", "end of turn"),
    "activation": ("activation", "next activation"),
    "use": ("use", "one use", "next use", "once"),
    FOR_EVER: ("ever", "for ever", "forever", "permanent", "until removed"),
}


def parse_lasts(text: str) -> str:
    for word, spellings in _LASTS_ALSO_WRITTEN.items():
        if fold(text) in spellings:
            return word
    try:
        span = parse_span(text)
    except Unreadable as error:
        raise Unreadable(error.message, f"{error.hint} Or write turn, activation or use.") from None
    if not span.number:
        raise Unreadable("That span is no time at all.", "Give one of a minute or more.")
    return str(span)


Lasts = Annotated[str, AfterValidator(parse_lasts)]


class Effects(Model):
    fire: Bonus = 0
    melee: Bonus = 0
    check: Bonus = 0
    fired_at: Bonus = 0  # to the dice of whoever shoots at its bearer
    steps: Bonus = 0  # along the dice chain
    move: Bonus = 0
    max_range: Small | None = None
    forbids: list[Forbidden] = []

    def in_words(self) -> list[str]:
        added = self.model_dump(include={"fire", "melee", "check", "fired_at", "steps", "move"})
        words = [f"{key.replace('_', ' ')} {value:+}" for key, value in added.items() if value]
        words += [f"range {self.max_range} at most"] if self.max_range is not None else []
        return words + ([f"may not {listed(self.forbids, 'or')}"] if self.forbids else [])


class MarkerRules(Effects):
    lasts: Lasts | None = None
    stacks: bool = False

    def lasting(self, lasts: str | None) -> Self:
        return self.model_copy(update={"lasts": lasts})

    def overlaid(self, changes: "MarkerRules") -> "MarkerRules":
        given = changes.model_dump(include=set(MarkerRules.model_fields), exclude_defaults=True)
        return self.model_copy(update=given)


class Marker(Model):
    """One marker in play. A stack is several, each with its own end."""

    name: Name
    on: str  # an id, EVERYONE or THE_PARTY
    only: list[str] = []  # of a group, those of these types, qualities, sizes or weapons
    exempt: list[str] = []  # of a group, those for whom it has ended
    rules: MarkerRules | None = None  # in place of those that the game has under its name
    until: Literal["activation", "use"] | None = None
    ends_at: int | None = None
    ends_second: Small = 0  # past that minute, where combat rounds are shorter
    last_turn: Count | None = None
    secret: bool = False
