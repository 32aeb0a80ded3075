"""`shell` and `screen`: the two commands that keep running."""

import gc
import time
from contextlib import suppress
from typing import Annotated

import typer
from typer import Option

from umpire.cli import output
from umpire.cli.options import invocation_of
from umpire.core.errors import UmpireError, WrongUsage
from umpire.play.state.knowledge import PLAYERS
from umpire.play.state.log import LogEvent
from umpire.play.views.view import View, view
from umpire.storage.saves.store import Saved, Store

_LOG_LINES = 60
_POLL_SECONDS = 0.2


def shell(ctx: typer.Context) -> None:
    """Type commands one to a line, with completion.

    Short forms: a advance-time, c skill-check, d draw, e explore, f fire, l log, m move, n note,
    o odds, r roll, s status, t travel, u undo, q quit.
    """
    from umpire.cli.shell import run_shell

    if invocation_of(ctx).in_shell:
        raise WrongUsage("This is already the shell.", "`quit` leaves it.")
    _collect_garbage_again()
    run_shell(invocation_of(ctx))


def _collect_garbage_again() -> None:
    gc.freeze()
    gc.enable()


def _latest(store: Store, saved: Saved) -> View:
    """Counted in public lines, so that secret steps do not change how far back it reaches."""
    events: list[LogEvent] = []
    for step in store.story(saved):
        events[:0] = [event for event in step.events if PLAYERS.may_know(event.audience)]
        if len(events) >= _LOG_LINES:
            break
    return view(saved.game, PLAYERS, events[-_LOG_LINES:])


def screen(
    ctx: typer.Context,
    once: Annotated[
        bool, Option("--once", help="Draw it once, as when the output is no terminal.")
    ] = False,
) -> None:
    """Show the players a live view. Ctrl-C ends it."""
    from rich.live import Live

    from umpire.render.views.screen import screen as draw

    call, console = invocation_of(ctx), output.console()
    saved = call.store.open()
    seen = _latest(call.store, saved)
    if once or call.json or not console.is_terminal:
        call.tell(saved.game, seen._asdict(), draw(seen, console.height - 1), wide=True)
        return
    _collect_garbage_again()
    store, shown = Store(call.path, lambda _notice: None), None
    with (
        suppress(KeyboardInterrupt),
        Live(console=console, screen=True, auto_refresh=False) as live,
    ):
        while True:
            now = (store.stamp(), console.size)
            # While a save is under way or needs repair, the last view stays up.
            with suppress(UmpireError, OSError):
                if now != shown and (latest := store.read_if_sound()):
                    shown = now
                    live.update(draw(_latest(store, latest), console.height), refresh=True)
            time.sleep(_POLL_SECONDS)
