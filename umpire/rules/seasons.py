"""The seasonal day: its turns, its night, and the hour at which a battle starts."""

from typing import Annotated

from pydantic import Field

from umpire.core.clock import DAY, Time
from umpire.core.model import Minutes, Model, Name, Small, TimeOfDay

NIGHT = "Night"
StartRow = Annotated[list[Small], Field(min_length=6, max_length=6)]


class Season(Model):
    dawn: TimeOfDay
    turns: Annotated[list[Name], Field(min_length=1)]


class DayRules(Model):
    turn: Minutes
    ordinary_start: StartRow  # for each face of a D6, the turns after dawn
    encounter_start: StartRow

    def turns_late(self, face: int, *, encounter: bool) -> int:
        return (self.encounter_start if encounter else self.ordinary_start)[face - 1]


class Daylight:
    """One season's day, laid over the clock."""

    def __init__(self, season: Season, rules: DayRules) -> None:
        self.dawn = season.dawn
        self.turn_minutes = rules.turn
        self.turns = season.turns
        self.minutes = len(season.turns) * rules.turn

    def _since_dawn(self, minute: int) -> int:
        return (minute - self.dawn) % DAY

    def is_dawn(self, minute: int) -> bool:
        return self._since_dawn(minute) == 0

    def is_night(self, minute: int) -> bool:
        return self._since_dawn(minute) >= self.minutes

    def turn_index(self, minute: int) -> int:
        """The place of this minute among the day's turns, of which night is the last."""
        return min(self._since_dawn(minute) // self.turn_minutes, len(self.turns))

    def period(self, minute: int) -> str:
        return [*self.turns, NIGHT][self.turn_index(minute)]

    def next_dawn(self, minute: int) -> int:
        return minute + DAY - self._since_dawn(minute)

    def period_ends(self, minute: int) -> int:
        if self.is_night(minute):
            return self.next_dawn(minute)
        return minute + self.turn_minutes - self._since_dawn(minute) % self.turn_minutes

    def resolve(self, time: Time, after: int) -> int:
        """The minute that a written time means: on its own day, or else the next to come."""
        named = {"dawn": self.dawn, "dusk": self.dawn + self.minutes}
        at = named[time.at] if isinstance(time.at, str) else time.at
        if time.day is not None:
            return (time.day - 1) * DAY + at
        return after + (at - after - 1) % DAY + 1
