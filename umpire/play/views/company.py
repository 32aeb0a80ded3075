"""What the players may know of their party."""

from typing import NamedTuple

from umpire.play.flow import upkeep
from umpire.play.state.game import Game
from umpire.play.state.party import Party
from umpire.play.views.markers import borne
from umpire.play.views.party import LightStatus, days_of_food, lights
from umpire.rules.markers import Marker


class Traveller(NamedTuple):
    name: str
    weary: bool
    conditions: list[str]


class Company(NamedTuple):
    members: list[Traveller]
    lights: list[LightStatus]
    rations: int
    days_of_food: float
    dark: bool
    miles: float


def company(game: Game, party: Party, markers: list[Marker]) -> Company:
    return Company(
        members=[
            Traveller(member.name, member.weary, [str(it) for it in borne(game, member, markers)])
            for member in party.members
        ],
        lights=lights(game, party),
        rations=party.rations,
        days_of_food=days_of_food(game, party),
        dark=upkeep.is_dark(game, party),
        miles=party.miles,
    )
