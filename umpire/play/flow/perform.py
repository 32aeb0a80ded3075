"""Running one verb, and then whatever follows from the position that it leaves."""

from collections.abc import Callable
from typing import TypeVar

from umpire.play.flow import ending, turns, upkeep
from umpire.play.state.table import Table

Report = TypeVar("Report")


def perform(table: Table, verb: Callable[[Table], Report]) -> Report:
    report = verb(table)
    if table.game.battle:
        turns.bring_on_reinforcements(table)
        ending.take_stock(table)
    if table.game.party:
        upkeep.look_around(table)
    table.dice.refuse_leftovers()
    return report
