"""Checking a shot, and working out its modifiers, before any die is asked for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from umpire.core.errors import Ambiguous, UmpireError, Unknown
from umpire.core.grid import Area, area_named
from umpire.core.words import listed
from umpire.play.battle.geometry import Field, as_said, close_by
from umpire.play.sequence import activation
from umpire.play.state.battle import Battle
from umpire.play.state.table import Table
from umpire.play.text.phrases import two_things
from umpire.rules.battle.forces import Unit
from umpire.rules.battle.gunnery import Attack, Modifier, Weapon


class FireOrder(NamedTuple):
    """What the referee typed. A None leaves the matter for Umpire to work out."""

    words: Sequence[str]
    mod: int = 0
    cover: bool | None = None
    general: bool | None = None
    same_target: bool | None = None
    sight: bool | None = None
    moved: bool | None = None
    support: Sequence[str] = ()


class Shot(NamedTuple):
    firer: Unit
    weapon: Weapon
    target: str
    area: Area | None
    victims: list[Unit]
    range: int | None
    attack: Attack
    assumed: list[str]


def weapon_of(table: Table, unit: Unit) -> Weapon:
    if unit.weapon is None:
        raise UmpireError(
            f"{unit.name} has nothing to fire.", f"Arm it with `set {unit.id} weapon rifle`."
        )
    return table.rules.weapons[unit.weapon]


def _unit_or_area(battle: Battle, name: str) -> Unit | Area:
    if area_named(name) is None or battle.map is None:
        return battle.find_unit(name)
    typed = name.strip().casefold()
    if any(typed in (unit.id.casefold(), unit.name.casefold()) for unit in battle.units):
        return battle.find_unit(name)
    try:
        return battle.map.area(name)
    except Unknown as off_the_map:
        try:
            return battle.find_unit(name)
        except Unknown:
            raise off_the_map from None


def aim(table: Table, order: FireOrder) -> Shot:
    battle = table.battle_in_play()
    field = Field(battle, table.rules)
    firer, target = two_things(
        order.words, battle.find_unit, lambda name: _unit_or_area(battle, name)
    )
    weapon = weapon_of(table, firer)
    activation.check_present(table, firer)
    _check_ready(table, firer, weapon, order.moved)
    area = target.area if isinstance(target, Unit) else target
    victims = _victims(table, field, firer, weapon, target)
    for reason, hint in hindrances(field, firer, weapon, area, order.sight):
        table.forbid(f"{firer.name} cannot fire at {_called(target)}: {reason}.", hint)
    aimed_at = [target] if isinstance(target, Unit) else victims
    modifiers = _modifiers(table, field, order, firer, area, aimed_at)
    attack = Attack(
        weapon.dice, weapon.hits_on, tuple(m for m in modifiers if m.value), weapon.max_hits
    )
    assumed = _assumptions(order, firer, weapon, area)
    return Shot(
        firer, weapon, _called(target), area, victims, field.distance(firer, area), attack, assumed
    )


def _called(target: Unit | Area) -> str:
    return target.name if isinstance(target, Unit) else str(target)


def hindrances(
    field: Field, firer: Unit, weapon: Weapon, area: Area | None, sight: bool | None = None
) -> Iterator[tuple[str, str]]:
    """Each rule that forbids fire at an area, with the way out."""
    distance = field.distance(firer, area)
    stale = f"If the figures have moved, use `set {firer.id} at AREA`."
    if distance == 0:
        yield "they share an area", "Use `melee`."
    elif distance is not None and distance > weapon.range:
        yield f"{firer.at} to {area} is {distance} areas, and its range is {weapon.range}", stale
    if field.in_arc(firer, area) is False:
        yield (
            f"{area} is outside its arc, as it faces {firer.facing}",
            f"Turn it with `move {firer.id} --facing F`, or correct it with "
            f"`set {firer.id} facing F`.",
        )
    if weapon.needs_sight and sight is False:
        yield "the target is out of sight", "This weapon must see what it fires at."
    elif weapon.needs_sight and sight is None and (blocked := field.obstacle(firer, area)):
        yield blocked, "If the line is clear on the table, add `--sight`."


def has_moved(table: Table, unit: Unit, weapon: Weapon) -> bool:
    if weapon.move_or_fire == "activation":
        return unit.moved_in_activation == table.battle.activation_number
    return unit.moved_on_turn == table.game.clock.turn


def _check_ready(table: Table, firer: Unit, weapon: Weapon, moved: bool | None) -> None:
    if weapon.once_a_turn and firer.fired_on_turn == table.game.clock.turn:
        table.forbid(
            f"{firer.name} has already fired this turn.",
            "`amend fire UNIT TARGET` changes that shot.",
        )
    if weapon.move_or_fire != "both" and as_said(moved, has_moved(table, firer, weapon)):
        table.forbid(
            f"{firer.name} has moved this {weapon.move_or_fire}, and may not fire as well.",
            "If it has not, add `--no-moved`.",
        )


def _victims(
    table: Table, field: Field, firer: Unit, weapon: Weapon, target: Unit | Area
) -> list[Unit]:
    if target is firer:
        raise UmpireError(f"{firer.name} cannot fire at itself.", "Name another unit or an area.")
    if isinstance(target, Unit):
        activation.check_present(table, target)
        company = field.units_in(target.area) if target.area and weapon.hits_whole_area else []
        victims = [target, *(unit for unit in company if unit is not target and unit is not firer)]
    else:
        victims = [unit for unit in field.units_in(target) if unit is not firer]
        if not weapon.hits_whole_area and len(victims) > 1:
            choices = listed((f"{unit.name} ({unit.id})" for unit in victims), "or")
            raise Ambiguous(
                f"This weapon hits one unit, and {target} holds several.", f"Name {choices}."
            )
    if not victims:
        table.warn(f"Umpire knows of nobody in {target}.")
    if friends := [unit.name for unit in victims if unit.side == firer.side]:
        table.warn(f"This fire falls on friends: {listed(friends)}.")
    return victims


def _modifiers(
    table: Table,
    field: Field,
    order: FireOrder,
    firer: Unit,
    area: Area | None,
    aimed_at: list[Unit],
) -> Iterator[Modifier]:
    weapon = weapon_of(table, firer)
    values, last_turn = weapon.modifiers, table.game.clock.turn - 1
    general, cover = field.general_beside(firer), field.cover(area)
    if values.in_sight and as_said(order.sight, not field.obstacle(firer, area)):
        yield Modifier(values.in_sight, "target in sight")
    if as_said(order.same_target, any(last_turn in firer.shot_at.get(u.id, ()) for u in aimed_at)):
        yield Modifier(values.same_target, "same target as last turn, not moved")
    if not as_said(order.moved, has_moved(table, firer, weapon)):
        yield Modifier(values.not_moved, "firer has not moved")
    if as_said(order.general, general):
        yield Modifier(values.general, close_by(general))
    if supporters := [_supporter(table, field, firer, name, area) for name in order.support]:
        yield Modifier(values.support, f"support from {listed(dict.fromkeys(supporters))}")
    if as_said(order.cover, cover):
        yield Modifier(values.cover, f"target in {cover or 'cover'}")
    yield Modifier(order.mod, "referee's modifier")


def _supporter(table: Table, field: Field, firer: Unit, name: str, area: Area | None) -> str:
    unit = table.battle.find_unit(name)
    weapon = weapon_of(table, unit)
    activation.check_present(table, unit)
    if unit is firer or unit.side != firer.side:
        table.forbid(f"{unit.name} cannot support {firer.name}.", "Name another friendly unit.")
    if unit.smoke:
        table.forbid(
            f"{unit.name} is marked with smoke, and gives no support until it is next activated.",
            "Leave out `--support`.",
        )
    for reason, _ in hindrances(field, unit, weapon, area):
        table.warn(f"{unit.name} gives support, though {reason}.")
    return unit.name


def _assumptions(order: FireOrder, firer: Unit, weapon: Weapon, area: Area | None) -> list[str]:
    """What was taken for granted for want of a position, each with the flag that corrects it."""
    assumed = []
    if order.sight is None and not (firer.at and area):
        assumed.append("in sight (`--no-sight`)")
    if order.cover is None and weapon.modifiers.cover and not area:
        assumed.append("no cover (`--cover`)")
    if order.general is None and weapon.modifiers.general and not firer.at:
        assumed.append("no general (`--general`)")
    return assumed


def field_of_fire(table: Table, firer: Unit) -> list[Area]:
    battle, weapon = table.battle, weapon_of(table, firer)
    if battle.grid is None or firer.area is None or not firer.in_play:
        raise UmpireError(
            f"{firer.name} is not on the map.", f"Place it with `set {firer.id} at AREA`."
        )
    field = Field(battle, table.rules)
    return [
        a for a in battle.grid.areas() if next(hindrances(field, firer, weapon, a), None) is None
    ]
