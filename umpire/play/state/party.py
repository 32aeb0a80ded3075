"""The state of an expedition."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator

from umpire.core.expression import parse_total
from umpire.core.model import Count, Model, Name, Prose
from umpire.core.names import find
from umpire.rules.book import Rules
from umpire.rules.expedition.light import Light
from umpire.rules.expedition.members import Member
from umpire.rules.steps import Consequences
from umpire.rules.tables.table import Rolls, Weight

Whereabouts = Literal["underground", "outdoors"]


def _number_or_dice(text: str) -> str:
    return text if text.isascii() and text.isdigit() else str(parse_total(text))


class Encounter(Model):
    """Something that may be met."""

    name: Name
    text: Prose = ""
    number: Annotated[str, AfterValidator(_number_or_dice)] | None = None
    where: list[str] = []  # places or kinds of terrain; none means anywhere
    roll: Rolls | None = None
    weight: Weight = 1
    table: Name | None = None  # rolled on, to say what it is
    then: Consequences = []


class Fight(Model):
    began: int
    rounds: Count = 0


class Obstacle(Model):
    """A door or a trap, and the work done on it so far."""

    name: Name
    trap: bool = False
    metal: bool = False
    state: Literal["shut", "open", "armed", "disarmed", "sprung"] = "shut"
    ratings: dict[str, Count] = {}  # by task
    tries: dict[str, Count] = {}
    last_task: str = "break"  # whose rating `set` corrects
    hits: Count = 0


class Party(Model):
    place: Whereabouts = "outdoors"
    terrain: str = "open"
    members: list[Member] = []
    rations: Count = 0
    supplies: dict[Name, Count] = {}
    lights: list[Light] = []
    auto_light: bool = False
    encounters: list[Encounter] = []

    last_meal: int = 0
    unchecked_minutes: Count = 0  # plain time underground since the last encounter check
    fight: Fight | None = None
    rooms: Count = 0
    miles: float = 0
    miles_astray: float = 0
    lost: bool = False
    obstacles: list[Obstacle] = []
    dark: bool = False
    reminded_of: list[str] = []
    ended: bool = False

    @property
    def lit(self) -> list[Light]:
        return [light for light in self.lights if light.lit]

    def member(self, member_id: str | None) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    def find_member(self, query: str) -> Member:
        return find(query, self.members, lambda member: (member.id, member.name), "member")

    def describe(self, light: Light) -> str:
        holder = self.member(light.holder)
        return f"{holder.name}'s {light.kind}" if holder else f"The {light.kind} on the ground"

    def loose_ends(self, rules: Rules) -> Iterator[str]:
        """References that lead nowhere."""
        if self.terrain not in rules.travel.terrain:
            yield f'"{self.terrain}" is unknown'
        if len({member.id for member in self.members}) < len(self.members):
            yield "no two members may share an id"
        for light in self.lights:
            if light.kind not in rules.lights or (light.holder and not self.member(light.holder)):
                yield f'the {light.kind} of "{light.holder}" is unknown'
