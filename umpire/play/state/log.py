"""What has happened, a line at a time."""

from collections.abc import Mapping
from typing import NamedTuple

from umpire.play.state.game import Game
from umpire.play.state.knowledge import PLAYERS, Audience
from umpire.rules.expedition.light import minutes_in_store

Fact = str | int | float | bool | None


class LogEvent(NamedTuple):
    """The text is for reading. The subjects and facts are for whatever sums events up."""

    minute: int
    turn: int
    period: str
    kind: str
    text: str
    audience: Audience
    subjects: tuple[str, ...] = ()  # ids, with whoever acts first
    facts: Mapping[str, Fact] = {}
    tally: Mapping[str, int] = {}  # for the report's charts

    @property
    def secret(self) -> bool:
        return not PLAYERS.may_know(self.audience)


def strength_key(side_id: str) -> str:
    return f"side:{side_id}"


def tally(game: Game) -> dict[str, int]:
    """The figures that are charted. A view copies in those that its viewer may know."""
    figures = {}
    if battle := game.battle:
        for side in battle.sides:
            figures[strength_key(side.id)] = sum(unit.strength for unit in battle.living(side))
    if party := game.party:
        figures["rations"] = party.rations
        figures["light"] = minutes_in_store(party.lights, party.supplies, game.rules.lights)
    return figures
