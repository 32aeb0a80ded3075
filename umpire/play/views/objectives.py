"""Objectives, as they are shown."""

from typing import NamedTuple

from umpire.play.state.battle import Battle
from umpire.rules.battle.forces import Side


class ObjectiveStatus(NamedTuple):
    id: str
    name: str
    at: str | None
    points: int
    each_turn: int
    held_by: str | None  # the side's name


def objectives(battle: Battle, known: list[Side]) -> list[ObjectiveStatus]:
    names = {side.id: side.name for side in known}
    return [
        ObjectiveStatus(it.id, it.name, it.at, it.points, it.each_turn, names.get(it.held_by or ""))
        for it in battle.objectives
    ]
