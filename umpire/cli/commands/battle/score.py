"""`score`."""

from typing import Annotated

import typer
from typer import Argument

from umpire.cli import names
from umpire.cli.answering import titled
from umpire.cli.options import invocation_of, joined
from umpire.core import limits
from umpire.core.model import checked_text
from umpire.play.battle import victory


def score(
    ctx: typer.Context,
    side: Annotated[str, Argument(metavar="SIDE", autocompletion=names.sides)],
    points: Annotated[
        int, Argument(metavar="N", min=-limits.NUMBER, max=limits.NUMBER, help="How many points.")
    ],
    why: Annotated[list[str] | None, Argument(metavar="[WHY]")] = None,
) -> None:
    """Give a side victory points, or take some away."""
    reason = checked_text(joined(why))
    invocation_of(ctx).change(
        lambda play: victory.score(play, play.battle.find_side(side).id, points, reason),
        titled("Score"),
    )
