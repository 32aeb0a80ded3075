"""The list of commands, in groups, each with an example."""

from typing import Any

from rich.table import Table
from rich.text import Text

from umpire.cli import catalogue, output
from umpire.render.frame import boxed
from umpire.render.kit import Labelled, line


def summary(command: Any) -> str:
    return " ".join((command.help or "").partition("\n\n")[0].split())


def show_group(group: Any, ctx: Any) -> None:
    usage = " ".join(["umpire", *group.first_words])
    output.show(line(("Usage: ", "bold"), f"{usage} COMMAND [ARGS]...\n\n{summary(group)}\n"))
    for title, listings in (
        {"Commands": group.listings} if group.first_words else catalogue.GROUPS
    ).items():
        table = Table.grid(padding=(0, 2), expand=True)
        table.add_column(style="bold cyan", min_width=12, no_wrap=True)
        table.add_column(ratio=4, overflow="fold")
        table.add_column(style="dim", ratio=3, overflow="fold")
        for name, listing in listings.items():
            example = (
                f"odds {listing.example.partition(' --dice')[0]}"
                if "odds" in group.first_words
                else listing.example
            )
            table.add_row(Text(name), Text(summary(group.get_command(ctx, name))), Text(example))
        output.show(boxed(title, [table], "dim"))
    options = [
        ((", ".join(p.opts), "bold cyan"), Text(p.help or "")) for p in group.get_params(ctx)
    ]
    output.show(boxed("Options", [Labelled(options)], "dim"))
    output.show(Text(f"`{usage} COMMAND --help` tells more."))
