"""The people in a party, and what they carry."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from umpire.core.expression import parse_die
from umpire.core.model import Count, Model, Name, Named, Small, Stats, read_with
from umpire.core.names import fold, same

Cause = Literal["combat", "exploring", "no sleep", "watches", "forced march", "hunger", "ruling"]
Category = Literal["heavy", "medium", "light"]
Die = Annotated[int, Field(ge=0, le=100), read_with(parse_die)]


class Character(Model):
    """What a scenario says of a member."""

    name: Name
    half_move: Small = 5
    atk: Die = 6
    attack: Category | None = None
    defence: Category | None = None
    skills: list[Name] = []
    gear: list[Name] = []
    holding: list[Name] = []
    stats: Stats = {}


class Member(Character, Named):
    weary_from: list[Cause] = []
    combat_rounds: Count = 0  # each of these four is "in a row"
    exploration_rounds: Count = 0
    overland_rounds: Count = 0
    missed_meals: Count = 0

    @property
    def weary(self) -> bool:
        return bool(self.weary_from)

    def carries(self, kinds: Iterable[str]) -> str | None:
        return first_of([*self.holding, *self.gear], kinds)


def first_of(things: Iterable[str], kinds: Iterable[str]) -> str | None:
    """The first thing that is of one of the kinds. A "rusty axe" is an axe; a pickaxe is not."""
    spellings = [each for kind in kinds for each in (kind, f"{kind}s", kind.removesuffix("s"))]
    for thing in things:
        if any(same(thing, kind) or f" {fold(kind)} " in f" {fold(thing)} " for kind in spellings):
            return thing
    return None
