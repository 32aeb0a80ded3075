"""`status`: the position as the referee sees it, with nothing in it of how it came about."""

from typing import NamedTuple

from umpire.core.clock import moment
from umpire.play import due, ending, turns, upkeep
from umpire.play.battle import Battle
from umpire.play.ending import Result
from umpire.play.game import Game
from umpire.play.party import Party
from umpire.rules import fatigue, forces
from umpire.rules.cup import Contents, is_spent
from umpire.rules.members import Member


class SideStatus(NamedTuple):
    id: str
    name: str
    activations: int
    command_rating: int
    spent: bool
    exhausted: bool
    strength_lost: int
    exhausted_at: int


class UnitStatus(NamedTuple):
    id: str
    name: str
    side: str
    type: str
    quality: str
    size: str
    weapon: str | None
    brigade: str | None
    strength: int
    full_strength: int
    at: str | None
    facing: str | None
    arrives: int | None
    fired: bool
    moved: bool
    smoke: bool
    choices_owed: int


class MemberStatus(NamedTuple):
    id: str
    name: str
    weary: bool
    weary_from: list[str]
    half_move: int
    atk: str
    attack: str | None
    defence: str | None
    missed_meals: int
    conditions: list[str]
    skills: list[str]
    holding: list[str]
    gear: list[str]


class LightStatus(NamedTuple):
    kind: str
    holder: str | None
    minutes_left: int | None
    lit: bool
    burns_minutes: int | None  # when it is new
    radius_feet: int


class ObstacleStatus(NamedTuple):
    name: str
    state: str
    hits: int
    rating: int | None


class PartyStatus(NamedTuple):
    place: str
    terrain: str
    dark: bool
    rations: int
    days_of_food: float
    supplies: dict[str, int]
    members: list[MemberStatus]
    lights: list[LightStatus]
    auto_light: bool
    fight_rounds: int | None
    rooms: int
    miles: float
    miles_astray: float
    lost: bool
    obstacles: list[ObstacleStatus]


class CheckStatus(NamedTuple):
    name: str
    progress: int
    rating: int | None


class AppointmentStatus(NamedTuple):
    id: str
    kind: str
    at: str
    every_minutes: int | None
    text: str
    secret: bool


class Status(NamedTuple):
    name: str
    season: str
    over: bool
    result: Result | None
    activation: str | None
    turn_complete: bool
    guns_yet_to_fire: list[str]
    sides: list[SideStatus]
    units: list[UnitStatus]
    cup: Contents | None
    party: PartyStatus | None
    checks: list[CheckStatus]
    agenda: list[AppointmentStatus]
    outlook: dict[str, str]


def status(game: Game) -> Status:
    battle = game.battle
    return Status(
        name=game.name,
        season=game.season,
        over=game.over,
        result=ending.result(battle, game.rules) if battle else None,
        activation=battle.activation if battle else None,
        turn_complete=battle is not None and turns.is_complete(game, battle),
        guns_yet_to_fire=[gun.id for gun in due.guns_yet_to_fire(game, battle)] if battle else [],
        sides=sides(game, battle) if battle else [],
        units=[_unit(game, battle, unit) for unit in _troops_first(battle)] if battle else [],
        cup=battle.chits(game.rules) if battle and battle.activation == "chits" else None,
        party=party_status(game, game.party) if game.party else None,
        checks=[CheckStatus(each.name, each.hits, each.rating) for each in game.checks],
        agenda=[
            AppointmentStatus(name, each.kind, moment(each.at), each.every, each.text, each.secret)
            for name, each in game.numbered_agenda.items()
        ],
        outlook=due.outlook(game),
    )


def sides(game: Game, battle: Battle) -> list[SideStatus]:
    inside = battle.chits(game.rules).inside
    return [
        SideStatus(
            id=side.id,
            name=side.name,
            activations=side.activations,
            command_rating=side.command_rating,
            spent=is_spent(side, inside)
            if battle.activation == "chits"
            else side.id in battle.cards_turned,
            exhausted=side.exhausted,
            strength_lost=forces.strength_lost(battle.fielded(side)),
            exhausted_at=forces.exhaustion_point(
                battle.fielded(side), game.rules.exhausted_at_one_in
            ),
        )
        for side in battle.sides
    ]


