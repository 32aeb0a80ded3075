"""`add`: units, brigades, sides, members and supplies that join a game in play."""

from umpire.core import limits
from umpire.core.errors import UmpireError
from umpire.core.model import checked_name
from umpire.play.setup import armies
from umpire.play.setup import party as gathering
from umpire.play.setup.context import Clerk, insist
from umpire.play.setup.spec import BrigadeSpec, MemberSpec, SideSpec, UnitSpec
from umpire.play.state.party import Party
from umpire.play.state.table import Table


def _clerk(table: Table, written_id: str | None, name: str) -> Clerk:
    game = table.game
    taken = game.battle.ids() if game.battle else set()
    clerk = Clerk(table.rules, taken | {m.id for m in (game.party.members if game.party else [])})
    clerk.reserve([((), written_id, name)])
    return clerk


def _finish(table: Table, clerk: Clerk, text: str, *, secret: bool = False) -> None:
    for warning in insist(clerk.faults):
        table.warn(warning)
    table.say("addition", text, secret=secret)


def _check_room(present: int, limit: int, what: str) -> None:
    if present >= limit:
        raise UmpireError(f"The game is at its limit of {limit:,} {what}.", "`remove` one first.")


def add_unit(table: Table, spec: UnitSpec, side_name: str, brigade_name: str | None) -> None:
    battle, clerk = table.battle, _clerk(table, spec.id, spec.name)
    _check_room(len(battle.units), limits.UNITS, "units")
    side = battle.find_side(side_name)
    brigade = battle.find_brigade(side, brigade_name) if brigade_name is not None else None
    unit = armies.raise_unit(clerk, battle, side, spec, brigade, ())
    leader = battle.unit(brigade.brigadier) if brigade else None
    if leader and spec.arrives is None:  # it comes on with its brigade
        unit.arrives = leader.arrives
    due = f" on turn {unit.arrives}" if unit.arrives else ""
    text = f"{unit.name} ({unit.id}) joins {side.name}{due}: {unit.type}, strength {unit.strength}."
    _finish(table, clerk, text, secret=bool(unit.arrives))


def add_brigade(table: Table, spec: BrigadeSpec, side_name: str) -> None:
    battle, clerk = table.battle, _clerk(table, spec.id, spec.name)
    _check_room(len(battle.units), limits.UNITS, "units")
    side = battle.find_side(side_name)
    brigade = armies.raise_brigade(clerk, battle, side, spec, ())
    text = f"{brigade.name} ({brigade.id}) is formed for {side.name}."
    _finish(table, clerk, text, secret=(spec.arrives or 0) > table.game.clock.turn)


def add_side(table: Table, spec: SideSpec) -> None:
    battle, clerk = table.battle, _clerk(table, spec.id, spec.name)
    _check_room(len(battle.sides), limits.SIDES, "sides")
    _finish(table, clerk, f"{armies.raise_side(clerk, battle, spec, ()).name} joins the battle.")


def add_member(table: Table, spec: MemberSpec) -> None:
    party = table.game.party = table.game.party or Party(last_meal=table.now)
    _check_room(len(party.members), limits.MEMBERS, "members")
    clerk = _clerk(table, spec.id, spec.name)
    _finish(table, clerk, f"{gathering.enlist(clerk, party, spec, ()).name} joins the party.")


def add_supply(table: Table, name: str, number: int) -> None:
    party, item = table.party, gathering.supply_name(table.rules, checked_name(name))
    if item == "rations":
        total = party.rations = party.rations + number
    else:
        total = party.supplies[item] = party.supplies.get(item, 0) + number
    table.say("addition", f"The supplies gain {number} ({item}), making {total}.")
