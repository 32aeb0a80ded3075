"""The panel that closes a battle."""

from rich.console import RenderableType
from rich.text import Text

from umpire.core.words import decimal, listed
from umpire.play.flow.ending import Losses, Result
from umpire.render.kit import (
    Labelled,
    Part,
    Sheet,
    columns,
    verdict,
)


def losses_table(losses: list[Losses]) -> list[RenderableType]:
    head: list[Part] = [("", ""), ("Strength lost", "dim"), ("Points lost", "dim")]
    rows: list[list[Part]] = [
        [(e.side, "bold"), str(e.strength_lost), decimal(e.points_lost)] for e in losses
    ]
    gone = [
        (f"{each.side} lost", Text(listed(each.destroyed))) for each in losses if each.destroyed
    ]
    return [columns([head, *rows]), Labelled(gone)]


def closing_sheet(result: Result) -> Sheet:
    body = [
        verdict(f"{result.verdict}.", good=None),
        Text(f"The battle is over: {result.cause}.", "dim"),
    ]
    return Sheet("The battle is over", [*body, *losses_table(result.losses)], "yellow")
