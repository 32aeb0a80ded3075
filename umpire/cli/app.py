"""One command line, from its words to its exit code."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

import typer

from umpire import __version__
from umpire.cli import output, terminal, tree
from umpire.cli.invocation import Invocation, default_game
from umpire.core.errors import UmpireError, WrongUsage


def take_global_options(args: Sequence[str], call: Invocation) -> Invocation:
    """`--game` and `--json` may stand anywhere before a `--`."""
    words, rest = [], iter(args)
    for word in rest:
        if word == "--":
            words += [word, *rest]
        elif word == "--json":
            call = call._replace(json=True)
        elif word == "--game" or word.startswith("--game="):
            path = word.removeprefix("--game=") if "=" in word else next(rest, "")
            if not path or path.startswith("--") or "\0" in path:
                raise WrongUsage("`--game` needs the path of a file.", "Use `--game friday.json`.")
            call = call._replace(path=Path(os.path.expanduser(path)))  # noqa: PTH111 - never raises
        elif re.fullmatch("(?:[–—]-?|-[–—])[a-z][a-z-]+", word):  # or a secret could go public
            raise WrongUsage(
                f'"{word}" begins with a long dash.',
                f"For the option, type two hyphens: `--{word.lstrip('–—-')}`.",
            )
        else:
            words.append(word)
    return call._replace(words=words)


def dispatch(call: Invocation) -> int:
    words = list(call.words) or ["--help"]
    if words[0] == "--version":
        version = json.dumps({"version": __version__}) if call.json else f"umpire {__version__}"
        terminal.write(version)
        return 0
    root = tree.root(whole=words[0].startswith("-"))
    code = root.main(words, "umpire", standalone_mode=False, obj=call)
    return code if isinstance(code, int) else 0


def run(args: Sequence[str], defaults: Invocation | None = None) -> int:
    """Run one command, print any refusal, and return the exit code."""
    call = defaults or Invocation(default_game())
    try:
        return dispatch(take_global_options(args, call))
    except Exception as error:
        refusal = _as_refusal(error)
    output.refuse(refusal, json=call.json or "--json" in args)
    return refusal.exit_code


def _as_refusal(error: Exception) -> UmpireError:
    if isinstance(error, UmpireError):
        return error
    if isinstance(error, typer.TyperException):
        command = getattr(getattr(error, "ctx", None), "command_path", "umpire")
        message = re.sub(
            "Input should be a valid integer.*",
            "it must be a whole number.",
            error.format_message(),
        )
        return WrongUsage(message, f"`{command} --help` shows how it is used.")
    if os.environ.get("UMPIRE_DEBUG"):
        raise error
    return UmpireError(
        f"Umpire has met a fault of its own: {type(error).__name__}: {error}",
        "The save is whole, and `log` shows whether this command went in. "
        "Set UMPIRE_DEBUG=1 to see the details for a bug report.",
    )
