"""Arguments and options that several commands share."""

from collections.abc import Iterable
from typing import Annotated

import typer
from typer import Argument, Option

from umpire.cli import names
from umpire.cli.invocation import Invocation
from umpire.core import limits

DiceOption = Annotated[
    str | None,
    Option("--dice", "-d", metavar="FACES", help="Real dice, in order: 5,2,6, or 526 for D6s."),
]
Overrule = Annotated[
    bool, Option("--overrule", help="Set aside a refusal by the rules, as a ruling.")
]
Secret = Annotated[bool, Option("--secret", help="Keep it from the players.")]
Through = Annotated[bool, Option("--through", help="Do not stop for anything that falls due.")]
Mod = Annotated[int, Option(metavar="N", min=-99, max=99, help="The referee's own modifier.")]
Rounds = Annotated[int, Argument(metavar="[N]", min=1, max=limits.ROUNDS, help="How many rounds.")]
RatingOption = Annotated[
    int | None, Option(metavar="N", min=1, max=limits.RATING, help="The hits that are needed.")
]
Total = Annotated[
    int | None, Option(metavar="N", min=-999, max=9999, help="A roll that is already added up.")
]
Who = Annotated[
    str | None, Option(metavar="MEMBER", autocompletion=names.members, help="Who rolls.")
]
Helpers = Annotated[
    list[str] | None,
    Option(
        "--helper",
        metavar="MEMBER",
        autocompletion=names.members,
        help="Who helps. Repeat it for several.",
    ),
]
Skill = Annotated[
    str | None, Option(metavar="SKILL", autocompletion=names.skills, help="The skill that applies.")
]
Tools = Annotated[
    list[str] | None,
    Option("--tool", metavar="THING", autocompletion=names.gear, help="Gear that adds a figure."),
]
MemberArgument = Annotated[str, Argument(metavar="MEMBER", autocompletion=names.members)]


def invocation_of(ctx: typer.Context) -> Invocation:
    call: Invocation = ctx.obj
    return call


def joined(words: Iterable[str] | None) -> str:
    """Words that were typed without quotes, as one text."""
    return " ".join(word.strip() for word in words or ())


def split(values: Iterable[str] | None) -> list[str]:
    """An option that may be repeated, or given a list with commas."""
    return [part.strip() for value in values or () for part in value.split(",") if part.strip()]
