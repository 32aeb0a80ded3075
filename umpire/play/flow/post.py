"""Messages reaching the end of their road."""

from umpire.play.state.play import Play


def deliver(play: Play) -> None:
    game = play.game
    due = [each for each in game.messages if each.at <= play.now]
    game.messages = [each for each in game.messages if each.at > play.now]
    for each in due:
        heading, reader = f"{each.sender} to {each.receiver}", play.battle.unit(each.receiver_id)
        if each.captured:
            play.say("message", f"{heading}, captured: {each.text}", audience=tuple(each.audience))
        elif each.receiver_id and not (reader and reader.strength):
            play.say(
                "message-lost", f"{heading}, with nobody left to read it: {each.text}", secret=True
            )
        else:
            play.say("message", f"{heading}, received: {each.text}", audience=tuple(each.audience))
