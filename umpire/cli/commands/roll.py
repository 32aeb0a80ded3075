"""`roll`."""

from typing import Annotated

import typer
from typer import Argument, Option

from umpire.cli.options import (
    DiceOption,
    Secret,
    Who,
    invocation_of,
    joined,
)
from umpire.core.expression import parse_labelled
from umpire.play.checks.roll import RollAction
from umpire.play.checks.roll import roll as roll_dice
from umpire.render.roll import roll_sheet


def roll(
    ctx: typer.Context,
    expression: Annotated[
        list[str],
        Argument(
            metavar="EXPRESSION",
            help="2d6+1, d%, d66, 3d6x10, d6/2 or 4dF, then any words as a label.",
        ),
    ],
    steps: Annotated[
        int,
        Option(
            "--steps",
            "--step",
            metavar="N",
            min=-99,
            max=99,
            help="Steps up the dice chain, or down if negative.",
        ),
    ] = 0,
    who: Who = None,
    secret: Secret = False,
    dice: DiceOption = None,
) -> None:
    """Roll any dice.

    kh3 keeps the highest three, kl1 keeps the lowest one and dl1 drops it. r1 rerolls ones, once.
    d6! rolls a 6 again and adds. s5, or ">=5", counts the dice that show 5 or more. "(2d6)>=5",
    "d20+5>=12" and "2d6>=7" test the total. Faces go handful by handful: its dice, then its
    rerolls, then each explosion.
    """
    call = invocation_of(ctx)
    action = RollAction(*parse_labelled(joined(expression)), steps, who)
    if call.wants_odds:
        from umpire.play.odds.dice import of_roll

        call.give_odds(lambda play: of_roll(play, action), dice, False, needs_game=False)
    else:
        call.change(
            lambda play: roll_dice(play, action, secret=secret), roll_sheet, dice, needs_game=False
        )
