"""Tests that fall due, and stay so until they are taken or waived."""

from collections.abc import Iterator, Sequence

from umpire.core.errors import UmpireError
from umpire.core.words import listed
from umpire.play.consequences import targets
from umpire.play.state.game import Game
from umpire.play.state.play import Play
from umpire.rules.battle.forces import Unit
from umpire.rules.tables.table import Occasion, OwedTest


def strengths(game: Game) -> dict[str, int]:
    return {unit.id: unit.strength for unit in game.battle.units} if game.battle else {}


def _occasions(play: Play, unit: Unit, before: int) -> Iterator[Occasion]:
    if before * 2 > unit.full_strength >= unit.strength * 2:
        yield "half-strength"
    if any(event.facts.get("loser") == unit.id for event in play.events):
        yield "lost-melee"
    if unit.strength < before and unit.strength < unit.full_strength:
        yield "loss"


def update(play: Play, before: dict[str, int]) -> None:
    """After a command. A loss that a test itself has caused does not call for that test again."""
    game, tables = play.game, play.rules.tables
    if not game.battle or not (game.tests_owed or any(table.due for table in tables.values())):
        return
    taken = {(it.subjects[:1], it.facts["table"]) for it in play.events if it.kind == "test"}
    units = {it.id: it for it in game.battle.units if it.in_play and not it.is_commander}
    owed = {(it.who, it.table): it for it in game.tests_owed}
    for unit in units.values():
        for why in _occasions(play, unit, before.get(unit.id, unit.strength)):
            for name in (name for name in tables if why in tables[name].due):
                owed.setdefault((unit.id, name), OwedTest(who=unit.id, table=name, why=why))
    game.tests_owed = [
        it
        for it in owed.values()
        if it.who in units and it.table in tables and ((it.who,), it.table) not in taken
    ]


def owing(game: Game, table: str) -> list[str]:
    return [each.who for each in game.tests_owed if each.table == table]


def waive(play: Play, table: str, groups: Sequence[str]) -> None:
    game = play.game
    named = [it for it in targets.those_tested(game, groups) if it.id in owing(game, table)]
    if not named:
        raise UmpireError(f"No such test of {table} is owed.", "`status` shows those that are.")
    ids = [each.id for each in named]
    game.tests_owed = [it for it in game.tests_owed if it.table != table or it.who not in ids]
    play.say(
        "ruling", f"The test of {table} is waived for {listed(it.label for it in named)}.", named
    )
