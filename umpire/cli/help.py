"""Help: the commands in groups, and each command's arguments, always with an example."""

from typing import Any

from rich.table import Table
from rich.text import Text

from umpire.cli import catalogue, output
from umpire.render.frame import boxed
from umpire.render.kit import Labelled, line, prose


def paragraphs(command: Any) -> list[str]:
    return [" ".join(part.split()) for part in (command.help or "").split("\n\n")]


def usage(command: Any) -> str:
    arguments = [p.metavar for p in command.params if p.param_type_name == "argument"]
    needed = [_spelling(p) for p in command.params if p.param_type_name == "option" and p.required]
    return " ".join(["umpire", *command.words, *filter(None, arguments), *needed])


def _spelling(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return str(parameter.metavar).strip("[].")
    flags = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return flags if parameter.is_flag else f"{flags} {parameter.metavar}"


def parameters(command: Any) -> list[tuple[str, str]]:
    return [(_spelling(p), p.help) for p in command.params if p.help]


def _show_parameters(rows: list[tuple[str, str]]) -> None:
    if rows:
        listing = Labelled(((name, "bold cyan"), prose(text)) for name, text in rows)
        output.show(boxed("Options", [listing], "dim"))


def show_command(command: Any) -> None:
    output.show(line(("Usage: ", "bold"), usage(command)))
    output.show(*(prose(f"\n{text}") for text in paragraphs(command)))
    _show_parameters(parameters(command))
    output.show(line(("Example: ", "bold"), (f"umpire {command.example}", "cyan")))
    output.show(Text("Every command also takes --game PATH and --json.", "dim"))


def show_group(group: Any, ctx: Any) -> None:
    words = " ".join(["umpire", *group.words])
    output.show(line(("Usage: ", "bold"), f"{words} COMMAND [ARGS]...\n\n{paragraphs(group)[0]}"))
    for title, names in ({"Commands": group.listings} if group.words else catalogue.GROUPS).items():
        table = Table.grid(padding=(0, 2), expand=True)
        table.add_column(style="bold cyan", min_width=12, no_wrap=True)
        table.add_column(ratio=4, overflow="fold")
        table.add_column(style="dim", ratio=3, overflow="fold")
        for name in names:
            command = group.get_command(ctx, name)
            table.add_row(Text(name), Text(paragraphs(command)[0]), Text(command.example))
        output.show(boxed(title, [table], "dim"))
    _show_parameters(parameters(group))
    output.show(prose(f"`{words} COMMAND --help` tells more."))
