"""`test`."""

from typing import Annotated

import typer
from typer import Argument, Option

from umpire.cli import names
from umpire.cli.answering import titled
from umpire.cli.options import DiceOption, Mod, Secret, invocation_of, split
from umpire.play.consequences import owed_tests
from umpire.play.consequences.steps import take_test
from umpire.play.consequences.table_checks import TestAction
from umpire.play.consequences.trigger import Trigger
from umpire.play.state.play import Play
from umpire.play.text.subjects import read_table_and_groups
from umpire.render.tables import Tests, tests_sheet


def roll_on_a_table(
    ctx: typer.Context,
    table: Annotated[
        str, Argument(metavar="TABLE", autocompletion=names.tables, help="Its name, or a file.")
    ],
    who: Annotated[
        list[str] | None,
        Argument(
            metavar="[WHO]...",
            autocompletion=names.subjects,
            help="Each rolls in turn. If none, whoever owes this test.",
        ),
    ] = None,
    modifiers: Annotated[
        list[str] | None,
        Option(
            "--with", metavar="MODIFIER", autocompletion=names.modifiers, help="One of the table's."
        ),
    ] = None,
    mod: Mod = 0,
    column: Annotated[
        str | None, Option(metavar="COLUMN", autocompletion=names.columns, help="Of a grid.")
    ] = None,
    waive: Annotated[bool, Option("--waive", help="Let them off a test that they owe.")] = False,
    secret: Secret = False,
    dice: DiceOption = None,
) -> None:
    """Roll on one of the club's own tables.

    `table` is the same. The dice are each one's roll, then those in its result as it reads.
    """
    call, read = invocation_of(ctx), []

    def action(play: Play) -> TestAction:
        name, groups = read_table_and_groups(play, [table, *(who or ())], play.rules.tables)
        groups = groups or owed_tests.owing(play.game, name)
        read.append(play.rules.tables[name])
        return TestAction(name, read[-1], groups, split(modifiers), mod, column)

    def take(play: Play) -> Tests:
        asked = action(play)
        return Tests(asked.name, take_test(play, asked, Trigger(asked.name, secret=secret)))

    def let_off(play: Play) -> None:
        asked = action(play)
        owed_tests.waive(play, asked.name, asked.who)

    if call.wants_odds:
        from umpire.play.odds.tables import of_test

        call.give_odds(lambda play: of_test(play, action(play)), dice, overrule=False)
    elif waive:
        call.change(let_off, titled("Waived"), dice)
    else:
        call.change(take, lambda tests, _, rolls: tests_sheet(tests, read[-1], rolls), dice)
