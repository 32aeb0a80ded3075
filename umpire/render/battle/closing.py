"""The panel that closes a battle."""

from rich.console import RenderableType
from rich.text import Text

from umpire.core.words import decimal, listed
from umpire.play.flow.ending import Losses, Result
from umpire.play.state.game import Game
from umpire.play.views.objectives import objectives
from umpire.render.kit import (
    Labelled,
    Part,
    Sheet,
    columns,
    verdict,
)
from umpire.render.markers import objective_rows


def losses_table(losses: list[Losses]) -> list[RenderableType]:
    head: list[Part] = [("", ""), ("Strength lost", "dim"), ("Points lost", "dim")]
    rows: list[list[Part]] = [
        [(e.side, "bold"), str(e.strength_lost), decimal(e.points_lost)] for e in losses
    ]
    gone = [
        (f"{each.side} lost", Text(listed(each.destroyed))) for each in losses if each.destroyed
    ]
    return [columns([head, *rows]), Labelled(gone)]


def closing_sheet(result: Result, game: Game) -> Sheet:
    body = [
        verdict(f"{result.verdict}.", good=None),
        Text(f"The battle is over: {result.cause}.", "dim"),
    ]
    held = objectives(game.battle, game.battle.present) if game.battle else []
    score = objective_rows(held, ((it.team, None, it.victory_points) for it in result.standings))
    return Sheet(
        "The battle is over", [*body, Labelled(score), *losses_table(result.losses)], "yellow"
    )
