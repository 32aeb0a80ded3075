"""The rounds of an expedition."""

from typing import Annotated

import typer
from typer import Argument, Option

from umpire.cli import names
from umpire.cli.options import DiceOption, Overrule, Rounds, Through, invocation_of, joined, split
from umpire.core import limits
from umpire.core.clock import Span, parse_span, parse_span_or_time
from umpire.core.errors import UmpireError, WrongUsage
from umpire.play.expedition import camp as camping
from umpire.play.expedition import overland, rooms, rounds
from umpire.render.expedition.rounds import room_sheet
from umpire.render.passage import passage_sheet

MoreNames = Annotated[list[str] | None, Argument(hidden=True, autocompletion=names.members)]
WatchOption = Annotated[
    list[str] | None,
    Option(
        metavar="MEMBERS",
        autocompletion=names.members,
        help="Who stands each watch, in order: mira,osric,nobody,mira.",
    ),
]


def explore(
    ctx: typer.Context,
    number: Rounds = 1,
    whole_round: Annotated[
        bool, Option("--overland", help="Spend overland rounds exploring the spot.")
    ] = False,
    through: Through = False,
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Explore, a room to a round."""
    verb = overland.explore_the_spot if whole_round else rounds.explore
    invocation_of(ctx).change(
        lambda play: verb(play, number, through=through), passage_sheet, dice, overrule
    )


def enter(
    ctx: typer.Context,
    room: Annotated[
        list[str],
        Argument(metavar="ROOM", autocompletion=names.rooms, help="A listed room, or a new one."),
    ],
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Spend an exploration round in a named room."""
    invocation_of(ctx).change(
        lambda play: rooms.enter(play, joined(room)), room_sheet, dice, overrule
    )


def fight(
    ctx: typer.Context,
    number: Annotated[
        int | None, Argument(metavar="[N]", min=1, max=limits.ROUNDS, help="How many rounds.")
    ] = None,
    end: Annotated[bool, Option("--end", help="End the fight, and round its time up.")] = False,
    through: Through = False,
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Pass combat rounds.

    Blows come first, by `attack` and `shoot` or at the table, and this passes their round.
    """
    if end and number:
        raise WrongUsage(
            "`--end` takes no number of rounds.", f"Use `fight {number}`, then `fight --end`."
        )
    invocation_of(ctx).change(
        lambda play: (
            rounds.end_fight(play) if end else rounds.fight(play, number or 1, through=through)
        ),
        passage_sheet,
        dice,
        overrule,
    )


def rest(
    ctx: typer.Context,
    number: Rounds = 1,
    who: Annotated[
        list[str] | None,
        Option(metavar="MEMBER", autocompletion=names.members, help="Only these rest."),
    ] = None,
    through: Through = False,
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Rest for a round, in a fight or out of one."""
    invocation_of(ctx).change(
        lambda play: rounds.rest(play, number, split(who), through=through),
        passage_sheet,
        dice,
        overrule,
    )


def travel(
    ctx: typer.Context,
    length: Annotated[
        list[str] | None,
        Argument(metavar="[N]", help="Rounds, or a span such as 2d with its sleep."),
    ] = None,
    forced: Annotated[bool, Option("--forced", help="A forced march.")] = False,
    terrain: Annotated[
        str | None,
        Option(metavar="KIND", autocompletion=names.country, help="The country from here on."),
    ] = None,
    through: Through = False,
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Travel overland.

    Each round's dice are the encounter check, whatever is met, then getting lost.
    """
    how_long = _rounds_or_span(joined(length) or "1")
    invocation_of(ctx).change(
        lambda play: overland.travel(
            play, how_long, forced=forced, terrain=terrain, through=through
        ),
        passage_sheet,
        dice,
        overrule,
    )


def _rounds_or_span(text: str) -> int | Span:
    span = parse_span(f"{text} rounds" if text.isdigit() else text)
    if not span.number:
        raise UmpireError("That is no time at all.", "Travel for a round or more.")
    return span.number if span.unit == "round" else span


def sleep(
    ctx: typer.Context,
    more: MoreNames = None,
    watch: WatchOption = None,
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Sleep for an overland round, with watches."""
    watches = split([*(watch or ()), *(more or ())])
    invocation_of(ctx).change(
        lambda play: overland.sleep(play, watches), passage_sheet, dice, overrule
    )


def camp(
    ctx: typer.Context,
    more: MoreNames = None,
    watch: WatchOption = None,
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Sleep until dawn, with watches.

    The dice are the encounter check, the watch that it comes on, then whatever is met.
    """
    watches = split([*(watch or ()), *(more or ())])
    invocation_of(ctx).change(
        lambda play: camping.camp(play, watches), passage_sheet, dice, overrule
    )


def downtime(
    ctx: typer.Context,
    span: Annotated[list[str], Argument(metavar="SPAN", help="Such as 3d or 1 week, or a time.")],
    through: Through = False,
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Pass time in safety.

    Nobody uses food or light, all are rested and nothing is met. Deadlines still fall.
    """
    when = parse_span_or_time(joined(span))
    invocation_of(ctx).change(
        lambda play: camping.downtime(play, when, through=through), passage_sheet, dice, overrule
    )


def hunt(
    ctx: typer.Context,
    number: Rounds = 1,
    through: Through = False,
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Hunt for an overland round.

    The dice are the hunt, any rations that it brings, then the encounter check.
    """
    invocation_of(ctx).change(
        lambda play: overland.hunt(play, number, through=through), passage_sheet, dice, overrule
    )


def mend(
    ctx: typer.Context,
    number: Rounds = 1,
    through: Through = False,
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Mend gear for an overland round."""
    invocation_of(ctx).change(
        lambda play: overland.mend(play, number, through=through), passage_sheet, dice, overrule
    )
