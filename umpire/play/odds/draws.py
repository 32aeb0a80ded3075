"""The odds of the next chit or card."""

from collections import Counter
from fractions import Fraction

from umpire.core import odds
from umpire.core.errors import UmpireError
from umpire.core.odds import Ways
from umpire.play.flow import draw, turns
from umpire.play.odds.rolls import Odds, Outcome
from umpire.play.sequence import cards as decks
from umpire.play.sequence import chits
from umpire.play.state.table import Table


def of_draw(table: Table, words: str | None) -> Odds:
    battle = draw.battle_with_draws(table)
    question = "the next draw"
    if turns.is_complete(table.game, battle):
        question = "the first draw of the next turn"
        turns.open_turn(table)  # on a draft that is never saved
    of_next = _of_chit if battle.activation == "chits" else _of_card
    return of_next(table, question, words)


def _of_chit(table: Table, question: str, words: str | None) -> Odds:
    battle = table.battle
    inside = battle.chits(table.rules).inside
    live = dict.fromkeys((chit for chit in inside if chits.is_live(battle, chit, inside)), 1)
    if not live:
        raise UmpireError("No chit in the cup can be played.", "`status` shows each side's rating.")
    kinds = odds.read_as(live, lambda chit: f"{chit.side} {chit.kind}" if chit.side else "an event")
    outcomes = [Outcome(label, Fraction(count, len(live))) for label, count in kinds.items()]
    if words is None:
        return Odds(
            question, odds.chance(live, lambda chit: bool(chit.side)), "an activation", outcomes
        )
    if side := next(
        (s for s in battle.sides if words.casefold() in (s.id, s.name.casefold())), None
    ):
        chance = odds.chance(live, lambda chit: chit.side == side.name)
        return Odds(question, chance, f"a chit of {side.name}", outcomes)
    wanted = chits.find_chit(table, words)
    chance = odds.chance(live, lambda chit: chit == wanted or chit.kind == wanted.kind == "event")
    return Odds(question, chance, wanted.name, outcomes)


def _of_card(table: Table, question: str, words: str | None) -> Odds:
    battle, rules = table.battle, table.rules.cards

    def after_any_joker(card: int | None) -> Ways[int]:
        return Counter(rules.deck if card is None else [card])

    def cards_of(side_id: str) -> Ways[tuple[str, int]]:
        side = battle.side(side_id)
        left = Counter(rules.left(side.cards_out) or rules.left([]))
        cards = odds.followed_by(left, after_any_joker)
        return odds.read_as(
            cards, lambda card: (side.name, battle.card_value(side, card, table.rules))
        )

    ways = odds.followed_by({side.id: 1 for side in decks.sides_to_come(battle)}, cards_of)
    outcomes = [
        Outcome(f"{name} {units}", Fraction(count, sum(ways.values())))
        for (name, units), count in sorted(ways.items())
    ]
    side, face = decks.read_card(battle, words) if words else (decks.sides_to_come(battle)[0], None)
    if face == "joker":
        raise UmpireError("A joker is replaced by the next card.", "Ask about a number instead.")
    chance = odds.chance(
        ways, lambda card: card[0] == side.name and (not face or card[1] == int(face))
    )
    return Odds(
        question, chance, f"{side.name} {face}" if face else f"a card of {side.name}", outcomes
    )
