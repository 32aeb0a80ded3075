"""The state of a battle."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import Literal, Self

from pydantic import model_validator

from umpire.core.grid import Grid
from umpire.core.model import Model
from umpire.core.names import find, fold
from umpire.core.schemas import OnDemand
from umpire.rules.battle.cup import Cup, RandomEvent
from umpire.rules.battle.fog import Beliefs, team_key_of
from umpire.rules.battle.forces import Brigade, Side, Unit
from umpire.rules.battle.objectives import Objective
from umpire.rules.battle.terrain import Ground, Map
from umpire.rules.book import Rules

TurnSequence = Literal["cards", "chits", "bag", "none"]
EndingCause = Literal["time", "exhaustion", "destruction", "referee"]


class Activation(Model):
    """The chit or card that was drawn last, and what has been done with it."""

    kind: str  # a kind of chit, or "card"
    title: str
    allows: str
    side: str | None = None
    may_act: list[str] = []
    limit: int | None = None  # how many of them
    together: list[str] = []  # these may all act, whatever the limit
    may_not_move: list[str] = []  # these may shoot and fight only
    commander: str | None = None  # he may move as well
    acted: list[str] = []
    player: str | None = None
    audience: list[str] = ["*"]  # who may know more of it than its side

    def leave_out(self, unit_ids: Container[str]) -> None:
        for group in (self.may_act, self.together, self.may_not_move):
            group[:] = [unit for unit in group if unit not in unit_ids]


class Ending(Model):
    cause: EndingCause
    winner: str | None = None  # only when the referee names one


class Battle(Model):
    activation: TurnSequence
    sides: list[Side]
    brigades: list[Brigade] = []
    units: list[Unit] = []
    map: OnDemand[Map] | None = None
    events: list[RandomEvent] = []
    objectives: list[OnDemand[Objective]] = []
    ends_at: int | None = None
    variable_end: bool = False
    bad_weather: bool = False
    fog: bool = False
    beliefs: dict[str, OnDemand[Beliefs]] = {}  # by their keys in an audience

    cup: Cup
    cards_turned: list[str] = []
    card_due: str | None = None  # the side whose joker is still to be replaced
    current: OnDemand[Activation] | None = None
    activation_number: int = 1
    in_hand: str | None = None  # the unit that is meant when none is named
    actions: int = 0  # shots and moves so far
    events_to_apply: list[RandomEvent] = []  # this turn's, which are left to the referee
    ending: OnDemand[Ending] | None = None
    set_aside: EndingCause | None = None  # an ending that the referee has chosen to play past

    @property
    def grid(self) -> Grid | None:
        return self.map.layout if self.map else None

    @property
    def present(self) -> list[Side]:
        """The sides that have come on."""
        return [side for side in self.sides if not self.is_awaited(side)]

    def side(self, side_id: str) -> Side:
        return next(side for side in self.sides if side.id == side_id)

    def team_of(self, side: Side) -> str:
        """A side with no team is one by itself. Teams are the same whatever their spelling."""
        own = fold(side.team or side.name)
        return next(it.team or it.name for it in self.sides if fold(it.team or it.name) == own)

    def allied(self, one: str, other: str) -> bool:
        return one == other or self.team_of(self.side(one)) == self.team_of(self.side(other))

    def ground(self, rules: Rules) -> Ground | None:
        return Ground(self.map, rules.terrain) if self.map else None

    def brigade(self, brigade_id: str | None) -> Brigade | None:
        return next((each for each in self.brigades if each.id == brigade_id), None)

    def player_of(self, subject: Unit | Brigade | Side) -> str | None:
        if subject.player or isinstance(subject, Side):
            return subject.player
        brigade = self.brigade(subject.brigade) if isinstance(subject, Unit) else None
        return self.player_of(brigade or self.side(subject.side))

    def unit(self, unit_id: str | None) -> Unit | None:
        return next((unit for unit in self.units if unit.id == unit_id), None)

    def named(self, unit_ids: list[str]) -> list[Unit]:
        wanted = set(unit_ids)
        return [unit for unit in self.units if unit.id in wanted]

    def troops(self, group: Side | Brigade) -> list[Unit]:
        """Its units, living or not, without its commanders."""
        return [unit for unit in self.units_of(group) if not unit.is_commander]

    def fielded(self, group: Side | Brigade) -> list[Unit]:
        """Those that have come on. Counting the rest would tell the players that they exist."""
        return [unit for unit in self.troops(group) if unit.arrives is None]

    def living(self, group: Side | Brigade) -> list[Unit]:
        return [unit for unit in self.troops(group) if unit.in_play]

    def units_of(self, group: Side | Brigade) -> list[Unit]:
        """With its commanders, and whether living or not."""
        return [unit for unit in self.units if group.id in (unit.side, unit.brigade)]

    def is_awaited(self, group: Side | Brigade | Unit) -> bool:
        """Whether all of it has yet to come on, so that the players do not know of it."""
        units = [group] if isinstance(group, Unit) else self.units_of(group)
        return bool(units) and all(unit.arrives is not None for unit in units)

    def is_hidden(self, group: Brigade | Unit) -> bool:
        """Whether all of it that has come on is."""
        units = [group] if isinstance(group, Unit) else self.units_of(group)
        return {unit.hidden for unit in units if unit.arrives is None} == {True}

    def on_map(self) -> list[Unit]:
        return [unit for unit in self.units if unit.in_play and unit.at]

    def enemies_of(self, unit: Unit) -> list[Unit]:
        """Those that are on the map."""
        return [other for other in self.on_map() if not self.allied(other.side, unit.side)]

    def card_value(self, side: Side, card: int, rules: Rules) -> int:
        """The units that a card activates, for the army as it is now."""
        return rules.cards.value(card, rules.cards.middle(len(self.living(side)), side.ability))

    @model_validator(mode="after")
    def _names_are_told_apart(self) -> Self:
        self.tell_twins_apart()
        return self

    def tell_twins_apart(self) -> None:
        """By side, or else by id. A twin that is a secret must not show in the other's label."""
        sides = {side.id: side.name for side in self.sides}
        for group in (self.units, self.brigades):
            names = Counter(fold(each.name) for each in group)
            twins = [each for each in group if names[fold(each.name)] > 1]
            secret = {it.id for it in twins if self.is_awaited(it) or self.is_hidden(it)}
            known = [each for each in twins if each.id not in secret]
            in_all = Counter(fold(each.name) for each in known)
            on_a_side = Counter((fold(each.name), each.side) for each in known)
            heard_of = {it.id: self._names_known_to(it, known) for it in self.sides if self.fog}
            for each in group:
                name = fold(each.name)
                if each.id in secret and not self.is_awaited(each):
                    has_twin = any(
                        self.allied(it.side, each.side) or (it.id not in secret and not self.fog)
                        for it in twins
                        if it is not each and fold(it.name) == name and not self.is_awaited(it)
                    )
                    each.twin_tag = each.id if has_twin else ""
                elif each.id in secret or on_a_side[name, each.side] > 1:
                    each.twin_tag = each.id
                else:
                    has_twin = name in heard_of.get(each.side, ()) if self.fog else in_all[name] > 1
                    each.twin_tag = sides.get(each.side, "") if has_twin else ""

    def _names_known_to(self, side: Side, twins: Sequence[Unit | Brigade]) -> set[str]:
        """Those that its allies have, and those of the enemy that its team has seen."""
        team = [it.id for it in self.sides if self.allied(it.id, side.id)]
        beliefs = self.beliefs.get(team_key_of(team[0]))
        seen = [it.name for it in beliefs.contacts.values()] if beliefs else []
        allies = [it.name for it in twins if it.side != side.id and it.side in team]
        return set(map(fold, seen + allies))

    def names_of(self, unit: Unit) -> tuple[str, ...]:
        side = self.side(unit.side)
        title = ["general"] if unit.id == side.general else []
        return unit.id, unit.name, unit.label, *(f"{side.name} {it}" for it in [unit.name, *title])

    def find_unit(self, query: str) -> Unit:
        return find(query, self.units, self.names_of, "unit")

    def find_side(self, query: str) -> Side:
        return find(query, self.sides, lambda side: (side.id, side.name), "side")

    def find_brigade(self, side: Side, query: str) -> Brigade:
        own = [each for each in self.brigades if each.side == side.id]
        return find(query, own, lambda each: (each.id, each.name), f"brigade of {side.name}")

    def ids(self) -> set[str]:
        return {each.id for group in (self.sides, self.brigades, self.units) for each in group}

    def loose_ends(self, rules: Rules) -> Iterator[str]:
        """References that lead nowhere."""
        sides = {side.id for side in self.sides}
        if not sides or len(self.ids()) < len(self.sides) + len(self.brigades) + len(self.units):
            yield "the battle needs sides, and no two things may share an id"
        wanted: list[tuple[str | None, Container[str]]] = [(self.card_due, sides)]
        wanted += [(each.side, sides) for each in (self.current, *self.brigades) if each]
        wanted += [(self.ending.winner if self.ending else None, sides)]
        wanted += [(each.held_by, sides) for each in self.objectives]
        wanted += [(side.ability, rules.cards.ability) for side in self.sides]
        wanted += [(kind, rules.terrain) for kind in (self.map.terrain if self.map else ())]
        if self.map:
            areas = [
                area for named in (self.map.heights, *self.map.terrain.values()) for area in named
            ]
            yield from (f'"{area}" is not on the map' for area in areas if not self.map.names(area))
        for unit in self.units:
            wanted += [(unit.side, sides), (unit.type, rules.unit_types), (unit.size, rules.sizes)]
            wanted += [(unit.quality, rules.hit_table), (unit.weapon, rules.weapons)]
        stood_on = [area for unit in self.units for area in (unit.at, unit.hit_from)]
        for area in filter(None, [*stood_on, *(each.at for each in self.objectives)]):
            if not self.map or not self.map.names(area):
                yield f'"{area}" is not on the map'
        yield from (
            f'"{name}" is unknown'
            for name, known in wanted
            if name is not None and name not in known
        )
