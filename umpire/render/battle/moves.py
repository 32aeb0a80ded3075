"""The panel for `move`."""

from umpire.core.words import counted
from umpire.play.battle.movement import Moved
from umpire.play.state.game import Game
from umpire.render.kit import Sheet, flow, line
from umpire.render.modifiers import modifier_lines


def move_sheet(moved: Moved, _game: Game, _rolls: object) -> Sheet:
    allowed = line(("Allowed ", "dim"), counted(moved.allowance, "area"))
    working = [flow([allowed, *modifier_lines(moved.modifiers)], ", ")] if moved.modifiers else []
    return Sheet("Move", after=working)
