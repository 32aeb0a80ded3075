"""`move`, `retreat` and `stand`."""

from typing import Annotated

import typer
from typer import Argument, Option

from umpire.cli import names
from umpire.cli.answering import titled
from umpire.cli.options import Overrule, UnitArgument, invocation_of, joined
from umpire.core.grid import FACINGS, parse_facing
from umpire.play.battle import casualties, movement
from umpire.play.text import troops
from umpire.render.battle.moves import move_sheet

AreaArgument = Annotated[
    list[str] | None, Argument(metavar="[AREA]", help="Where it goes, if you are keeping the map.")
]


def move(
    ctx: typer.Context,
    unit: UnitArgument,
    area: AreaArgument = None,
    facing: Annotated[
        str | None,
        Option(
            metavar="F", autocompletion=lambda: list(FACINGS), help="north, ne, east and so on."
        ),
    ] = None,
    overrule: Overrule = False,
) -> None:
    """Record a move or a turn.

    With neither AREA nor --facing, the unit has moved to somewhere that Umpire does not know.
    """
    heading = parse_facing(facing) if facing is not None else None
    invocation_of(ctx).change(
        lambda play: movement.move(play, *troops.read_move(play, [unit, *(area or ())], heading)),
        move_sheet,
        None,
        overrule,
    )


def retreat(
    ctx: typer.Context, unit: UnitArgument, area: AreaArgument = None, overrule: Overrule = False
) -> None:
    """Answer a hit by falling back one area.

    On a map, with no AREA, the unit goes straight away from its attacker.
    """
    invocation_of(ctx).change(
        lambda play: movement.retreat(
            play, *troops.read_unit_and_area(play, [unit, *(area or ())])
        ),
        titled("Retreat"),
        None,
        overrule,
    )


def stand(
    ctx: typer.Context,
    unit: Annotated[list[str], Argument(metavar="UNIT", autocompletion=names.units)],
    overrule: Overrule = False,
) -> None:
    """Answer a hit by losing 1 strength."""
    invocation_of(ctx).change(
        lambda play: casualties.stand(play, troops.read_unit(play, joined(unit))),
        titled("Stand"),
        None,
        overrule,
    )
