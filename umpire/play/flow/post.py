"""Messages reaching the end of their road."""

from umpire.play.state import knowledge
from umpire.play.state.battle import Battle
from umpire.play.state.knowledge import Audience
from umpire.play.state.play import Play


def readers_of(battle: Battle, side_id: str, player: str | None) -> Audience:
    return (knowledge.player_key(player) if player else knowledge.side_key(battle.side(side_id)),)


def deliver(play: Play) -> None:
    """If the player that a message was for has left the game, it goes to whoever has his unit."""
    game = play.game
    due = [each for each in game.messages if each.at <= play.now]
    game.messages = [each for each in game.messages if each.at > play.now]
    for each in due:
        game.clock.last_announced = play.now
        heading, reader = f"{each.sender} to {each.receiver}", play.battle.unit(each.receiver_id)
        if each.captured:
            play.say("message", f"{heading}, captured: {each.text}", audience=tuple(each.audience))
        elif each.receiver_id and not (reader and reader.strength):
            play.say(
                "message-lost", f"{heading}, with nobody left to read it: {each.text}", secret=True
            )
        else:
            readers = tuple(each.audience)
            if reader and not any(it.may_know(readers) for it in knowledge.viewers(game)):
                readers = readers_of(play.battle, reader.side, play.battle.player_of(reader))
            play.say("message", f"{heading}, received: {each.text}", audience=readers)
