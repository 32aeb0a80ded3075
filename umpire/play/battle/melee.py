"""Close combat."""

from collections.abc import Sequence
from typing import NamedTuple

from umpire.core.errors import UmpireError
from umpire.play.battle import casualties
from umpire.play.battle.casualties import HitEffect
from umpire.play.battle.fire import Throw, roll_to_hit
from umpire.play.battle.geometry import Geometry, as_said, close_by
from umpire.play.sequence import activation
from umpire.play.state.play import Play
from umpire.play.text.phrases import two_things
from umpire.rules.battle.forces import Unit
from umpire.rules.battle.gunnery import Attack, Modifier


class Stance(NamedTuple):
    """What the referee typed about one of the two units. A None is for Umpire to work out."""

    general: bool | None = None
    in_cover: bool | None = None
    mod: int = 0


class MeleeAction(NamedTuple):
    words: Sequence[str]
    attacker: Stance
    defender: Stance
    flank: bool | None = None
    uphill: bool | None = None


class Clash(NamedTuple):
    attacker: Unit
    defender: Unit
    attack: Attack
    defence: Attack
    assumed: list[str]


class Blow(NamedTuple):
    unit: str
    modifier: int
    modifiers: tuple[Modifier, ...]
    die: Throw
    hits: int


class Fought(NamedTuple):
    attacker: Blow
    defender: Blow
    hits_on: int
    assumed: list[str]
    effects: list[HitEffect]


def prepare_melee(play: Play, action: MeleeAction) -> Clash:
    battle, rules = play.battle_in_play(), play.rules.melee
    geometry = Geometry(battle, play.rules)
    attacker, defender = two_things(action.words, battle.find_unit, battle.find_unit)
    _check(play, geometry, attacker, defender)
    in_front = geometry.in_arc(defender, attacker.area)
    uphill = geometry.is_uphill(attacker, defender.area)
    flank = as_said(action.flank, in_front is False)

    def attack_of(unit: Unit, own: Stance, enemy: Unit, theirs: Stance, *more: Modifier) -> Attack:
        general, cover = geometry.general_beside(unit), geometry.cover(enemy.area)
        modifiers = [*more]
        if as_said(own.general, general):
            modifiers.append(Modifier(rules.general, close_by(general)))
        if as_said(theirs.in_cover, cover):
            modifiers.append(Modifier(rules.cover, f"enemy in {cover or 'cover'}"))
        modifiers.append(Modifier(own.mod, "referee's modifier"))
        return Attack(1, rules.hits_on, tuple(each for each in modifiers if each.value))

    climbing = as_said(action.uphill, uphill)
    attack = attack_of(
        attacker,
        action.attacker,
        defender,
        action.defender,
        Modifier(rules.flank if flank else 0, "attacking a flank or rear"),
        Modifier(rules.uphill if climbing else 0, "attacking uphill"),
    )
    flanked = Modifier(rules.flanked if flank else 0, "attacked in flank or rear")
    defence = attack_of(defender, action.defender, attacker, action.attacker, flanked)
    unknown = {
        "from the front (`--flank`)": in_front is None and action.flank is None,
        "level ground (`--uphill`)": uphill is None and action.uphill is None,
        "no cover (`--cover`)": not defender.at and action.defender.in_cover is None,
        "no general (`--general`)": not attacker.at and action.attacker.general is None,
    }
    return Clash(attacker, defender, attack, defence, [text for text in unknown if unknown[text]])


def _check(play: Play, geometry: Geometry, attacker: Unit, defender: Unit) -> None:
    if attacker is defender:
        raise UmpireError(f"{attacker.name} cannot fight itself.", "Name two different units.")
    activation.check_present(play, attacker)
    activation.check_present(play, defender)
    side = play.battle.side(attacker.side)
    if attacker.side == defender.side:
        play.forbid(f"{attacker.name} and {defender.name} are on the same side.", "Name an enemy.")
    if side.exhausted:
        play.forbid(
            f"The army of {side.name} is exhausted, and may only defend.", "It may still fire."
        )
    if (geometry.distance(attacker, defender.area) or 0) > 1:
        play.forbid(
            f"{attacker.name} at {attacker.at} is not next to {defender.name} at {defender.at}.",
            f"Charge first: `move {attacker.id} AREA`.",
        )


def melee(play: Play, action: MeleeAction) -> Fought:
    attacker, defender, attack, defence, assumed = prepare_melee(play, action)
    activation.spend(play, attacker)

    def strike(unit: Unit, its: Attack, purpose: str) -> Blow:
        throws, hits = roll_to_hit(play, its, purpose, unit.name)
        return Blow(unit.id, its.modifier, its.modifiers, throws[0], hits)

    first, second = strike(attacker, attack, "attacker"), strike(defender, defence, "defender")
    outcome = {
        (0, 0): "neither is hit",
        (1, 0): f"{attacker.does('score')} a hit",
        (0, 1): f"{attacker.does('are')} beaten off with a hit",
        (1, 1): "both are hit",
    }[first.hits, second.hits]
    play.say("melee", f"{attacker.name} {attacker.does('attack')} {defender.name}, and {outcome}.")
    effects = casualties.take_hits(play, defender, first.hits, attacker)
    effects += casualties.take_hits(play, attacker, second.hits, defender)
    return Fought(first, second, attack.hits_on, assumed, effects)
