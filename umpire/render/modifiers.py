"""What has changed a roll, each under its own name."""

from collections.abc import Sequence

from rich.text import Text

from umpire.core.words import counted
from umpire.render.kit import line
from umpire.rules.battle.gunnery import Modifier


def modifier_lines(modifiers: Sequence[Modifier]) -> list[Text]:
    return [
        line((f"{m.value:+}", "green" if m.value > 0 else "red"), f" {m.reason}") for m in modifiers
    ]


def changes_to_dice(added: Sequence[Modifier], stepped: Sequence[Modifier]) -> list[Text]:
    def in_words(steps: int, reason: str) -> Text:
        how_far = "a step" if abs(steps) == 1 else counted(abs(steps), "step")
        return Text(f"{how_far} {'up' if steps > 0 else 'down'} for being {reason}", "yellow")

    return [in_words(*each) for each in stepped] + modifier_lines(added)
