"""Whether a unit that acts had the right to. The figures on the table are the truth."""

from umpire.play.markers import applies, expiry
from umpire.play.sequence import activation
from umpire.play.sequence.kinds import sequence_of
from umpire.play.state.battle import Activation
from umpire.play.state.play import Play
from umpire.rules.battle.forces import Unit
from umpire.rules.markers import Forbidden


def check_present(play: Play, unit: Unit) -> None:
    if not unit.in_play:
        play.involve(unit)  # or a ruling would name one that the players have yet to see
    if unit.strength == 0:
        play.forbid(f"{unit.with_verb('have')} been destroyed.", "`status` shows who is left.")
    elif unit.arrives is not None:
        hint = f"It is due on turn {unit.arrives}; `set {unit.id} arrives now` brings it on."
        play.forbid(f"{unit.with_verb('have')} not yet arrived.", hint)


def make_ready(play: Play, unit: Unit, deed: Forbidden) -> None:
    """Where acting is what activates a unit, markers that last until then end before it acts."""
    check_present(play, unit)
    play.battle.in_hand = unit.id
    if _is_activated_by_acting(play, unit):
        expiry.end_on_activation(play, unit)
    applies.check_allowed(play, unit, deed)


def _is_activated_by_acting(play: Play, unit: Unit) -> bool:
    drawn = play.battle.current
    if sequence_of(play.game, play.battle).piece is None:
        return unit.activated_on_turn != play.game.clock.turn
    if drawn is None or drawn.limit is None or unit.id in drawn.acted:
        return False
    return unit.id != drawn.commander and _allows(drawn, unit)


def spend_on_fire(play: Play, unit: Unit) -> None:
    if sequence_of(play.game, play.battle).fire_costs_activation(play, unit):
        spend(play, unit)


def spend(play: Play, unit: Unit, *, moving: bool = False) -> None:
    """Count a unit's action against the piece that was drawn."""
    sequence, drawn = sequence_of(play.game, play.battle), play.battle.current
    if unit.choices_owed:
        play.warn_of(unit, "have", "still to retreat or stand.")
    if (drawn and unit.id == drawn.commander) or (
        unit.is_commander and sequence.commanders_act_freely
    ):
        return
    if sequence.any_act_counts:
        unit.activated_on_turn = play.game.clock.turn
    if sequence.piece is None:
        return
    if drawn and moving and unit.id in drawn.may_not_move:
        play.warn(
            f"{unit.with_verb('move')}, though cut off from the brigade or its brigadier: "
            "on this chit it may only fire or fight."
        )
    elif drawn and _allows(drawn, unit):
        if unit.id not in drawn.acted:
            drawn.acted.append(unit.id)
            activation.activate(play, unit)
    elif sequence.forbids_repeat(unit):
        play.forbid(
            f"{unit.with_verb('have')} been activated this turn, "
            "and these rules allow it only once.",
            "Choose another unit.",
        )
    else:
        play.warn_of(unit, "act", "without an activation.")


def _allows(drawn: Activation, unit: Unit) -> bool:
    if unit.id in drawn.may_not_move:
        return True
    if unit.id not in drawn.may_act and not (drawn.kind == "card" and unit.side == drawn.side):
        return False
    acting = {*drawn.acted, unit.id}
    return drawn.limit is None or len(acting) <= drawn.limit or acting <= set(drawn.together)
