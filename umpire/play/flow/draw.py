"""`draw`: the next chit or card, or else the next turn."""

from umpire.core.errors import UmpireError
from umpire.play.flow import time, turns
from umpire.play.sequence import cards, chits
from umpire.play.sequence.drawn import Draw
from umpire.play.state.battle import Battle
from umpire.play.state.table import Table


def battle_with_draws(table: Table) -> Battle:
    battle = table.battle_in_play()
    if battle.activation == "none":
        raise UmpireError(
            "This battle has `activation: none`, so there is nothing to draw.",
            "`advance-time` opens the next turn.",
        )
    return battle


def draw(table: Table, words: str | None, *, bad_weather: bool = False) -> Draw:
    battle = battle_with_draws(table)
    opening = turns.is_complete(table.game, battle)
    if opening:
        time.pass_turns(table, 1, through=True, bad_weather=bad_weather)
        if battle.ending and not table.overrule:
            if words is not None:
                table.warn(f'The battle ended before "{words}" could be drawn.')
            return Draw(turn_complete=True)
    drawn = Draw()
    if words is not None or not opening:
        drawn = (
            chits.draw_chit(table, words)
            if battle.activation == "chits"
            else cards.turn_card(table, words)
        )
    return drawn._replace(turn_opened=opening, turn_complete=turns.is_complete(table.game, battle))
