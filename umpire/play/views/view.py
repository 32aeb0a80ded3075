"""What a viewer may know.

The screen, the map, the players' log and the report are all made from this one view. It is built by
copying in, so a field added to the game stays hidden until somebody adds it here.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from umpire.core.clock import day_of, time_of
from umpire.core.grid import Grid
from umpire.play.flow import ending
from umpire.play.flow.ending import Losses, Result
from umpire.play.state.battle import Battle
from umpire.play.state.game import DayTurn, Game, Reading
from umpire.play.state.knowledge import Viewer, who_knows
from umpire.play.state.log import LogEvent, strength_key, tally
from umpire.play.views import status
from umpire.play.views.company import Company, company
from umpire.play.views.markers import Borne, Placed, borne, known_markers, placed
from umpire.play.views.objectives import ObjectiveStatus, objectives
from umpire.rules.battle.forces import Side
from umpire.rules.battle.terrain import Ground
from umpire.rules.markers import Marker


class Counter(NamedTuple):
    """A unit that has come on to the table."""

    id: str
    name: str
    side: int  # its side's place in the list of sides
    type: str
    strength: int
    full_strength: int
    at: str | None
    facing: str | None
    markers: list[Borne]


class AreaView(NamedTuple):
    """An area that is not plain, level ground."""

    terrain: list[str]
    height: int


class MapView(NamedTuple):
    grid: Grid
    sides: list[str]
    areas: dict[str, AreaView]
    symbols: dict[str, str]
    counters: list[Counter]
    objectives: list[ObjectiveStatus]
    markers: list[Placed]


class Army(NamedTuple):
    id: str
    name: str
    activations_left: int | None
    exhausted: bool
    units: list[Counter]
    team: str | None
    score: int


class Shown(NamedTuple):
    """The chit or card that was drawn last."""

    title: str
    kind: str
    side: str | None
    allows: str
    player: str | None


class Line(NamedTuple):
    day: int
    time: str
    turn: int
    period: str
    kind: str
    text: str
    secret: bool


class Sample(NamedTuple):
    minute: int
    figures: dict[str, int]


class View(NamedTuple):
    name: str
    briefing: str
    clock: Reading
    minute: int
    day_turns: list[DayTurn]
    over: bool
    result: Result | None
    losses: list[Losses]
    armies: list[Army]
    drawn: Shown | None
    map: MapView | None
    party: Company | None
    lines: list[Line]
    samples: list[Sample]
    objectives: list[ObjectiveStatus]
    markers: list[Placed]


def view(game: Game, viewer: Viewer, events: Iterable[LogEvent] = ()) -> View:
    battle, sides = game.battle, _sides(game, viewer)
    markers = known_markers(game, viewer)
    known = [event for event in events if viewer.may_know(event.audience)]
    charted = {"rations", "light", *(strength_key(side.id) for side in sides)}

    def sample(minute: int, figures: Mapping[str, int]) -> Sample:
        return Sample(minute, {key: figures[key] for key in figures if key in charted})

    return View(
        name=game.name,
        briefing=game.briefing,
        clock=game.reading,
        minute=game.clock.minute,
        day_turns=game.day_turns,
        over=game.over,
        result=ending.result(battle, game.rules) if battle else None,
        losses=ending.losses(battle, game.rules) if battle else [],
        armies=_armies(game, battle, sides, markers) if battle else [],
        drawn=_drawn(battle, sides) if battle else None,
        map=map_view(game, viewer),
        party=company(game, game.party, markers) if game.party else None,
        lines=[line(event) for event in known],
        samples=[sample(event.minute, event.tally) for event in known]
        + [sample(game.clock.minute, tally(game))],
        objectives=objectives(battle, sides) if battle else [],
        markers=placed(game, markers),
    )


def _sides(game: Game, viewer: Viewer) -> list[Side]:
    sides = game.battle.sides if game.battle else []
    return [side for side in sides if viewer.may_know(who_knows(game, [side]))]


def line(event: LogEvent) -> Line:
    return Line(
        day_of(event.minute),
        time_of(event.minute),
        event.turn,
        event.period,
        event.kind,
        event.text,
        event.secret,
    )


def _counters(
    game: Game, battle: Battle, sides: list[Side], markers: list[Marker]
) -> list[Counter]:
    places = {side.id: place for place, side in enumerate(sides)}
    return [
        Counter(
            u.id,
            u.label,
            places[u.side],
            u.type,
            u.strength,
            u.full_strength,
            u.at,
            u.facing,
            borne(game, u, markers),
        )
        for u in battle.units
        if u.arrives is None
    ]


def map_view(game: Game, viewer: Viewer) -> MapView | None:
    battle, sides = game.battle, _sides(game, viewer)
    if battle is None or battle.map is None:
        return None
    ground, markers = Ground(battle.map, game.rules.terrain), known_markers(game, viewer)
    named = [
        *(area for areas in battle.map.terrain.values() for area in areas),
        *battle.map.heights,
    ]
    areas = [battle.map.area(name) for name in dict.fromkeys(named)]
    return MapView(
        grid=ground.grid,
        sides=[side.name for side in sides],
        areas={str(area): AreaView(ground.kinds(area), ground.height(area)) for area in areas},
        symbols={kind: (ground.rules[kind].symbol or kind)[0] for kind in ground.kinds_present},
        counters=[
            each for each in _counters(game, battle, sides, markers) if each.strength and each.at
        ],
        objectives=[each for each in objectives(battle, sides) if each.at],
        markers=placed(game, markers),
    )


def _armies(game: Game, battle: Battle, sides: list[Side], markers: list[Marker]) -> list[Army]:
    counters, armies = _counters(game, battle, sides, markers), []
    for place, side in enumerate(status.sides(game, battle, sides)):
        own = [counter for counter in counters if counter.side == place]
        armies.append(
            Army(
                side.id,
                side.name,
                side.activations_left,
                side.exhausted,
                own,
                side.team,
                side.score,
            )
        )
    return armies


def _drawn(battle: Battle, sides: list[Side]) -> Shown | None:
    drawn = battle.current
    if drawn is None or drawn.side not in (None, *(side.id for side in sides)):
        return None
    return Shown(
        drawn.title,
        drawn.kind,
        battle.side(drawn.side).name if drawn.side else None,
        drawn.allows,
        drawn.player,
    )