def activations_left(battle: Battle, side: SideStatus) -> int | None:
    """None until a side's card is turned, and in a battle with no turn sequence."""
    if battle.activation == "chits":
        return 0 if side.spent else side.command_rating - side.activations
    if battle.current and battle.current.side == side.id:
        return max(0, side.activations - len(battle.current.acted))
    return 0 if side.spent else None


def _troops_first(battle: Battle) -> list[forces.Unit]:
    return sorted(battle.units, key=lambda unit: unit.is_commander)


def _unit(game: Game, battle: Battle, unit: forces.Unit) -> UnitStatus:
    return UnitStatus(
        id=unit.id,
        name=unit.name,
        side=battle.side(unit.side).name,
        type=unit.type,
        quality=unit.quality,
        size=unit.size,
        weapon=unit.weapon,
        brigade=unit.brigade,
        strength=unit.strength,
        full_strength=unit.full_strength,
        at=unit.at,
        facing=unit.facing,
        arrives=unit.arrives,
        fired=unit.fired_on_turn == game.clock.turn,
        moved=unit.moved_on_turn == game.clock.turn,
        smoke=unit.smoke,
        choices_owed=unit.choices_owed,
    )


def lights(game: Game, party: Party) -> list[LightStatus]:
    names, kinds = {member.id: member.name for member in party.members}, game.rules.lights
    return [
        LightStatus(
            it.kind,
            names.get(it.holder or ""),
            it.minutes_left,
            it.lit,
            kinds[it.kind].burns,
            kinds[it.kind].radius,
        )
        for it in party.lights
    ]


def days_of_food(game: Game, party: Party) -> float:
    return float(game.rules.rations.days_of_food(party.rations, len(party.members)))


def party_status(game: Game, party: Party) -> PartyStatus:
    return PartyStatus(
        place=party.place,
        terrain=party.terrain,
        dark=upkeep.is_dark(game, party),
        rations=party.rations,
        days_of_food=days_of_food(game, party),
        supplies=dict(party.supplies),
        members=[_member(game, member) for member in party.members],
        lights=lights(game, party),
        auto_light=party.auto_light,
        fight_rounds=party.fight.rounds if party.fight else None,
        rooms=party.rooms,
        miles=party.miles,
        miles_astray=party.miles_astray,
        lost=party.lost,
        obstacles=[
            ObstacleStatus(each.name, each.state, each.hits, each.ratings.get("break"))
            for each in party.obstacles
        ],
    )


def _member(game: Game, member: Member) -> MemberStatus:
    """Dice and categories are given as fatigue leaves them."""
    rules = game.rules.fatigue
    return MemberStatus(
        id=member.id,
        name=member.name,
        weary=member.weary,
        weary_from=list(member.weary_from),
        half_move=member.half_move,
        atk=f"d{fatigue.die_for(member, member.atk, rules, game.rules.dice_chain)}",
        attack=fatigue.category_for(member, member.attack, rules),
        defence=fatigue.category_for(member, member.defence, rules),
        missed_meals=member.missed_meals,
        conditions=member.conditions,
        skills=member.skills,
        holding=member.holding,
        gear=member.gear,
    )


def differences(old: Game, new: Game) -> list[str]:
    """How the units and the clock stand in one position, against another."""
    found = (
        [f"the clock: {old.reading.time} → {new.reading.time}"]
        if old.clock.minute != new.clock.minute
        else []
    )
    for unit in new.battle.units if new.battle else ():
        was = old.battle.unit(unit.id) if old.battle else None
        for field in ("strength", "choices_owed", "at") if was else ():
            before, after = getattr(was, field), getattr(unit, field)
            if before != after:
                found.append(f"{unit.name}: {field.replace('_', ' ')} {before} → {after}")
    return found
