"""`move` and `retreat`."""

from collections.abc import Sequence

from umpire.core.errors import UmpireError
from umpire.core.grid import FACINGS, Area, Facing, area_named, parse_area, parse_facing
from umpire.core.words import counted, listed
from umpire.play.battle import casualties
from umpire.play.sequence import activation
from umpire.play.state.battle import Battle
from umpire.play.state.play import Play
from umpire.play.text.phrases import LINKING_WORDS
from umpire.play.text.synonyms import spelling_of
from umpire.rules.battle.forces import Unit


def _name_and_area(play: Play, words: Sequence[str]) -> tuple[str, Area | None]:
    """The last word is an area, unless all the words together name a unit."""
    battle, whole = play.battle, " ".join(words)
    *name, last = words
    if not name or (_is_a_unit(battle, whole) and not (battle.map and area_named(last))):
        return whole, None
    if len(name) > 1 and name[-1].lower() in LINKING_WORDS:
        name.pop()
    battle.find_unit(" ".join(name))  # a wrong name is the first thing to mend
    if battle.map is None:
        play.warn(f"This battle has no map, so {parse_area(last)} is not kept.")
    return " ".join(name), battle.map.area(last) if battle.map else None


def _is_a_unit(battle: Battle, name: str) -> bool:
    try:
        battle.find_unit(name)
    except UmpireError:
        return False
    return True


def move(play: Play, words: Sequence[str], facing: Facing | None) -> None:
    battle = play.battle_in_play()
    said = spelling_of(words[-1], FACINGS)
    if said and not facing and len(words) > 1 and not _is_a_unit(battle, " ".join(words)):
        words, facing = words[:-1], parse_facing(said)  # move rifles C3 north
    name, area = _name_and_area(play, words)
    unit = battle.find_unit(name)
    activation.check_present(play, unit)
    _check_not_fired(play, unit)
    activation.spend(play, unit, moving=True)
    if unit.moved_in_activation == battle.activation_number:
        play.warn(f"{unit.name} has already moved in this activation.")
    deeds, moves = [], unit.does("move")
    if area is not None:
        _warn_of_the_route(play, unit, area)
        deeds.append(f"{moves} from {unit.at} to {area}" if unit.at else f"{moves} to {area}")
        unit.at = str(area)
    elif facing is None:
        deeds.append(moves)
        if unit.at:  # an old position would give wrong ranges and wrong cover
            play.warn(f"{unit.name} is off Umpire's map until `set {unit.id} at AREA` places it.")
            unit.at = None
    if facing is not None:
        unit.facing = facing
        deeds.append(f"{unit.does('face')} {facing}")
    unit.moved_on_turn, unit.moved_in_activation = play.game.clock.turn, battle.activation_number
    spoil_aim_at(battle, unit)
    play.say("move", f"{unit.name} {listed(deeds)}.")


def _check_not_fired(play: Play, unit: Unit) -> None:
    limit = play.rules.weapons[unit.weapon].move_or_fire if unit.weapon else "both"
    fired = {
        "turn": unit.fired_on_turn == play.game.clock.turn,
        "activation": unit.fired_in_activation == play.battle.activation_number,
    }
    if fired.get(limit):
        play.forbid(
            f"{unit.name} has fired this {limit}, and may not move or turn as well.",
            f"Wait for its next {limit}.",
        )


def _warn_of_the_route(play: Play, unit: Unit, area: Area) -> None:
    battle, grid, here = play.battle, play.battle.grid, unit.area
    enemies = [o for o in battle.on_map() if o.side != unit.side]
    if met := [enemy.name for enemy in enemies if enemy.area == area]:
        play.warn(f"{area} is held by {listed(met)}.")
    if grid is None or here is None:
        return
    allowed = play.rules.unit_types[unit.type].move
    if (steps := grid.distance(here, area)) > allowed:
        play.warn(
            f"{unit.name} {unit.does('move')} {counted(steps, 'area')}, and the rules allow "
            f"{allowed}."
        )

    def gap(start: Area) -> int:
        return min((grid.distance(start, enemy.area) for enemy in enemies if enemy.area), default=0)

    if battle.side(unit.side).exhausted and gap(area) < gap(here):
        play.warn(f"{unit.name} advances, though its side is exhausted and may only defend.")


def spoil_aim_at(battle: Battle, unit: Unit) -> None:
    """A unit that has shifted is no longer the same target for anyone."""
    for firer in battle.units:
        firer.shot_at.pop(unit.id, None)


def retreat(play: Play, words: Sequence[str]) -> None:
    name, area = _name_and_area(play, words)
    unit = casualties.owing(play, name)
    ways = casualties.ways_back(play, unit)
    if area is None and ways:
        area = _straight_back(play.battle, unit, ways)
        if len(ways) > 1:
            play.warn(f"Umpire took {area} as the way back. `set {unit.id} at AREA` corrects it.")
    casualties.settle_choice(play, unit)
    if ways is not None and area not in ways:
        where = (
            f"{area} is not a free area next to {unit.at}" if area else "enemies are all round it"
        )
        instead = (
            f"It could go to {listed(map(str, ways), 'or')}." if ways else f"Use `stand {unit.id}`."
        )
        play.forbid(f"{unit.name} cannot retreat: {where}.", instead)
    unit.at = str(area) if area else None
    spoil_aim_at(play.battle, unit)
    how_far = f"to {area}" if area else "one area"
    play.say("retreat", f"{unit.name} {unit.does('retreat')} {how_far}.")


def _straight_back(battle: Battle, unit: Unit, ways: list[Area]) -> Area:
    """Away from the blow or, if that came from nobody knows where, from the unit's own front."""
    grid, here, taken = battle.grid, unit.area, {other.area for other in battle.on_map()}
    ways = sorted(ways, key=lambda area: area in taken)  # of two as good, the empty one
    if grid and unit.hit_from:
        threat = parse_area(unit.hit_from)
        return max(ways, key=lambda area: grid.squared_length(threat, area))
    if grid and here and (facing := unit.facing):
        return min(ways, key=lambda area: grid.in_arc(here, facing, area, 300))
    return ways[0]
