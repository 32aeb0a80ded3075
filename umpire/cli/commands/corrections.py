"""`set`, `remove` and `load-rules`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text
from typer import Argument

from umpire.cli import names
from umpire.cli.answering import titled
from umpire.cli.desk import Desk
from umpire.cli.options import Overrule, desk_of, joined
from umpire.core.errors import WrongUsage
from umpire.core.words import quoted
from umpire.play.edit import set as corrections
from umpire.play.state.table import Table
from umpire.render.frame import frame
from umpire.render.kit import Labelled, Sheet


def show_fields(desk: Desk, thing: str) -> None:
    game = desk.store.open().game
    name, values = corrections.fields_of(Table(game), thing)
    rows = Labelled((key, Text(text)) for key, text in values.items())
    sheet = Sheet(name, [rows], ends_with_due=False)
    desk.tell(game, {"thing": name, "fields": values}, frame(sheet, game))


def correct(
    ctx: typer.Context,
    thing: Annotated[
        str,
        Argument(
            metavar="THING",
            autocompletion=names.things,
            help="A name, or clock, battle, party or game.",
        ),
    ],
    field: Annotated[str | None, Argument(metavar="FIELD", autocompletion=names.fields)] = None,
    value: Annotated[
        list[str] | None, Argument(metavar="VALUE", help="A sign means a change: +6, -1.")
    ] = None,
    overrule: Overrule = False,
) -> None:
    """Correct any value that status shows.

    `set THING` alone lists its fields, and changes nothing.
    """
    desk, words = desk_of(ctx), [thing, *([field] if field is not None else []), *(value or ())]
    if field is None and not desk.amending:
        show_fields(desk, thing)
    elif not value:
        raise WrongUsage(
            "`set` needs a thing, a field and a value.", f"`set {quoted(thing)}` lists the fields."
        )
    else:
        desk.change(
            lambda table: corrections.correct(table, words), titled("Correction"), None, overrule
        )


def remove(
    ctx: typer.Context,
    thing: Annotated[list[str], Argument(metavar="THING", autocompletion=names.things)],
) -> None:
    """Take out a unit, member, door or reminder.

    A unit that is removed is no loss. `set UNIT strength 0` destroys one.
    """
    desk_of(ctx).change(
        lambda table: corrections.remove(table, joined(thing)), titled("Correction")
    )


def load_rules(ctx: typer.Context, file: Annotated[str, Argument(metavar="FILE")]) -> None:
    """Bring in house rules, from a YAML file."""
    from umpire.storage.scenarios.scenario_file import load_rules as read

    def verb(table: Table) -> None:
        rules, warnings = read(Path(file), table.rules)
        table.warnings += warnings
        corrections.load_rules(table, rules, file)

    desk_of(ctx).change(verb, titled("House rules"))
