"""Turning a card: from Umpire's own decks, or from real ones."""

from umpire.core.errors import Unreadable
from umpire.core.names import fold
from umpire.core.words import counted, listed, quoted
from umpire.play.sequence import activation
from umpire.play.sequence.drawn import Card, Draw
from umpire.play.state.battle import Battle
from umpire.play.state.play import Play
from umpire.rules.battle.cards import JOKER
from umpire.rules.battle.forces import Side


def sides_to_come(battle: Battle) -> list[Side]:
    waiting = [side for side in battle.sides if side.id not in battle.cards_turned]
    return [side for side in waiting if side.id == battle.card_due] or waiting


def read_card(battle: Battle, words: str) -> tuple[Side, str | None]:
    """A side and what its card shows: a number, "joker", or nothing if Umpire is to turn it."""
    name, _, face = words.strip().rpartition(" ")
    whole_name = any(fold(words) in (fold(side.name), fold(side.id)) for side in battle.sides)
    if name and not whole_name:
        if "joker".startswith(face.lower()):
            return battle.find_side(name), "joker"
        if face.isascii() and face.isdigit() and len(face) < 4:
            return battle.find_side(name), face
    if not name and not whole_name and (face.isdigit() or face.lower() == "joker"):
        example = f"draw {quoted(battle.sides[0].id)} {face}"
        raise Unreadable("A card belongs to a side.", f"Name it too: `{example}`.")
    return battle.find_side(words), None


def turn_card(play: Play, words: str | None) -> Draw:
    battle = play.battle
    if words:
        side, face = read_card(battle, words)
    else:
        side, face = play.dice.pick(sides_to_come(battle)), None
    if side.id in battle.cards_turned:
        waiting = listed(each.name for each in sides_to_come(battle))
        play.forbid(f"{side.name} has had its card this turn.", f"Still to come: {waiting}.")
    if face == "joker":
        _reshuffle(play, side)
        battle.card_due = side.id
        return Draw(jokers=1)
    if face is None:
        units, jokers = _from_own_deck(play, side)
    else:
        units, jokers = _from_real_deck(play, side, int(face)), 0
    battle.cards_turned.append(side.id)
    battle.card_due, side.activations = None, units
    drawn = activation.for_card(battle, side, units)
    activation.begin(play, drawn)
    play.say("draw", f"The card of {side.name} activates {counted(units, 'unit')}.")
    return Draw(card=Card(side.name, units), jokers=jokers, may_act=tuple(drawn.may_act))


def _reshuffle(play: Play, side: Side) -> None:
    side.cards_out = []
    play.say("joker", f"A joker: the deck of {side.name} is reshuffled.")


def _from_own_deck(play: Play, side: Side) -> tuple[int, int]:
    rules, jokers = play.rules.cards, 0
    if not rules.left(side.cards_out):
        side.cards_out = []
    while (card := play.dice.pick(rules.left(side.cards_out))) is JOKER:
        jokers += 1
        _reshuffle(play, side)
    side.cards_out.append(card)
    return play.battle.card_value(side, card, play.rules), jokers


def _from_real_deck(play: Play, side: Side, units: int) -> int:
    rules = play.rules.cards
    fitting = [
        card for card in rules.deck if play.battle.card_value(side, card, play.rules) == units
    ]
    if not fitting:
        values = play.battle.card_values(side, play.rules)
        play.forbid(
            f"The deck of {side.name} holds no {units}.",
            f"For the units that it has now, its cards are {listed(map(str, values))}.",
        )
        return units
    left = [card for card in fitting if card in rules.left(side.cards_out)]
    if not left:
        play.warn(f"Every {units} of {side.name} was out, so the deck is taken as reshuffled.")
        side.cards_out = []
    side.cards_out.append((left or fitting)[0])
    return units
