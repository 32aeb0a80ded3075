"""`draw`: the next chit or card, or else the next turn."""

from umpire.core.errors import UmpireError
from umpire.play.flow import time, turns
from umpire.play.sequence import cards, chits
from umpire.play.sequence.drawn import Draw
from umpire.play.state.battle import Battle
from umpire.play.state.play import Play


def battle_with_draws(play: Play) -> Battle:
    battle = play.battle_in_play()
    if battle.activation == "none":
        raise UmpireError(
            "This battle has `activation: none`, so there is nothing to draw.",
            "`advance-time` opens the next turn.",
        )
    return battle


def draw(play: Play, words: str | None, *, bad_weather: bool = False) -> Draw:
    battle = battle_with_draws(play)
    opening = turns.is_complete(play.game, battle)
    if opening:
        time.pass_turns(play, 1, through=True, bad_weather=bad_weather)
        if battle.ending and not play.overrule:
            if words is not None:
                play.warn(f'The battle ended before "{words}" could be drawn.')
            return Draw(turn_complete=True)
    drawn = Draw()
    if words is not None or not opening:
        drawn = (
            chits.draw_chit(play, words)
            if battle.activation == "chits"
            else cards.turn_card(play, words)
        )
    return drawn._replace(turn_opened=opening, turn_complete=turns.is_complete(play.game, battle))
