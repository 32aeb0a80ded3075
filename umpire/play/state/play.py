"""What every verb works with: a draft of the game, the dice, and a place to say what happened."""

from typing import NamedTuple

from umpire.core import limits
from umpire.core.dice import Dice
from umpire.core.errors import Illegal, UmpireError
from umpire.play.state.battle import Battle
from umpire.play.state.game import Game
from umpire.play.state.party import Party
from umpire.rules.book import Rules
from umpire.rules.expedition.light import minutes_in_store


class LogEvent(NamedTuple):
    """One line of the log."""

    minute: int
    turn: int
    period: str
    kind: str
    text: str
    secret: bool
    tally: dict[str, int]  # for the report's charts; empty on a secret line


def tally(game: Game) -> dict[str, int]:
    """The figures that are charted. Players may know all of them."""
    figures = {}
    if battle := game.battle:
        for side in battle.sides:
            figures[f"side:{side.id}"] = sum(unit.strength for unit in battle.living(side))
    if party := game.party:
        figures["rations"] = party.rations
        figures["light"] = minutes_in_store(party.lights, party.supplies, game.rules.lights)
    return figures


class Play:
    def __init__(self, game: Game, dice: Dice | None = None, *, overrule: bool = False) -> None:
        self.game = game
        self.dice = dice or Dice(game.dice)
        self.overrule = overrule
        self.in_secret = False  # set by a secret verb, so that a ruling on it is secret too
        self.events: list[LogEvent] = []
        self.warnings: list[str] = []

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def now(self) -> int:
        return self.game.clock.minute

    @property
    def battle(self) -> Battle:
        if self.game.battle is None:
            raise UmpireError(
                "There are no armies in this game.",
                "`umpire --help` lists the commands for a party.",
            )
        return self.game.battle

    @property
    def party(self) -> Party:
        if self.game.party is None:
            raise UmpireError(
                "There is no party here.",
                "`add member NAME` starts one, and `umpire scenarios` lists the expeditions.",
            )
        return self.game.party

    def battle_in_play(self) -> Battle:
        if self.battle.ending:
            self.forbid("The battle is over.", "`set battle over no` reopens it.")
        return self.battle

    def party_in_play(self) -> Party:
        if self.party.ended:
            self.forbid("The expedition is over.", "`set party over no` reopens it.")
        if not self.party.members:
            raise UmpireError("The party has nobody in it.", "Use `add member NAME`.")
        return self.party

    def say(self, kind: str, text: str, *, secret: bool = False) -> None:
        if len(self.events) >= limits.EVENTS:
            raise UmpireError(
                f"More than the limit of {limits.EVENTS:,} things would fall due at once.",
                "Take a shorter span, or `remove` a reminder that repeats.",
            )
        figures = {} if secret else tally(self.game)
        period = self.game.daylight.period(self.now)
        self.events.append(
            LogEvent(self.now, self.game.clock.turn, period, kind, text, secret, figures)
        )

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def forbid(self, message: str, hint: str) -> None:
        """A refusal by the rules of the game. The referee's ruling sets it aside."""
        if not self.overrule:
            raise Illegal(message, f"{hint} Or add `--overrule` to allow it.")
        self.rule_against(message)

    def rule_against(self, message: str) -> None:
        ruling = f"The referee overrules this: {message}"
        if all(event.text != ruling for event in self.events):
            self.say("ruling", ruling, secret=self.in_secret)
