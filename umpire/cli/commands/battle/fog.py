"""`hide`, `reveal` and `send`."""

import re
from typing import Annotated

import typer
from typer import Argument, Option

from umpire.cli import names
from umpire.cli.answering import titled
from umpire.cli.options import DiceOption, Overrule, invocation_of, joined
from umpire.core.clock import parse_span
from umpire.core.expression import parse_total
from umpire.play.battle import spotting
from umpire.play.flow import couriers
from umpire.play.markers import bearers
from umpire.play.state.play import Play
from umpire.play.text.correspondents import find_correspondent, refuse_another_number
from umpire.play.text.subjects import read_several
from umpire.render.battle.messages import sent_sheet
from umpire.rules.battle.forces import Unit

Units = Annotated[
    list[str],
    Argument(
        metavar="UNIT", autocompletion=names.subjects, help="Or a brigade, a side or several."
    ),
]


def _units(play: Play, words: list[str]) -> list[Unit]:
    inside = {
        it.id for group in read_several(play, words) for it in bearers.everyone_in(play.game, group)
    }
    return [unit for unit in play.battle.units if unit.id in inside and unit.strength]


def hide(ctx: typer.Context, units: Units) -> None:
    """Hide a unit from the enemy, until it fires or fights."""
    invocation_of(ctx).change(
        lambda play: spotting.hide(play, _units(play, units)), titled("Hidden")
    )


def reveal(ctx: typer.Context, units: Units) -> None:
    """Show a hidden unit to everyone."""
    invocation_of(ctx).change(
        lambda play: spotting.reveal(play, _units(play, units)), titled("Revealed")
    )


def _delay(text: str) -> couriers.Delay:
    if rolled := re.fullmatch(r"(?i)([0-9]*d[0-9]\S*) +(.+)", text.strip()):
        return couriers.Delay(parse_total(rolled[1]), parse_span(f"1 {rolled[2]}"))
    return couriers.Delay(parse_total("1", allow_number=True), parse_span(text))


def send(
    ctx: typer.Context,
    sender: Annotated[str, Argument(metavar="FROM", autocompletion=names.correspondents)],
    receiver: Annotated[str, Argument(metavar="TO", autocompletion=names.correspondents)],
    text: Annotated[list[str], Argument(metavar="TEXT")],
    delay: Annotated[
        str | None, Option(metavar="SPAN", help="In place of the courier's time: 20m, 1d3 turns.")
    ] = None,
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Send a message between commanders, units or players."""
    call = invocation_of(ctx)
    how_long = _delay(delay) if delay is not None else None

    def action(play: Play) -> couriers.SendAction:
        one, other = (find_correspondent(play.battle, name) for name in (sender, receiver))
        refuse_another_number(play.battle, receiver, text[0])
        return couriers.SendAction(one, other, joined(text), how_long)

    if call.wants_odds:
        from umpire.play.odds.messages import of_message

        call.give_odds(lambda play: of_message(play, action(play)), dice, overrule)
    else:
        call.change(lambda play: couriers.send(play, action(play)), sent_sheet, dice, overrule)
