"""The odds of the next chit or card."""

from collections import Counter
from fractions import Fraction

from umpire.core import odds
from umpire.core.errors import UmpireError
from umpire.core.odds import Ways
from umpire.play.flow import draw, turns
from umpire.play.odds.rolls import Odds, Possibility
from umpire.play.sequence import cards, chits
from umpire.play.state.play import Play


def of_draw(play: Play, words: str | None) -> Odds:
    battle = draw.battle_with_draws(play)
    question = "the next draw"
    if turns.is_complete(play.game, battle):
        question = "the first draw of the next turn"
        turns.open_turn(play)  # on a draft that is never saved
    of_next = _of_chit if battle.activation == "chits" else _of_card
    return of_next(play, question, words)


def _of_chit(play: Play, question: str, words: str | None) -> Odds:
    battle = play.battle
    inside = battle.chits(play.rules).inside
    live = dict.fromkeys((chit for chit in inside if chits.is_live(battle, chit, inside)), 1)
    if not live:
        raise UmpireError("No chit in the cup can be played.", "`status` shows each side's rating.")
    kinds = odds.read_as(live, lambda chit: f"{chit.side} {chit.kind}" if chit.side else "an event")
    outcomes = [Possibility(label, Fraction(count, len(live))) for label, count in kinds.items()]
    if words is None:
        return Odds(
            question, odds.chance(live, lambda chit: bool(chit.side)), "an activation", outcomes
        )
    if side := next(
        (s for s in battle.sides if words.casefold() in (s.id, s.name.casefold())), None
    ):
        chance = odds.chance(live, lambda chit: chit.side == side.name)
        return Odds(question, chance, f"a chit of {side.name}", outcomes)
    wanted = chits.find_chit(play, words)
    chance = odds.chance(live, lambda chit: chit == wanted or chit.kind == wanted.kind == "event")
    return Odds(question, chance, wanted.name, outcomes)


def _of_card(play: Play, question: str, words: str | None) -> Odds:
    battle, rules = play.battle, play.rules.cards

    def after_any_joker(card: int | None) -> Ways[int]:
        return Counter(rules.deck if card is None else [card])

    def cards_of(side_id: str) -> Ways[tuple[str, int]]:
        side = battle.side(side_id)
        left = Counter(rules.left(side.cards_out) or rules.left([]))
        turned = odds.followed_by(left, after_any_joker)
        return odds.read_as(
            turned, lambda card: (side.name, battle.card_value(side, card, play.rules))
        )

    ways = odds.followed_by({side.id: 1 for side in cards.sides_to_come(battle)}, cards_of)
    outcomes = [
        Possibility(f"{name} {units}", Fraction(count, sum(ways.values())))
        for (name, units), count in sorted(ways.items())
    ]
    side, face = cards.read_card(battle, words) if words else (cards.sides_to_come(battle)[0], None)
    if face == "joker":
        raise UmpireError("A joker is replaced by the next card.", "Ask about a number instead.")
    chance = odds.chance(
        ways, lambda card: card[0] == side.name and (not face or card[1] == int(face))
    )
    return Odds(
        question, chance, f"{side.name} {face}" if face else f"a card of {side.name}", outcomes
    )
