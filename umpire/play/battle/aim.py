"""Checking a shot, and working out its modifiers, before any die is asked for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from umpire.core.errors import Ambiguous, UmpireError, Unknown
from umpire.core.grid import Area, area_named
from umpire.core.words import listed
from umpire.play.battle.geometry import Geometry, as_said, close_by
from umpire.play.sequence import activation
from umpire.play.state.battle import Battle
from umpire.play.state.play import Play
from umpire.play.text.phrases import two_things
from umpire.rules.battle.forces import Unit
from umpire.rules.battle.gunnery import Attack, Modifier, Weapon


class FireAction(NamedTuple):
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


def weapon_of(play: Play, unit: Unit) -> Weapon:
    if unit.weapon is None:
        raise UmpireError(
            f"{unit.name} has nothing to fire.", f"Arm it with `set {unit.id} weapon rifle`."
        )
    return play.rules.weapons[unit.weapon]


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


def aim(play: Play, action: FireAction) -> Shot:
    battle = play.battle_in_play()
    geometry = Geometry(battle, play.rules)
    firer, target = two_things(
        action.words, battle.find_unit, lambda name: _unit_or_area(battle, name)
    )
    weapon = weapon_of(play, firer)
    activation.check_present(play, firer)
    _check_ready(play, firer, weapon, action.moved)
    area = target.area if isinstance(target, Unit) else target
    victims = _victims(play, geometry, firer, weapon, target)
    for reason, hint in hindrances(geometry, firer, weapon, area, action.sight):
        play.forbid(f"{firer.name} cannot fire at {_called(target)}: {reason}.", hint)
    aimed_at = [target] if isinstance(target, Unit) else victims
    modifiers = _modifiers(play, geometry, action, firer, area, aimed_at)
    attack = Attack(
        weapon.dice, weapon.hits_on, tuple(m for m in modifiers if m.value), weapon.max_hits
    )
    assumed = _assumptions(action, firer, weapon, area)
    return Shot(
        firer,
        weapon,
        _called(target),
        area,
        victims,
        geometry.distance(firer, area),
        attack,
        assumed,
    )


def _called(target: Unit | Area) -> str:
    return target.name if isinstance(target, Unit) else str(target)


def hindrances(
    geometry: Geometry, firer: Unit, weapon: Weapon, area: Area | None, sight: bool | None = None
) -> Iterator[tuple[str, str]]:
    """Each rule that forbids fire at an area, with the way out."""
    distance = geometry.distance(firer, area)
    stale = f"If the figures have moved, use `set {firer.id} at AREA`."
    if distance == 0:
        yield "they share an area", "Use `melee`."
    elif distance is not None and distance > weapon.range:
        yield f"{firer.at} to {area} is {distance} areas, and its range is {weapon.range}", stale
    if geometry.in_arc(firer, area) is False:
        yield (
            f"{area} is outside its arc, as it faces {firer.facing}",
            f"Turn it with `move {firer.id} --facing F`, or correct it with "
            f"`set {firer.id} facing F`.",
        )
    if weapon.needs_sight and sight is False:
        yield "the target is out of sight", "This weapon must see what it fires at."
    elif weapon.needs_sight and sight is None and (blocked := geometry.obstacle(firer, area)):
        yield blocked, "If the line is clear on the table, add `--sight`."


def has_moved(play: Play, unit: Unit, weapon: Weapon) -> bool:
    if weapon.move_or_fire == "activation":
        return unit.moved_in_activation == play.battle.activation_number
    return unit.moved_on_turn == play.game.clock.turn


def _check_ready(play: Play, firer: Unit, weapon: Weapon, moved: bool | None) -> None:
    if weapon.once_a_turn and firer.fired_on_turn == play.game.clock.turn:
        play.forbid(
            f"{firer.name} has already fired this turn.",
            "`amend fire UNIT TARGET` changes that shot.",
        )
    if weapon.move_or_fire != "both" and as_said(moved, has_moved(play, firer, weapon)):
        play.forbid(
            f"{firer.name} has moved this {weapon.move_or_fire}, and may not fire as well.",
            "If it has not, add `--no-moved`.",
        )


def _victims(
    play: Play, geometry: Geometry, firer: Unit, weapon: Weapon, target: Unit | Area
) -> list[Unit]:
    if target is firer:
        raise UmpireError(f"{firer.name} cannot fire at itself.", "Name another unit or an area.")
    if isinstance(target, Unit):
        activation.check_present(play, target)
        company = geometry.units_in(target.area) if target.area and weapon.hits_whole_area else []
        victims = [target, *(unit for unit in company if unit is not target and unit is not firer)]
    else:
        victims = [unit for unit in geometry.units_in(target) if unit is not firer]
        if not weapon.hits_whole_area and len(victims) > 1:
            choices = listed((f"{unit.name} ({unit.id})" for unit in victims), "or")
            raise Ambiguous(
                f"This weapon hits one unit, and {target} holds several.", f"Name {choices}."
            )
    if not victims:
        play.warn(f"Umpire knows of nobody in {target}.")
    if friends := [unit.name for unit in victims if unit.side == firer.side]:
        play.warn(f"This fire falls on friends: {listed(friends)}.")
    return victims


def _modifiers(
    play: Play,
    geometry: Geometry,
    action: FireAction,
    firer: Unit,
    area: Area | None,
    aimed_at: list[Unit],
) -> Iterator[Modifier]:
    weapon = weapon_of(play, firer)
    values, last_turn = weapon.modifiers, play.game.clock.turn - 1
    general, cover = geometry.general_beside(firer), geometry.cover(area)
    if values.in_sight and as_said(action.sight, not geometry.obstacle(firer, area)):
        yield Modifier(values.in_sight, "target in sight")
    if as_said(action.same_target, any(last_turn in firer.shot_at.get(u.id, ()) for u in aimed_at)):
        yield Modifier(values.same_target, "same target as last turn, not moved")
    if not as_said(action.moved, has_moved(play, firer, weapon)):
        yield Modifier(values.not_moved, "firer has not moved")
    if as_said(action.general, general):
        yield Modifier(values.general, close_by(general))
    if supporters := [_supporter(play, geometry, firer, name, area) for name in action.support]:
        yield Modifier(values.support, f"support from {listed(dict.fromkeys(supporters))}")
    if as_said(action.cover, cover):
        yield Modifier(values.cover, f"target in {cover or 'cover'}")
    yield Modifier(action.mod, "referee's modifier")


def _supporter(play: Play, geometry: Geometry, firer: Unit, name: str, area: Area | None) -> str:
    unit = play.battle.find_unit(name)
    weapon = weapon_of(play, unit)
    activation.check_present(play, unit)
    if unit is firer or unit.side != firer.side:
        play.forbid(f"{unit.name} cannot support {firer.name}.", "Name another friendly unit.")
    if unit.smoke:
        play.forbid(
            f"{unit.name} is marked with smoke, and gives no support until it is next activated.",
            "Leave out `--support`.",
        )
    for reason, _ in hindrances(geometry, unit, weapon, area):
        play.warn(f"{unit.name} gives support, though {reason}.")
    return unit.name


def _assumptions(action: FireAction, firer: Unit, weapon: Weapon, area: Area | None) -> list[str]:
    """What was taken for granted for want of a position, each with the flag that corrects it."""
    assumed = []
    if action.sight is None and not (firer.at and area):
        assumed.append("in sight (`--no-sight`)")
    if action.cover is None and weapon.modifiers.cover and not area:
        assumed.append("no cover (`--cover`)")
    if action.general is None and weapon.modifiers.general and not firer.at:
        assumed.append("no general (`--general`)")
    return assumed


def field_of_fire(play: Play, firer: Unit) -> list[Area]:
    battle, weapon = play.battle, weapon_of(play, firer)
    if battle.grid is None or firer.area is None or not firer.in_play:
        raise UmpireError(
            f"{firer.name} is not on the map.", f"Place it with `set {firer.id} at AREA`."
        )
    geometry = Geometry(battle, play.rules)
    return [
        a for a in battle.grid.areas() if next(hindrances(geometry, firer, weapon, a), None) is None
    ]
