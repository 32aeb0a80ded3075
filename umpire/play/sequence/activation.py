"""Who a chit or card lets act, and whether a unit that acts was among them."""

from umpire.core.words import counted
from umpire.play.state.battle import Activation, Battle
from umpire.play.state.play import Play
from umpire.rules.battle import command
from umpire.rules.battle.cup import Chit, guns_of
from umpire.rules.battle.forces import Side, Unit


def _ids(units: list[Unit]) -> list[str]:
    return [unit.id for unit in units]


def for_card(battle: Battle, side: Side, units: int) -> Activation:
    return Activation(
        kind="card",
        title=f"{side.name} {units}",
        allows=f"Up to {counted(units, 'unit')} may act.",
        side=side.id,
        may_act=_ids(battle.living(side)),
        limit=units,
    )


def for_chit(play: Play, chit: Chit, side: Side) -> Activation:
    battle, rules = play.battle, play.rules
    living = battle.living(side)
    drawn = Activation(kind=chit.kind, title=chit.name, allows="", side=side.id)
    if chit.kind == "unit":
        drawn.allows = "This unit may move, shoot, fight or combine these."
        drawn.may_act = [chit.id]
    elif chit.kind == "general":
        drawn.allows = "Any one unit anywhere, or every unit in his command range."
        drawn.may_act, drawn.limit, drawn.commander = _ids(living), 1, chit.id
        drawn.together = _ids(command.in_command(battle.grid, battle.unit(chit.id), living))
    elif chit.kind in ("brigade", "brigadier"):
        _activate_brigade(play, drawn, chit, living)
    else:
        guns = "the side's guns" if chit.kind == "artillery" else "the side's horse batteries"
        drawn.allows = f"Each of {guns} may move or fire, but not both."
        drawn.may_act = _ids(guns_of(chit.kind, living, rules.unit_types))
    if not rules.chits.repeat_activation:
        fresh = _ids([u for u in living if u.activated_on_turn != play.game.clock.turn])
        for group in (drawn.may_act, drawn.together, drawn.may_not_move):
            group[:] = [unit for unit in group if unit in fresh]
    return drawn


def _activate_brigade(play: Play, drawn: Activation, chit: Chit, living: list[Unit]) -> None:
    battle = play.battle
    brigade = next(each for each in battle.brigades if chit.id in (each.id, each.brigadier))
    units = [unit for unit in living if unit.brigade == brigade.id]
    brigadier, drawn.commander = battle.unit(brigade.brigadier), brigade.brigadier
    if chit.kind == "brigadier":
        drawn.allows = f"Any one unit of {brigade.name} in his command range."
        drawn.may_act, drawn.limit = _ids(command.in_command(battle.grid, brigadier, units)), 1
    else:
        drawn.allows = "All the brigade's units, with their intentions declared first."
        together = command.moving_together(battle.grid, brigadier, units, play.rules.chits.cohesion)
        drawn.may_act = _ids(together)
        drawn.may_not_move = [unit for unit in _ids(units) if unit not in drawn.may_act]


def to_measure(play: Play, drawn: Activation) -> str | None:
    """What must be checked on the real table, because positions are not known here."""
    battle, commander = play.battle, play.battle.unit(drawn.commander)
    if commander is None or all(unit.at for unit in [commander, *battle.named(drawn.may_act)]):
        return None
    reach = f"{counted(commander.command_range, 'area')} of {commander.name}"
    if drawn.kind == "brigade" and len(drawn.may_act) > 1:
        return f"To move, each must be in or next to another's area, and one within {reach}."
    return f"Command range is within {reach}." if drawn.may_act else None


def begin(play: Play, drawn: Activation) -> None:
    battle = play.battle
    battle.current = drawn
    battle.activation_number += 1
    if drawn.limit is None:  # there is no choosing: all of them are activated
        for unit in battle.named(drawn.may_act + drawn.may_not_move):
            _activate(play, unit)


def _activate(play: Play, unit: Unit) -> None:
    unit.activated_on_turn = play.game.clock.turn
    unit.smoke = False


def check_present(play: Play, unit: Unit) -> None:
    if unit.strength == 0:
        play.forbid(f"{unit.name} has been destroyed.", "`status` shows who is left.")
    elif unit.arrives is not None:
        hint = f"It is due on turn {unit.arrives}; `set {unit.id} arrives now` brings it on."
        play.forbid(f"{unit.name} has not yet arrived.", hint)


def spend_on_fire(play: Play, unit: Unit) -> None:
    """Before the cards are turned, guns fire at no cost in activations."""
    battle = play.battle
    is_gun = guns_of("artillery", [unit], play.rules.unit_types)
    on_own_card = battle.current is not None and battle.current.side == unit.side
    if battle.activation != "cards" or not is_gun or on_own_card:
        spend(play, unit)
    elif battle.cards_turned:
        play.warn(f"{unit.name} {unit.does('fire')} late: guns fire free only before the cards.")


def spend(play: Play, unit: Unit, *, moving: bool = False) -> None:
    """Count a unit's action against the chit or card. The figures on the table are the truth."""
    battle, drawn = play.battle, play.battle.current
    if unit.choices_owed:
        play.warn(f"{unit.name} has still to retreat or stand.")
    if battle.activation == "none" or (drawn and unit.id == drawn.commander):
        return
    if drawn and _allows(drawn, unit, moving=moving):
        if unit.id not in drawn.acted:
            drawn.acted.append(unit.id)
            _activate(play, unit)
    elif _would_repeat(play, unit):
        play.forbid(
            f"{unit.name} has been activated this turn, and these rules allow it only once.",
            "Choose another unit.",
        )
    else:
        play.warn(f"{unit.name} {unit.does('act')} without an activation.")


def _allows(drawn: Activation, unit: Unit, *, moving: bool) -> bool:
    if unit.id in drawn.may_not_move:
        return not moving
    if unit.id not in drawn.may_act and not (drawn.kind == "card" and unit.side == drawn.side):
        return False
    acting = {*drawn.acted, unit.id}
    return drawn.limit is None or len(acting) <= drawn.limit or acting <= set(drawn.together)


def _would_repeat(play: Play, unit: Unit) -> bool:
    forbidden = play.battle.activation == "chits" and not play.rules.chits.repeat_activation
    return forbidden and unit.activated_on_turn == play.game.clock.turn
