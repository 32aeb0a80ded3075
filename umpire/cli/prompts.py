"""Questions for the referee. They go to stderr, so that `--json` stays one line."""

import sys
from collections.abc import Sequence

from umpire.cli import terminal
from umpire.core.dice import Request, parse_faces
from umpire.core.errors import UmpireError
from umpire.core.model import without_controls


class Cancelled(UmpireError):
    exit_code = terminal.INTERRUPTED

    def __init__(self) -> None:
        super().__init__("Cancelled.", "Nothing was changed.")


def ask(question: str) -> str:
    try:
        terminal.say(question, end=" ")
        if answer := sys.stdin.readline():
            return answer.strip()
    except KeyboardInterrupt:
        pass
    terminal.say("")
    raise Cancelled


def confirm(question: str) -> bool:
    return ask(f"{question} [y/N]").lower() in ("y", "yes")


def ask_for_dice(request: Request) -> Sequence[int] | None:
    while answer := ask(f"Roll {request}, or press Enter and Umpire rolls:"):
        try:
            return request.read(parse_faces(answer))
        except UmpireError as error:
            terminal.say(f"{without_controls(error.message)} {error.hint}")
    return None
