"""From a scenario to the first turn of a game."""

from typing import NamedTuple

from umpire.core.clock import Time, moment
from umpire.core.dice import Dice, DicePosition
from umpire.core.errors import UmpireError
from umpire.core.names import closest, fold, slug
from umpire.core.words import counted
from umpire.play import ending, lights, muster, turns, upkeep
from umpire.play.battle import Battle
from umpire.play.clerk import Clerk
from umpire.play.game import Appointment, Clock, Game
from umpire.play.party import Party
from umpire.play.scenario import DEFAULT_MINUTES, Fault, MemberSpec, PartySpec, Scenario
from umpire.play.table import Table
from umpire.play.vocabulary import spelling_of
from umpire.rules.book import Place, Rules
from umpire.rules.members import Member


class Started(NamedTuple):
    name: str
    season: str
    encounter: bool
    turns_late: int | None  # None when no die was rolled


def blank_game(rules: Rules, seed: int) -> Game:
    """A game with nothing in it, for the commands that need none."""
    clock = Clock(minute=0, turn=1, turn_ends=1)
    season = next(iter(rules.seasons))
    return Game.model_construct(
        name="No game", season=season, clock=clock, dice=DicePosition(seed=seed), rules=rules
    )


def lay_out(scenario: Scenario, rules: Rules, seed: int) -> tuple[Game, list[Fault]]:
    """The game before its first turn, and all that is wrong with the scenario."""
    clerk = Clerk(rules)
    game = blank_game(rules, seed)
    game.name, game.briefing = scenario.name, scenario.briefing
    game.referee_notes = scenario.referee_notes
    game.season = clerk.word(("season",), scenario.season, rules.seasons, "a season")
    game.clock.turn = 0
    game.clock.minute = _fixed_start(game, scenario)
    if scenario.sides:
        game.battle = muster.muster(clerk, scenario)
        game.battle.events = scenario.events
        game.battle.variable_end = scenario.variable_end
        game.battle.bad_weather = scenario.bad_weather
    if scenario.party:
        game.party = _gather(clerk, scenario, scenario.party)
        _try_the_lights(clerk, game, scenario.party)
    if not scenario.sides and not scenario.party:
        clerk.fault((), "The scenario has neither `sides` nor a `party`.", "Add one or both.")
    if scenario.hours and scenario.days:
        clerk.fault(("days",), "Both `hours` and `days` are given.", "Keep one of them.")
    for number, deadline in enumerate(scenario.deadlines):
        place: Place = ("deadlines", number)
        if bool(deadline.at) == bool(deadline.after) and (deadline.at or not deadline.every):
            clerk.fault(place, f"{deadline.name} needs one time.", "Give it `at` or `after`.")
        elif (
            deadline.at
            and game.daylight.resolve(deadline.at, game.clock.minute) < game.clock.minute
        ):
            start = moment(game.clock.minute)
            clerk.fault((*place, "at"), f"This is before the start, {start}.", "Give a later time.")
    return game, clerk.faults


def _fixed_start(game: Game, scenario: Scenario) -> int:
    start = scenario.start or Time(None, "dawn")
    return game.daylight.resolve(Time(start.day or 1, start.at), 0)


def _gather(clerk: Clerk, scenario: Scenario, spec: PartySpec) -> Party:
    rules = clerk.rules
    terrain = clerk.word(
        ("party", "terrain"), spec.terrain, rules.travel.terrain, "a kind of country"
    )
    party = Party(
        place=spec.place, terrain=terrain, rations=spec.rations, auto_light=spec.auto_light
    )
    for written, number in spec.supplies.items():
        item = supply_name(rules, written)
        if item not in _known_supplies(rules) and (near := _meant(rules, written)):
            message = f'"{written}" is kept as a plain supply, and gives no light.'
            clerk.fault(
                ("party", "supplies", written), message, f'Did you mean "{near}"?', warning=True
            )
        party.supplies[item] = party.supplies.get(item, 0) + number
    party.rations += party.supplies.pop("rations", 0)
    clerk.reserve(
        [(("party", "members", n), each.id, each.name) for n, each in enumerate(spec.members)]
    )
    for number, member in enumerate(spec.members):
        enlist(clerk, party, member, ("party", "members", number))
    places = ["underground", "outdoors", *rules.travel.terrain]
    for number, each in enumerate(scenario.encounters):
        where = [
            clerk.word(("encounters", number, "where"), text, places, "a place")
            for text in each.where
        ]
        party.encounters.append(each.model_copy(update={"where": where}))
    return party


