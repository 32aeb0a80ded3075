"""`draw`, `advance-time` and `end`."""

from typing import Annotated

import typer
from typer import Argument, Option

from umpire.cli import names, output, prompts, terminal
from umpire.cli.answering import titled
from umpire.cli.invocation import Invocation
from umpire.cli.options import DiceOption, Overrule, Through, invocation_of, joined
from umpire.core.clock import Span, Time, parse_span, parse_time
from umpire.core.errors import Ambiguous, Illegal, Unknown, Unreadable, WrongUsage
from umpire.play.flow import ending, time, turns
from umpire.play.sequence.kinds import sequence_of

BadWeather = Annotated[bool, Option("--bad-weather", help="Roll for the start of the next day.")]


def draw(
    ctx: typer.Context,
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="[WORDS]...",
            autocompletion=names.draws,
            help="What came from a real cup or deck.",
        ),
    ] = None,
    bad_weather: BadWeather = False,
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Draw the next chit or card.

    After a complete turn it opens the next one. To record a real draw, name it: `draw red tertio`,
    `draw event`, `draw british 3`, `draw british joker`.
    """
    from umpire.play.flow.draw import draw as draw_next
    from umpire.render.battle.draws import draw_sheet

    def record(call: Invocation, named: str | None) -> None:
        call.change(
            lambda play: draw_next(play, named, bad_weather=bad_weather),
            draw_sheet,
            dice,
            overrule,
        )

    call, named = invocation_of(ctx), joined(words) if words else None
    if call.wants_odds:
        from umpire.play.odds.draws import of_draw

        call.give_odds(lambda play: of_draw(play, named), dice, overrule)
        return
    while (
        named is None
        and _real_draw_is_due(call)
        and (answer := prompts.ask("What was drawn? Or press Enter and Umpire draws:"))
    ):
        try:
            record(call._replace(words=[*call.words, *answer.split()]), answer)
        except (Unknown, Ambiguous, Illegal, Unreadable) as error:
            output.refuse(error, json=False)
        else:
            return
    record(call, named)


def _real_draw_is_due(call: Invocation) -> bool:
    if not terminal.is_interactive():
        return False
    game = call.store.open().game
    battle = game.battle
    if not game.real_cup or battle is None or battle.ending or not sequence_of(game, battle).piece:
        return False
    return not turns.is_complete(game, battle)


def advance_time(
    ctx: typer.Context,
    span: Annotated[
        list[str] | None, Argument(metavar="[SPAN]", help="Such as 20m, 1h30, 2d or 3 turns.")
    ] = None,
    until: Annotated[
        str | None, Option(metavar="TIME", help="Such as 14:00, dawn or day 2 06:00.")
    ] = None,
    through: Through = False,
    bad_weather: BadWeather = False,
    dice: DiceOption = None,
    overrule: Overrule = False,
) -> None:
    """Move the clock on.

    With no SPAN: one turn of a battle, or one round for a party. It stops where the referee is
    needed, and gives the command that finishes it.
    """
    from umpire.render.passage import passage_sheet

    when = _when(joined(span) if span else None, until)
    invocation_of(ctx).change(
        lambda play: time.advance(play, when, through=through, bad_weather=bad_weather),
        passage_sheet,
        dice,
        overrule,
    )


def _when(span: str | None, until: str | None) -> Span | Time | None:
    if until is None:
        try:
            return parse_span(span) if span is not None else None
        except Unreadable as error:
            raise Unreadable(
                error.message, f"{error.hint} For a time of day, use `--until`."
            ) from None
    try:
        return parse_time(joined([until, span or ""]))  # --until day 2 06:00, with no quotes
    except Unreadable:
        if span is None or until.lower().startswith("day"):
            raise
        raise WrongUsage("A span and `--until` are both given.", "Give one or the other.") from None


def end(
    ctx: typer.Context,
    winner: Annotated[
        str | None, Option(metavar="SIDE", autocompletion=names.sides, help="Name the winner.")
    ] = None,
) -> None:
    """End the game, and count the losses."""
    invocation_of(ctx).change(lambda play: ending.end(play, winner), titled("The end"))
