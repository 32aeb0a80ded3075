"""`note` and `remind`."""

from typing import Annotated

import typer
from typer import Argument, Option

from umpire.cli.answering import titled
from umpire.cli.options import Secret, desk_of, joined
from umpire.play.flow import agenda

When = Annotated[str, Argument(metavar="SPAN_OR_TIME", help="Such as 20m, 3 turns, 14:00 or dawn.")]
Words = Annotated[list[str], Argument(metavar="TEXT")]
Every = Annotated[str | None, Option(metavar="SPAN", help="Repeat it.")]


def note(ctx: typer.Context, text: Words, secret: Secret = False) -> None:
    """Write a line in the log."""
    desk_of(ctx).change(
        lambda table: agenda.note(table, joined(text), secret=secret), titled("Note")
    )


def remind(
    ctx: typer.Context, when: When, text: Words, every: Every = None, secret: Secret = False
) -> None:
    """Set a reminder, at which the clock will stop."""
    at, said = agenda.when_and_what([when.strip(), *(word.strip() for word in text)])
    desk_of(ctx).change(
        lambda table: agenda.remind(table, at, said, every=every, secret=secret), titled("Reminder")
    )
