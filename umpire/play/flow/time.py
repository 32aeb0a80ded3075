"""The one function that moves the clock, and `advance-time`, which is built on it."""

from typing import Literal, NamedTuple

from umpire.core import limits
from umpire.core.clock import DAY, Span, Time, day_of, duration, moment
from umpire.core.errors import UmpireError
from umpire.play.flow import turns, upkeep
from umpire.play.state.game import Game
from umpire.play.state.play import Play

Spent = Literal["plain", "round", "overland"]
"""How time is spent. A round makes its own encounter check, and an overland one its own meal."""


class Passage(NamedTuple):
    """Time that has gone by, and what is left if it stopped short."""

    minutes: int
    stopped_by: str | None = None
    minutes_left: int = 0
    resume: str | None = None


def pass_time(
    play: Play, until: int, spent: Spent, *, through: bool, bad_weather: bool = False
) -> str | None:
    """Go from one thing that falls due to the next. Returns what needs the referee, if anything.

    Each step depends only on the state, so many short advances end as one long one does.
    """
    game, reason = play.game, None
    was_over = game.over
    while True:
        step = max(0, min(until, *_coming(game, spent)) - play.now)
        if game.party:
            upkeep.burn(game.party, step)
            game.party.unchecked_minutes += step if _checks_for_encounters(game, spent) else 0
        game.clock.minute += step
        needs_referee = _fall_due(play, spent, moved=step > 0, bad_weather=bad_weather)
        reason = reason or needs_referee
        if play.now >= until or (needs_referee and not through) or (game.over and not was_over):
            return reason


def _checks_for_encounters(game: Game, spent: Spent) -> bool:
    party = game.party
    if party is None or party.fight or spent != "plain":
        return False
    return party.place == "underground" and game.rules.encounters.exploration > 0


def _coming(game: Game, spent: Spent) -> list[int]:
    now = game.clock.minute
    times = [game.clock.turn_ends, game.daylight.period_ends(now), *(a.at for a in game.agenda)]
    if party := game.party:
        times += [now + each.minutes_left for each in party.lit if each.minutes_left is not None]
        if spent != "overland":
            times.append(upkeep.next_meal(game, party))
        if _checks_for_encounters(game, spent):
            times.append(now + game.rules.rounds.exploration - party.unchecked_minutes)
    return times


def _fall_due(play: Play, spent: Spent, *, moved: bool, bad_weather: bool) -> str | None:
    game, reasons = play.game, []
    if moved:
        _announce_dawn_or_nightfall(play)
    if play.now >= game.clock.turn_ends:
        going_on = game.battle is not None and game.battle.ending is None
        turns.change_turn(play, bad_weather=bad_weather)
        if going_on and play.battle.ending:
            reasons.append("the end of the battle")
    if party := game.party:
        if upkeep.clear_spent_lights(play):
            reasons.append("the last light failing")
        upkeep.announce_light(play)
        if spent != "overland" and play.now >= upkeep.next_meal(game, party):
            upkeep.serve_meal(play)
    reasons += _announce_appointments(play)
    if (
        party
        and _checks_for_encounters(game, spent)
        and party.unchecked_minutes >= game.rules.rounds.exploration
    ):
        party.unchecked_minutes = 0
        if upkeep.check_for_encounter(play, game.rules.encounters.exploration):
            reasons.append("an encounter")
    return reasons[0] if reasons else None


def _announce_dawn_or_nightfall(play: Play) -> None:
    game, daylight = play.game, play.game.daylight
    if not game.turn_keeper and not (game.party and game.party.place == "outdoors"):
        return
    if daylight.is_dawn(play.now):
        play.say("dawn", f"Day {day_of(play.now)} dawns.")
    elif daylight.is_night(play.now) and not daylight.is_night(play.now - 1):
        play.say("nightfall", "Night falls.")


