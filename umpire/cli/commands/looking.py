"""`status` and `map`."""

from functools import partial
from typing import Annotated

import typer
from typer import Argument, Option

from umpire.cli import names
from umpire.cli.options import invocation_of, joined
from umpire.cli.viewing import As, Players, viewer_of
from umpire.core.errors import UmpireError, WrongUsage
from umpire.play.state.play import Play
from umpire.play.views.status import status as position
from umpire.render.frame import frame
from umpire.render.kit import Sheet
from umpire.render.views.overview import status_sheet
from umpire.transaction import Outcome


def status(
    ctx: typer.Context,
    thing: Annotated[
        list[str] | None,
        Argument(
            metavar="[THING]",
            autocompletion=names.things,
            help="Show all about one unit, side or member.",
        ),
    ] = None,
    in_full: Annotated[
        bool, Option("--all", help="Add the cup, gear, every deadline and the briefing.")
    ] = False,
) -> None:
    """Show where the game stands, and what is due."""
    call = invocation_of(ctx)
    if thing:
        from umpire.cli.commands.corrections import show_fields

        show_fields(call, joined(thing))
        return
    game = call.store.open().game
    call.answer(Outcome(position(game), game), partial(status_sheet, in_full=in_full))


def show_map(
    ctx: typer.Context,
    unit: Annotated[
        list[str] | None,
        Argument(metavar="[UNIT]", autocompletion=names.units, help="Shade what it can fire at."),
    ] = None,
    moves: Annotated[bool, Option("--moves", help="Shade where the unit can go instead.")] = False,
    name: As = None,
    players: Players = False,
) -> None:
    """Draw the map, or where a unit can fire or move."""
    from umpire.play.battle.aim import field_of_fire
    from umpire.play.battle.route import possible_moves
    from umpire.play.views.counters import map_view
    from umpire.render.battle.maps import drawn_map, legend

    if moves and not unit:
        raise WrongUsage("`--moves` needs a unit.", "Use `map UNIT --moves`.")
    call = invocation_of(ctx)
    game = call.store.open().game
    viewer = viewer_of(game, name, players)
    if unit and not viewer.is_referee:
        raise WrongUsage("Shading would give away what a player cannot see.", "Leave out the unit.")
    view, play = map_view(game, viewer), Play(game)
    if view is None:
        raise UmpireError(
            "This game has no map.", "It needs none. A scenario adds one with `map:`."
        )
    title, shaded, meaning = (
        game.name if viewer.is_referee else f"{game.name} · {viewer.name}",
        [],
        "",
    )
    data: dict[str, object] = {"map": view, "can_fire_at": None, "can_move_to": None}
    if unit:
        one = play.battle.find_unit(joined(unit))
        shaded = possible_moves(play, one) if moves else field_of_fire(play, one)
        title = f"Where {one.label} can move" if moves else f"What {one.label} can fire at"
        meaning = "can be reached" if moves else "can be fired at"
        data["can_move_to" if moves else "can_fire_at"] = [str(area) for area in shaded]
    body = [drawn_map(view, set(shaded)), *legend(view, meaning)]
    sheet = Sheet(title, body, ends_with_due=False)
    call.tell(game, data, frame(sheet, game), wide=view.grid.columns > 18)
