"""`door force`, `door break`, `door pick` and `disarm`."""

from collections.abc import Callable
from typing import Annotated

import typer
from typer import Argument, Option

from umpire.cli import names
from umpire.cli.options import (
    Dice,
    Helpers,
    Mod,
    Overrule,
    Rating,
    Skill,
    Tools,
    Total,
    Who,
    desk_of,
    joined,
    split,
)
from umpire.play.checks.dice_pool import Effort
from umpire.play.expedition import doors
from umpire.play.expedition.doors import TaskOrder
from umpire.render.checks import work_sheet

Name = Annotated[
    list[str],
    Argument(
        metavar="NAME",
        autocompletion=names.obstacles,
        help="Any name. Umpire keeps the work done under it.",
    ),
]


def _work(ctx: typer.Context, order: TaskOrder, dice: str | None, overrule: bool) -> None:
    desk = desk_of(ctx)
    if desk.wants_odds:
        from umpire.play.odds.rolls import of_task

        desk.give_odds(lambda table: of_task(table, order), dice, overrule)
    else:
        desk.change(lambda table: doors.work(table, order), work_sheet, dice, overrule)


def force(
    ctx: typer.Context,
    name: Name,
    who: Who = None,
    helper: Helpers = None,
    mod: Mod = 0,
    dice: Dice = None,
    overrule: Overrule = False,
) -> None:
    """Force a stuck door: ATK against a d6.

    The first try takes no time. Each helper adds 1. With no --who, the strongest tries.
    """
    _work(
        ctx, TaskOrder("force", joined(name), Effort(who, split(helper), mod=mod)), dice, overrule
    )


def break_down(
    ctx: typer.Context,
    name: Name,
    rating: Rating = None,
    metal: Annotated[
        bool | None, Option("--metal/--wood", help="What the door is made of.")
    ] = None,
    who: Who = None,
    helper: Helpers = None,
    skill: Skill = None,
    tool: Tools = None,
    mod: Mod = 0,
    total: Total = None,
    dice: Dice = None,
    overrule: Overrule = False,
) -> None:
    """Break a door down, a noisy round at a time."""
    effort = Effort(who, split(helper), skill, split(tool), mod=mod, total=total)
    _work(ctx, TaskOrder("break", joined(name), effort, rating, metal), dice, overrule)


def _delicate(task: doors.Task, summary: str) -> Callable[..., None]:
    def command(
        ctx: typer.Context,
        name: Name,
        rating: Rating = None,
        who: Who = None,
        helper: Helpers = None,
        tool: Tools = None,
        mod: Mod = 0,
        total: Total = None,
        dice: Dice = None,
        overrule: Overrule = False,
    ) -> None:
        effort = Effort(who, split(helper), tools=split(tool), mod=mod, total=total)
        _work(ctx, TaskOrder(task, joined(name), effort, rating), dice, overrule)

    command.__doc__ = summary
    return command


pick = _delicate("pick", "Pick a lock. It needs lockpicks and the skill.")
disarm = _delicate("disarm", "Disarm a trap, with a secret roll.")
