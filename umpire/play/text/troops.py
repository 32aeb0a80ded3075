"""The words of a command to troops, read into ids and areas. No verb sees the words."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from umpire.core.errors import UmpireError, Unknown
from umpire.core.grid import FACINGS, Area, Facing, area_named, parse_area, parse_facing
from umpire.core.names import same
from umpire.play.state.battle import Battle
from umpire.play.state.play import Play
from umpire.play.text.phrases import LINKING_WORDS, two_things
from umpire.play.text.synonyms import spelling_of
from umpire.rules.battle.forces import Brigade, Unit

T = TypeVar("T")


def read_unit(play: Play, name: str) -> str:
    unit = play.battle.find_unit(name)
    say_which_twin(play, name, unit)
    return unit.id


def say_which_twin(play: Play, typed: str, taken: Unit | Brigade) -> None:
    """The first of two twins may have their name for its id, and then that name picks it."""
    if same(typed, taken.name):
        kind: Sequence[Unit | Brigade] = (
            play.battle.units if isinstance(taken, Unit) else play.battle.brigades
        )
        if twins := [it.id for it in kind if it is not taken and same(it.name, taken.name)]:
            owner = play.battle.side(taken.side).name
            play.warn(f'"{typed}" is taken as that of {owner}. Its twin is {twins[0]}.')


def read_shot(play: Play, words: Sequence[str]) -> tuple[str, str | Area]:
    firer, target = _attacker_and(play, words, lambda name: _unit_or_area(play.battle, name))
    return firer, target.id if isinstance(target, Unit) else target


def read_melee(play: Play, words: Sequence[str]) -> tuple[str, str]:
    attacker, defender = _attacker_and(play, words, play.battle.find_unit)
    return attacker, defender.id


def _attacker_and(
    play: Play, words: Sequence[str], find_target: Callable[[str], T]
) -> tuple[str, T | Unit]:
    battle, typed = play.battle, {}

    def attacker(name: str) -> Unit:
        unit = battle.find_unit(name)
        typed[unit.id] = name
        return unit

    def target(unit: Unit, name: str) -> T | Unit:
        return _enemy_twin(battle, unit, name) or find_target(name)

    unit, aimed_at = two_things(words, attacker, target)
    say_which_twin(play, typed[unit.id], unit)
    return unit.id, aimed_at


def _enemy_twin(battle: Battle, attacker: Unit, name: str) -> Unit | None:
    """A name that a friend and an enemy share means the enemy."""
    twins = [unit for unit in battle.units if same(name, unit.name)]
    enemies = [
        unit for unit in twins if unit.in_play and not battle.allied(unit.side, attacker.side)
    ]
    return enemies[0] if len(twins) > 1 and len(enemies) == 1 else None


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


def read_unit_and_area(play: Play, words: Sequence[str]) -> tuple[str, Area | None]:
    """The last word is an area, unless all the words together name a unit."""
    battle, whole = play.battle, " ".join(words)
    *name, last = words
    if not name or (_is_a_unit(battle, whole) and not (battle.map and area_named(last))):
        return read_unit(play, whole), None
    if len(name) > 1 and name[-1].lower() in LINKING_WORDS:
        name.pop()
    unit = read_unit(play, " ".join(name))  # a wrong name is the first thing to mend
    if battle.map is None:
        play.warn(f"This battle has no map, so {parse_area(last)} is not kept.")
    return unit, battle.map.area(last) if battle.map else None


def read_move(
    play: Play, words: Sequence[str], facing: Facing | None
) -> tuple[str, Area | None, Facing | None]:
    said = spelling_of(words[-1], FACINGS)
    if said and not facing and len(words) > 1 and not _is_a_unit(play.battle, " ".join(words)):
        words, facing = words[:-1], parse_facing(said)  # move rifles C3 north
    return *read_unit_and_area(play, words), facing


def _is_a_unit(battle: Battle, name: str) -> bool:
    try:
        battle.find_unit(name)
    except UmpireError:
        return False
    return True
