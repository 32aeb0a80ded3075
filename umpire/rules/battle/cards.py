"""Activation cards.

A card is stored as its difference from the middle card, so a deck follows its army as it shrinks.
"""

from typing import Annotated

from pydantic import Field

from umpire.core.model import Bonus, Model, Positive, Small

JOKER = None


class CardRules(Model):
    one_in: Positive  # the middle card activates one in so many of a side's units
    deck: Annotated[list[Bonus], Field(min_length=1, max_length=100)]
    jokers: Small
    lowest: Small
    ability: dict[str, Bonus]

    def middle(self, living_units: int, ability: str) -> int:
        return -(-living_units // self.one_in) + self.ability[ability]

    def value(self, card: int, middle: int) -> int:
        return max(self.lowest, middle + card)

    def left(self, cards_out: list[int]) -> list[int | None]:
        """The cards still to be turned. A deck with no joker is shuffled when it runs out."""
        cards: list[int | None] = [*self.deck, *[JOKER] * self.jokers]
        for card in cards_out:
            if card in cards:
                cards.remove(card)
        return cards
