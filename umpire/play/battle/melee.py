"""Close combat."""

from collections.abc import Sequence
from typing import NamedTuple

from umpire.core.errors import UmpireError
from umpire.play.battle import casualties
from umpire.play.battle.casualties import Effect
from umpire.play.battle.fire import Throw, roll_to_hit
from umpire.play.battle.geometry import Field, as_said, close_by
from umpire.play.sequence import activation
from umpire.play.state.table import Table
from umpire.play.text.phrases import two_things
from umpire.rules.battle.forces import Unit
from umpire.rules.battle.gunnery import Attack, Modifier


class Stance(NamedTuple):
    """What the referee typed about one of the two units. A None is for Umpire to work out."""

    general: bool | None = None
    in_cover: bool | None = None
    mod: int = 0


class MeleeOrder(NamedTuple):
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
    effects: list[Effect]


def close_with(table: Table, order: MeleeOrder) -> Clash:
    battle, rules = table.battle_in_play(), table.rules.melee
    field = Field(battle, table.rules)
    attacker, defender = two_things(order.words, battle.find_unit, battle.find_unit)
    _check(table, field, attacker, defender)
    in_front = field.in_arc(defender, attacker.area)
    uphill = field.is_uphill(attacker, defender.area)
    flank = as_said(order.flank, in_front is False)

    def attack_of(unit: Unit, own: Stance, enemy: Unit, theirs: Stance, *more: Modifier) -> Attack:
        general, cover = field.general_beside(unit), field.cover(enemy.area)
        modifiers = [*more]
        if as_said(own.general, general):
            modifiers.append(Modifier(rules.general, close_by(general)))
        if as_said(theirs.in_cover, cover):
            modifiers.append(Modifier(rules.cover, f"enemy in {cover or 'cover'}"))
        modifiers.append(Modifier(own.mod, "referee's modifier"))
        return Attack(1, rules.hits_on, tuple(each for each in modifiers if each.value))

    climbing = as_said(order.uphill, uphill)
    attack = attack_of(
        attacker,
        order.attacker,
        defender,
        order.defender,
        Modifier(rules.flank if flank else 0, "attacking a flank or rear"),
        Modifier(rules.uphill if climbing else 0, "attacking uphill"),
    )
    flanked = Modifier(rules.flanked if flank else 0, "attacked in flank or rear")
    defence = attack_of(defender, order.defender, attacker, order.attacker, flanked)
    unknown = {
        "from the front (`--flank`)": in_front is None and order.flank is None,
        "level ground (`--uphill`)": uphill is None and order.uphill is None,
        "no cover (`--cover`)": not defender.at and order.defender.in_cover is None,
        "no general (`--general`)": not attacker.at and order.attacker.general is None,
    }
    return Clash(attacker, defender, attack, defence, [text for text in unknown if unknown[text]])


def _check(table: Table, field: Field, attacker: Unit, defender: Unit) -> None:
    if attacker is defender:
        raise UmpireError(f"{attacker.name} cannot fight itself.", "Name two different units.")
    activation.check_present(table, attacker)
    activation.check_present(table, defender)
    side = table.battle.side(attacker.side)
    if attacker.side == defender.side:
        table.forbid(f"{attacker.name} and {defender.name} are on the same side.", "Name an enemy.")
    if side.exhausted:
        table.forbid(
            f"The army of {side.name} is exhausted, and may only defend.", "It may still fire."
        )
    if (field.distance(attacker, defender.area) or 0) > 1:
        table.forbid(
            f"{attacker.name} at {attacker.at} is not next to {defender.name} at {defender.at}.",
            f"Charge first: `move {attacker.id} AREA`.",
        )


def melee(table: Table, order: MeleeOrder) -> Fought:
    attacker, defender, attack, defence, assumed = close_with(table, order)
    activation.spend(table, attacker)

    def strike(unit: Unit, its: Attack, purpose: str) -> Blow:
        throws, hits = roll_to_hit(table, its, purpose, unit.name)
        return Blow(unit.id, its.modifier, its.modifiers, throws[0], hits)

    first, second = strike(attacker, attack, "attacker"), strike(defender, defence, "defender")
    outcome = {
        (0, 0): "neither is hit",
        (1, 0): f"{attacker.does('score')} a hit",
        (0, 1): f"{attacker.does('are')} beaten off with a hit",
        (1, 1): "both are hit",
    }[first.hits, second.hits]
    table.say("melee", f"{attacker.name} {attacker.does('attack')} {defender.name}, and {outcome}.")
    effects = casualties.take_hits(table, defender, first.hits, attacker)
    effects += casualties.take_hits(table, attacker, second.hits, defender)
    return Fought(first, second, attack.hits_on, assumed, effects)
