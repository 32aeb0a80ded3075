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
from umpire.core.expression import parse_expression
from umpire.play.checks.roll import roll as roll_dice
from umpire.render.roll import roll_sheet


def roll(
    ctx: typer.Context,
    expression: Annotated[
        list[str], Argument(metavar="EXPRESSION", help="2d6+1, d%, d66, 4d6kh3, 2d20kl1 or 6d6s5.")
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

    kh3 keeps the highest three and kl1 the lowest one. s5, or ">=5", counts the dice that show 5
    or more.
    """
    call = invocation_of(ctx)
    if call.wants_odds:
        from umpire.play.odds.dice import of_roll

        call.give_odds(lambda _: of_roll(joined(expression)), dice, False, needs_game=False)
        return
    parsed = parse_expression(joined(expression))
    call.change(
        lambda play: roll_dice(play, parsed, steps=steps, who=who, secret=secret),
        roll_sheet,
        dice,
        needs_game=False,
    )
