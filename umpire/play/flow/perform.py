"""Running one verb, and then whatever follows from the position that it leaves."""

from collections.abc import Callable
from typing import TypeVar

from umpire.play.flow import ending, turns, upkeep
from umpire.play.state.play import Play

Report = TypeVar("Report")


def perform(play: Play, verb: Callable[[Play], Report]) -> Report:
    report = verb(play)
    if play.game.battle:
        play.battle.tell_twins_apart()
        turns.bring_on_reinforcements(play)
        ending.update_exhaustion_and_ending(play)
    if play.game.party:
        upkeep.announce_light(play)
    play.dice.refuse_leftovers()
    return report
