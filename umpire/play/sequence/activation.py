"""Beginning an activation: who a piece that has been drawn lets act."""

from umpire.play.sequence.drawn import Draw
from umpire.play.state.battle import Activation
from umpire.play.state.play import Play
from umpire.rules.battle.forces import Unit


def ids(units: list[Unit]) -> list[str]:
    return [unit.id for unit in units]


def begin(play: Play, drawn: Activation) -> Draw:
    battle = play.battle
    battle.current = drawn
    battle.activation_number += 1
    if drawn.limit is None:  # there is no choosing: all of them are activated
        for unit in battle.named(drawn.may_act + drawn.may_not_move):
            activate(play, unit)
    drawn.leave_out({unit.id for unit in battle.units if _can_do_nothing(play, unit)})
    return Draw(may_act=tuple(drawn.may_act), may_not_move=tuple(drawn.may_not_move))


def activate(play: Play, unit: Unit) -> None:
    unit.activated_on_turn = play.game.clock.turn
    unit.smoke = False


def _can_do_nothing(play: Play, unit: Unit) -> bool:
    """A machine gun that has fired may neither fire again nor move."""
    if unit.weapon is None or unit.fired_on_turn != play.game.clock.turn:
        return False
    weapon = play.rules.weapons[unit.weapon]
    return weapon.once_a_turn and weapon.move_or_fire == "turn"
