"""`skill-check` and `roll`."""

from typing import Annotated

import typer
from typer import Argument, Option

from umpire.cli import names, output
from umpire.cli.options import (
    DiceOption,
    Helpers,
    Mod,
    Overrule,
    RatingOption,
    Secret,
    Skill,
    Tools,
    Total,
    Who,
    invocation_of,
    joined,
    split,
)
from umpire.core import limits
from umpire.core.errors import WrongUsage
from umpire.core.expression import parse_expression
from umpire.play.checks import opposed as contests
from umpire.play.checks import skill as checks
from umpire.play.checks.dice_pool import Effort
from umpire.play.checks.skill import CheckAction
from umpire.play.flow import agenda
from umpire.render.checks import check_sheet, opposed_sheet, roll_sheet


def skill_check(
    ctx: typer.Context,
    name: Annotated[
        list[str] | None,
        Argument(
            metavar="[NAME]",
            autocompletion=names.checks,
            help="The task. It keeps a cumulative check's progress.",
        ),
    ] = None,
    figures: Annotated[
        int | None,
        Option(metavar="N", min=1, max=limits.FIGURES, help="Own figures, before any help."),
    ] = None,
    rating: RatingOption = None,
    cumulative: Annotated[
        bool, Option("--cumulative", help="Add up hits over several rolls.")
    ] = False,
    who: Who = None,
    skill: Skill = None,
    helper: Helpers = None,
    tool: Tools = None,
    using: Annotated[
        str | None, Option(metavar="DICE", help="Other dice than 2d6, or than ATK if opposed.")
    ] = None,
    total: Total = None,
    mod: Mod = 0,
    opposed: Annotated[
        bool, Option("--opposed", help="Roll the member's die against a d6 instead.")
    ] = False,
    against: Annotated[
        str | None, Option(metavar="DIE", help="An opposed roll against another die.")
    ] = None,
    secret: Secret = False,
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Make a skill check or an opposed roll."""
    call, opposed = invocation_of(ctx), opposed or against is not None
    if opposed and (rating or cumulative):
        raise WrongUsage(
            "An opposed roll has no rating, and does not add up.", "Give one or the other."
        )
    if total is not None and call.wants_odds:
        raise WrongUsage("Odds are for dice that have not been rolled.", "Leave out `--total`.")
    effort = Effort(who, split(helper), skill, split(tool), figures, using, mod, total)
    action = CheckAction(effort, joined(name) if name else None, rating, cumulative, secret)
    if call.wants_odds:
        from umpire.play.odds.rolls import of_opposed_roll, of_skill_check

        call.give_odds(
            lambda play: (
                of_opposed_roll(play, action, against) if opposed else of_skill_check(play, action)
            ),
            dice,
            overrule,
            needs_game=False,
        )
    elif opposed:
        call.change(
            lambda play: contests.opposed_roll(play, action, against),
            opposed_sheet,
            dice,
            overrule,
            needs_game=False,
        )
    else:
        call.change(
            lambda play: checks.skill_check(play, action),
            check_sheet,
            dice,
            overrule,
            needs_game=False,
        )
        if cumulative and not call.store.exists():
            output.warn("There is no game here, so this progress is not kept.")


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
    parsed = parse_expression(joined(expression))
    invocation_of(ctx).change(
        lambda play: agenda.roll(play, parsed, steps=steps, who=who, secret=secret),
        roll_sheet,
        dice,
        needs_game=False,
    )
