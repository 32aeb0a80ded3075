"""Lights and other things that members carry."""

from typing import Annotated

import typer
from typer import Argument

from umpire.cli import names
from umpire.cli.options import Member, Overrule, desk_of, joined
from umpire.play.flow import lights
from umpire.render.parties import gear_sheet

Kind = Annotated[
    list[str] | None, Argument(metavar="[KIND]", autocompletion=names.lights, help="Which light.")
]
Thing = Annotated[
    list[str] | None,
    Argument(
        metavar="[THING]",
        autocompletion=names.lights,
        help="A light or a piece of gear. If none, the member's light.",
    ),
]


def light(
    ctx: typer.Context, member: Member, kind: Kind = None, overrule: Overrule = False
) -> None:
    """Light a torch, a lantern or a candle.

    A doused one is relit before any is taken from the supplies. `set party auto-light yes` lights
    the next whenever the last goes out.
    """
    desk_of(ctx).change(
        lambda table: lights.light(table, member, joined(kind) or None), gear_sheet, None, overrule
    )


def douse(
    ctx: typer.Context, member: Member, kind: Kind = None, overrule: Overrule = False
) -> None:
    """Put a light out, and keep what it has left."""
    desk_of(ctx).change(
        lambda table: lights.douse(table, member, joined(kind) or None), gear_sheet, None, overrule
    )


def give(
    ctx: typer.Context,
    giver: Annotated[str, Argument(metavar="FROM", autocompletion=names.members)],
    taker: Annotated[str, Argument(metavar="TO", autocompletion=names.members)],
    thing: Thing = None,
    overrule: Overrule = False,
) -> None:
    """Hand a light or gear to another member."""
    desk_of(ctx).change(
        lambda table: lights.give(table, giver, taker, joined(thing) or None),
        gear_sheet,
        None,
        overrule,
    )


def drop(
    ctx: typer.Context, member: Member, thing: Thing = None, overrule: Overrule = False
) -> None:
    """Drop a light or gear.

    A light burns on where it lies, until the party moves on without it.
    """
    desk_of(ctx).change(
        lambda table: lights.drop(table, member, joined(thing) or None), gear_sheet, None, overrule
    )


def take(ctx: typer.Context, member: Member, kind: Kind = None, overrule: Overrule = False) -> None:
    """Pick up a dropped light."""
    desk_of(ctx).change(
        lambda table: lights.take(table, member, joined(kind) or None), gear_sheet, None, overrule
    )