def _announce_appointments(play: Play) -> list[str]:
    agenda = play.game.agenda
    due = sorted((each for each in agenda if each.at <= play.now), key=lambda each: each.at)
    for each in due:
        play.say(each.kind, f"{each.kind.capitalize()}: {each.text}", secret=each.secret)
        if each.every:
            each.at = play.now + each.every
    play.game.agenda = [each for each in agenda if each.at > play.now]
    return [f"a {each.kind}" for each in due]


def pass_turns(play: Play, number: int, *, through: bool, bad_weather: bool) -> str | None:
    game, reason = play.game, None
    last, was_over = game.clock.turn + number, game.over
    while game.clock.turn < last and (through or not reason) and game.over == was_over:
        ends = game.clock.turn_ends
        reason = pass_time(play, ends, "plain", through=through, bad_weather=bad_weather)
    return reason


def minute_of(game: Game, when: Span | Time) -> int:
    """The minute that a time names, or at which a span from now would end."""
    now = game.clock.minute
    if isinstance(when, Time):
        minute = game.daylight.resolve(when, now)
    elif when.unit == "turn":
        minute = game.clock.turn_ends if when.number else now
        for _ in range(when.number - 1):
            minute = turns.end_of_turn(game, minute)
    else:
        minute = now + when.number * (_round_minutes(game) if when.unit == "round" else 1)
    if minute <= now and isinstance(when, Span):
        if when.number:  # a turn that has already run out
            return now
        raise UmpireError("That span is no time at all.", "Give one of a minute or more.")
    if minute <= now:
        raise UmpireError(
            f"It is {moment(now)}, so {moment(minute)} is not in the future.",
            "Give a later time. `undo` takes time back.",
        )
    if minute - now > limits.ADVANCE_DAYS * DAY:
        raise UmpireError(
            f"That is over the limit of {limits.ADVANCE_DAYS} days ahead.", "Give an earlier time."
        )
    return minute


def _round_minutes(game: Game) -> int:
    if game.party is None:
        raise UmpireError("A battle has turns, not rounds.", "Give a span such as `2 turns`.")
    return game.rules.rounds.combat if game.party.fight else game.rules.rounds.exploration


def advance(play: Play, when: Span | Time | None, *, through: bool, bad_weather: bool) -> Passage:
    game, began = play.game, play.now
    if game.over:
        what = "battle" if game.battle else "party"
        play.forbid("The game is over.", f"`set {what} over no` reopens it.")
    when = when or Span(1, "turn" if game.turn_keeper else "round")
    until, turn, was_over = minute_of(game, when), game.clock.turn, game.over
    if isinstance(when, Span) and when.unit == "turn":
        reason = pass_turns(play, when.number, through=through, bad_weather=bad_weather)
        rest = Span(turn + when.number - game.clock.turn, "turn")
    else:
        reason = pass_time(play, until, "plain", through=through, bad_weather=bad_weather)
        if game.clock.delayed and game.daylight.is_dawn(play.now) and play.now == until:
            until = game.clock.turn_ends  # "until dawn" means until the day's play begins
            if through or not reason:
                reason = pass_time(play, until, "plain", through=through)
        rest = Span(until - play.now, "minute")
    _warn_of_oversights(play, began, bad_weather)
    if not rest.number or (game.over and not was_over):
        return Passage(play.now - began)
    resume = f"advance-time {rest}{' --bad-weather' if bad_weather else ''}"
    return Passage(play.now - began, reason, minute_of(game, rest) - play.now, resume)


def _warn_of_oversights(play: Play, began: int, bad_weather: bool) -> None:
    game = play.game
    if bad_weather and (not game.battle or game.daylight.next_dawn(began) > play.now):
        play.warn("Bad weather delays only a battle's dawn, and none has passed.")
    if game.party and game.party.fight and play.now - began >= game.rules.rounds.exploration:
        play.warn(
            f"The fight has gone on for {duration(play.now - game.party.fight.began)}. "
            "`fight --end` ends it."
        )
