"""The turn sequences, by the names that `activation:` takes."""

from umpire.play.sequence.bag import Bag
from umpire.play.sequence.base import SequenceOfPlay
from umpire.play.sequence.cards import Cards
from umpire.play.sequence.chits import Chits
from umpire.play.state.battle import Battle, TurnSequence
from umpire.play.state.game import Game

SEQUENCES: dict[TurnSequence, type[SequenceOfPlay]] = {
    "cards": Cards,
    "chits": Chits,
    "bag": Bag,
    "none": SequenceOfPlay,
}


def sequence_of(game: Game, battle: Battle) -> SequenceOfPlay:
    return SEQUENCES[battle.activation](game, battle)
