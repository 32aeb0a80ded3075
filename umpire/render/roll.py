"""The panel for `roll`."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from umpire.core.dice import Roll
from umpire.core.words import listed
from umpire.play.checks.roll import Rolled
from umpire.play.state.game import Game
from umpire.render.frame import sources
from umpire.render.kit import Labelled, Sheet, spread, verdict


def roll_sheet(rolled: Rolled, _game: Game, rolls: Sequence[Roll]) -> Sheet:
    rows = []
    for each in rolled.handfuls:
        kept = (
            f", keeping {' '.join(map(str, each.kept))}" if len(each.kept) < len(each.faces) else ""
        )
        rows.append((each.dice, Text(f"{' '.join(map(str, each.faces))}{kept} = {each.value}")))
    kind = "Secret roll" if any(roll.secret for roll in rolls) else "Roll"
    source = Text(listed(dict.fromkeys(sources(rolls, "roll"))) if rolls else "", "dim")
    body: list[RenderableType] = [
        spread(verdict(str(rolled.total), good=None), source),
        Labelled(rows),
    ]
    return Sheet(f"{kind} {rolled.expression}", body, tells=("roll",), shows=("roll",))
