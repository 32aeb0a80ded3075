"""Everything that falls due as time passes, in one list: when it next does, and what happens."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from umpire.core.clock import day_of
from umpire.play.battle import spotting, victory
from umpire.play.consequences.steps import follow
from umpire.play.consequences.trigger import Trigger
from umpire.play.flow import encounters, post, turns, upkeep
from umpire.play.flow.perform import settle
from umpire.play.markers import expiry
from umpire.play.state.game import Game
from umpire.play.state.play import Play

Spent = Literal["plain", "round", "overland"]
"""How time is spent. A round makes its own encounter check, and an overland one its own meal."""


class Passing(NamedTuple):
    spent: Spent
    bad_weather: bool = False


class Due(NamedTuple):
    """`happen` is called when one of the minutes is reached, and says what needs the referee."""

    minutes: Callable[[Game, Passing], Iterable[int]]
    happen: Callable[[Play, Passing], str | None]


def _change_of_sky(game: Game, _: Passing) -> list[int]:
    return [game.daylight.period_ends(game.clock.minute)]


def _announce_dawn_or_nightfall(play: Play, _: Passing) -> None:
    game, daylight = play.game, play.game.daylight
    if not game.turn_keeper and not (game.party and game.party.place == "outdoors"):
        return
    if daylight.is_dawn(play.now):
        play.say("dawn", f"Day {day_of(play.now)} dawns.")
    elif daylight.is_night(play.now) and not daylight.is_night(play.now - 1):
        play.say("nightfall", "Night falls.")
    if game.battle and play.now < game.clock.turn_ends:  # or the change of turn sees to it
        spotting.update(play)


def _end_of_turn(game: Game, _: Passing) -> list[int]:
    return [game.clock.turn_ends]


def _change_turn(play: Play, passing: Passing) -> str | None:
    going_on = play.game.battle is not None and play.game.battle.ending is None
    turns.change_turn(play, bad_weather=passing.bad_weather)
    if play.game.battle:  # reinforcements may have come on
        spotting.update(play)
        victory.update_objectives(play)
    return "the end of the battle" if going_on and play.battle.ending else None


def _change_of_light(game: Game, passing: Passing) -> list[int]:
    if game.party is None:
        return []
    left = [each.minutes_left for each in game.party.lit if each.minutes_left is not None]
    return [*_change_of_sky(game, passing), *(game.clock.minute + minutes for minutes in left)]


def _change_light(play: Play, _: Passing) -> str | None:
    left_in_the_dark = upkeep.clear_spent_lights(play)
    upkeep.announce_light(play)
    return "the last light failing" if left_in_the_dark else None


def _meal_time(game: Game, passing: Passing) -> list[int]:
    if game.party is None or (passing.spent == "overland" and upkeep.meals_close_rounds(game)):
        return []
    return [upkeep.next_meal(game, game.party)]


def _serve_meal(play: Play, _: Passing) -> None:
    upkeep.serve_meal(play)


def _appointments(game: Game, _: Passing) -> list[int]:
    return [each.at for each in game.agenda]


def _announce_appointments(play: Play, _: Passing) -> str:
    game = play.game
    due = sorted((each for each in game.agenda if each.at <= play.now), key=lambda each: each.at)
    game.clock.last_announced = play.now
    for each in due:
        play.say(each.kind, f"{each.kind.capitalize()}: {each.text}", secret=each.secret)
        if each.then:
            follow(play, each.then, Trigger(each.text, secret=each.secret))
            settle(play)
        if each.every:
            each.at = play.now + each.every
    game.agenda = [each for each in game.agenda if each.at > play.now]
    return f"a {due[0].kind}"


def _deliver_messages(play: Play, _: Passing) -> str:
    post.deliver(play)
    return "a message"


def counts_towards_an_encounter(game: Game, passing: Passing) -> bool:
    party = game.party
    if party is None or party.fight or passing.spent != "plain":
        return False
    return party.place == "underground" and game.rules.encounters.exploration > 0


def _encounter_check(game: Game, passing: Passing) -> list[int]:
    if game.party is None or not counts_towards_an_encounter(game, passing):
        return []
    return [game.clock.minute + game.rules.rounds.exploration - game.party.unchecked_minutes]


def _check_for_encounter(play: Play, _: Passing) -> str | None:
    play.party.unchecked_minutes = 0
    met = encounters.check_for_encounter(play, play.rules.encounters.exploration)
    return "an encounter" if met else None


# Things that fall due in the same minute happen in this order.
SCHEDULE = (
    Due(_change_of_sky, _announce_dawn_or_nightfall),
    Due(lambda game, _: expiry.minutes(game), lambda play, _: expiry.end_those_due(play)),
    Due(_end_of_turn, _change_turn),
    Due(_change_of_light, _change_light),
    Due(_meal_time, _serve_meal),
    Due(_appointments, _announce_appointments),
    Due(lambda game, _: [each.at for each in game.messages], _deliver_messages),
    Due(_encounter_check, _check_for_encounter),
)
