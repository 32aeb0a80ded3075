"""`odds roll`: every total that some dice can make."""

from umpire.core import odds
from umpire.core.expression import parse_plain_dice
from umpire.play.odds.rolls import Odds, Possibility


def of_roll(text: str) -> Odds:
    dice = parse_plain_dice(text)
    totals = odds.chances(odds.sum_of(odds.die(dice.sides), dice.number))
    outcomes = [Possibility(str(total + dice.bonus), chance) for total, chance in totals]
    likeliest = max(outcomes, key=lambda outcome: outcome.chance)
    return Odds(f"rolling {dice}", likeliest.chance, f"exactly {likeliest.label}", outcomes)
