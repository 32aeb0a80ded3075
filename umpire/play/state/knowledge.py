"""Who may know a thing, and who is looking.

An audience lists those who may know, so an empty one is a secret of the referee's. Its keys stand
for the whole room, a team, a side or a player.
"""

from collections.abc import Iterable
from typing import NamedTuple

from umpire.core.names import find, fold
from umpire.play.state.battle import Battle
from umpire.play.state.game import Game, Subject
from umpire.rules.battle.fog import Beliefs, team_key_of
from umpire.rules.battle.forces import Brigade, Side, Unit

Audience = tuple[str, ...]
Troops = Unit | Brigade | Side
THE_ROOM = "*"
EVERY_PLAYER: Audience = (THE_ROOM,)
NO_PLAYER: Audience = ()


class Viewer(NamedTuple):
    name: str
    belongs_to: Audience
    is_referee: bool = False

    def may_know(self, audience: Iterable[str]) -> bool:
        return self.is_referee or any(each in self.belongs_to for each in audience)

    @property
    def team(self) -> str:
        """The key of the beliefs that it goes by."""
        return next((key for key in self.belongs_to if key.startswith("team:")), THE_ROOM)


REFEREE = Viewer("referee", NO_PLAYER, is_referee=True)
PLAYERS = Viewer("players", EVERY_PLAYER)


def side_of(battle: Battle, troops: Troops) -> Side:
    return troops if isinstance(troops, Side) else battle.side(troops.side)


def team_key(battle: Battle, troops: Troops) -> str:
    """Made from its first side's id, so that a new name loses nothing that the team knew."""
    own = side_of(battle, troops).id
    return next(team_key_of(side.id) for side in battle.sides if battle.allied(side.id, own))


def side_key(side: Side) -> str:
    return f"side:{side.id}"


def player_key(player: str) -> str:
    return f"player:{fold(player)}"


def teams(battle: Battle) -> dict[str, str]:
    """The name of each that has come on, by its key."""
    return {team_key(battle, side): battle.team_of(side) for side in battle.present}


def belief_keys(battle: Battle) -> list[str]:
    """Every team, whether it has come on or not, and last the room."""
    return [*dict.fromkeys(team_key(battle, side) for side in battle.sides), THE_ROOM]


def all_beliefs(battle: Battle) -> dict[str, Beliefs]:
    """A team that is new to them starts with what the room knows."""
    keys, room = belief_keys(battle), battle.beliefs.get(THE_ROOM) or Beliefs()
    battle.beliefs = {key: battle.beliefs.get(key) or room.model_copy(deep=True) for key in keys}
    return battle.beliefs


def viewers(game: Game) -> list[Viewer]:
    """Each side, each player and the room. A side's own player shares its view.

    A player who happens to have an enemy side's name must not.
    """
    if (battle := game.battle) is None:
        return [PLAYERS]
    found: dict[str, Viewer] = {}

    def add(name: str, *keys: str) -> None:
        before = found.get(fold(name), Viewer(name, EVERY_PLAYER))
        found[fold(name)] = before._replace(
            belongs_to=tuple(dict.fromkeys(before.belongs_to + keys))
        )

    for side in battle.sides:
        own = [player_key(side.player)] if side.player else []
        add(side.name, team_key(battle, side), side_key(side), *own)
    every: list[Troops] = [*battle.sides, *battle.brigades, *battle.units]
    taken = {fold(it.name): it.team for it in (*found.values(), PLAYERS)}
    for each in every:
        if player := each.player:
            team = team_key(battle, each)
            name = player if taken.get(fold(player), team) == team else f"{player} (player)"
            add(name, team, side_key(side_of(battle, each)), player_key(player))
    return [*found.values(), PLAYERS]


def find_viewer(game: Game, query: str) -> Viewer:
    ids = {side.name: side.id for side in game.battle.sides} if game.battle else {}
    return find(
        query, viewers(game), lambda it: (ids.get(it.name, it.name), it.name), "side or player"
    )


def who_knows(game: Game, subjects: Iterable[Subject]) -> Audience:
    """Those who know all about all of these."""
    return _shared_by(
        _insiders(game.battle, it) for it in subjects if game.battle and isinstance(it, Troops)
    )


def who_sees(game: Game, subjects: Iterable[Subject]) -> Audience:
    """Those who know that all of these are there, and can watch what they do."""
    return _shared_by(
        _watchers(game.battle, it) for it in subjects if game.battle and isinstance(it, Troops)
    )


def _shared_by(audiences: Iterable[Audience]) -> Audience:
    narrow = [each for each in audiences if THE_ROOM not in each]
    if not narrow:
        return EVERY_PLAYER
    return tuple(key for key in narrow[0] if all(key in each for each in narrow))


def _insiders(battle: Battle, troops: Troops) -> Audience:
    if battle.is_awaited(troops):
        return NO_PLAYER
    is_hidden = not isinstance(troops, Side) and battle.is_hidden(troops)
    return (team_key(battle, troops),) if battle.fog or is_hidden else EVERY_PLAYER


def _watchers(battle: Battle, troops: Troops) -> Audience:
    if isinstance(troops, Side):
        return NO_PLAYER if battle.is_awaited(troops) else EVERY_PLAYER
    contacts = (
        (key, it.contacts.get(troops.id)) for key, it in battle.beliefs.items() if battle.fog
    )
    in_sight = [key for key, contact in contacts if contact and contact.lost_at is None]
    return (*_insiders(battle, troops), *in_sight)