def _known_supplies(rules: Rules) -> list[str]:
    return [*rules.lights, *(kind.fuel for kind in rules.lights.values() if kind.fuel), "rations"]


def supply_name(rules: Rules, text: str) -> str:
    """Torches are torch, so that `light` finds them. Anything else is kept as it is written."""
    return spelling_of(text, _known_supplies(rules)) or slug(text)


def _meant(rules: Rules, text: str) -> str | None:
    words = fold(text).split()
    return next((near for w in words for near in closest(w, _known_supplies(rules), 0.8)), None)


def enlist(clerk: Clerk, party: Party, spec: MemberSpec, place: Place) -> Member:
    if any(fold(member.name) == fold(spec.name) for member in party.members):
        clerk.fault((*place, "name"), f'Two members are called "{spec.name}".', "Rename one.")
    details = spec.model_dump(exclude={"id", "light"})
    party.members.append(Member(id=clerk.id_for(spec.id, spec.name), **details))
    return party.members[-1]


def _try_the_lights(clerk: Clerk, game: Game, spec: PartySpec) -> None:
    trial = Table(game.model_copy(deep=True), Dice(game.dice))
    for number, (member, written) in enumerate(zip(trial.party.members, spec.members, strict=True)):
        try:
            if written.light:
                lights.light(trial, member.id, written.light)
        except UmpireError as error:
            hint = "Check the party's `supplies`, and what this member is `holding`."
            clerk.fault(("party", "members", number, "light"), error.message, hint)


def begin(table: Table, scenario: Scenario) -> Started:
    game, late = table.game, None
    if game.battle and scenario.start is None:
        late = table.rules.day.turns_late(table.dice.d6("start time"), encounter=scenario.encounter)
        game.clock.minute += late * table.rules.day.turn
    for each in scenario.deadlines:
        at = (
            game.daylight.resolve(each.at, _fixed_start(game, scenario))
            if each.at
            else table.now + (each.after or each.every or 0)
        )
        game.agenda.append(
            Appointment(
                kind="deadline", text=each.name, at=at, every=each.every, secret=each.secret
            )
        )
    game.clock.turn = 1
    what = "battle" if game.battle else "expedition"
    after = f", {counted(late, 'turn')} after dawn" if late else ""
    table.say(
        "start", f"The {what} begins at {game.reading.time} on a day in {game.season}{after}."
    )
    if game.battle:
        _plan(table, game.battle, scenario)
    game.clock.turn_ends = turns.end_of_turn(game, table.now)
    if game.party and scenario.party:
        game.party.last_meal = table.now
        for member, written in zip(game.party.members, scenario.party.members, strict=True):
            if written.light:
                lights.light(table, member.id, written.light)
        upkeep.look_around(table)
    return Started(game.name, game.season, scenario.encounter, late)


def _plan(table: Table, battle: Battle, scenario: Scenario) -> None:
    daylight = table.game.daylight
    if scenario.days:
        battle.ends_at = daylight.resolve(Time(scenario.days, "dusk"), table.now)
    elif scenario.hours or battle.activation == "chits" or battle.variable_end:
        battle.ends_at = table.now + (scenario.hours or DEFAULT_MINUTES)
    if battle.activation == "chits" and battle.ends_at is not None:
        planned = range(table.now, battle.ends_at)
        fighting = [m for m in planned if not scenario.days or not daylight.is_night(m)]
        battle.cup.event_chits = table.rules.chits.event_chits(len(fighting))


def preview(game: Game, scenario: Scenario) -> None:
    """Begin a game that will not be played, at its earliest start, so that it can be looked at."""
    fixed = scenario.model_copy(update={"start": scenario.start or Time(None, "dawn")})
    begin(Table(game, Dice(game.dice)), fixed)


def points_by_side(game: Game) -> dict[str, float]:
    battle = game.battle
    return (
        {
            side.name: float(sum(ending.points(unit, game.rules) for unit in battle.troops(side)))
            for side in battle.sides
        }
        if battle
        else {}
    )
