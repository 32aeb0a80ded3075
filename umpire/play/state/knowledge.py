"""Who may know a thing, and who is looking.

An audience lists those who may know, so an empty one is a secret of the referee's.
"""

from collections.abc import Iterable
from typing import NamedTuple

from umpire.play.state.game import Game, Subject
from umpire.rules.battle.forces import Brigade, Side, Unit

Audience = tuple[str, ...]
EVERY_PLAYER: Audience = ("*",)
NO_PLAYER: Audience = ()


class Viewer(NamedTuple):
    belongs_to: Audience
    is_referee: bool = False

    def may_know(self, audience: Audience) -> bool:
        return self.is_referee or any(each in audience for each in self.belongs_to)


REFEREE = Viewer(NO_PLAYER, is_referee=True)
PLAYERS = Viewer(EVERY_PLAYER)


def who_knows(game: Game, subjects: Iterable[Subject]) -> Audience:
    """Those who know that all of these exist."""
    return NO_PLAYER if any(_is_awaited(game, each) for each in subjects) else EVERY_PLAYER


def _is_awaited(game: Game, subject: Subject) -> bool:
    if game.battle and isinstance(subject, Unit | Brigade | Side):
        return game.battle.is_awaited(subject)
    return False
