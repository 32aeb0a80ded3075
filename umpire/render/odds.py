"""The panel for `odds`."""

from fractions import Fraction

from rich.console import RenderableType
from rich.text import Text

from umpire.core.words import decimal
from umpire.play.odds.rolls import Odds
from umpire.play.state.game import Game
from umpire.render.battle.combat import modifier_lines
from umpire.render.kit import Fitted, Labelled, Part, Sheet, bar, cell, flow, line


def percent(chance: Fraction) -> str:
    """Never 0% or 100% for something that is merely close to it."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    return ">99.9%" if 1 > chance > Fraction(999, 1000) else f"{decimal(chance * 100)}%"


def _exactly(chance: Fraction) -> str:
    return f"{percent(chance)} ({chance})" if 1 < chance.denominator < 10**8 else percent(chance)


def _chart(odds: Odds) -> Fitted:
    def lay_out(width: int) -> list[Text]:
        wide = min(width // 2, max(Text(outcome.label).cell_len for outcome in odds.outcomes) + 1)
        most = float(max(outcome.chance for outcome in odds.outcomes))
        return [
            line(
                cell(outcome.label, wide),
                cell(percent(outcome.chance), 7, right=True),
                " ",
                (bar(float(outcome.chance), most, min(40, width - wide - 8)).rstrip("░"), "cyan"),
            )
            for outcome in odds.outcomes
        ]

    return Fitted(lay_out)


def odds_sheet(odds: Odds, _game: Game, _rolls: object) -> Sheet:
    body: list[RenderableType] = [line((_exactly(odds.chance), "bold"), f" chance of {odds.of}")]
    if odds.modifiers:
        body.append(flow(modifier_lines(odds.modifiers), ", "))
    rows: list[tuple[Part, Text]] = []
    for danger in odds.dangers:
        text = (
            f"loses {float(danger.expected_loss):.2f} on average; destroyed "
            f"{_exactly(danger.destroyed)}"
        )
        if danger.destroyed_if_it_stands != danger.destroyed:
            text += f", or {percent(danger.destroyed_if_it_stands)} if it never retreats"
        rows.append((danger.unit, Text(text)))
    if odds.expected_rounds is not None:
        tries = decimal(odds.expected_rounds)
        rows.append(
            ("Expect", Text(f"{tries} {'try' if tries == '1' else 'tries'}, at this strength"))
        )
    return Sheet(
        f"Odds of {odds.question}",
        [*body, Text(), _chart(odds), Labelled(rows)],
        "magenta",
        ends_with_due=False,
    )
