"""What passes from one battle to the next, as `umpire rules` tells it."""

from umpire.play.rulebook.entries import B, Chart, H, sentences
from umpire.rules.battle.forces import RECOVERS
from umpire.rules.book import Rules


def campaigns(_rules: Rules) -> list[Chart]:
    return [
        sentences(
            (B, f"Between battles a side regains {RECOVERS} of what it lost, rounded down."),
            (H, "`--recover` gives another share."),
            (H, "Each point goes to the survivor that lacks most. No destroyed unit returns."),
            (H, "`--carry` finds a unit by its side and id, or failing that by its name."),
            (H, "Its full strength is kept. Old losses neither exhaust a side nor are scored."),
        )
    ]
