"""Combat and exploration rounds, and what every kind of round has in common."""

from collections.abc import Callable
from typing import NamedTuple

from umpire.core.clock import duration
from umpire.core.errors import UmpireError
from umpire.core.words import counted, listed
from umpire.play.flow import encounters, lights, upkeep
from umpire.play.flow.time import Passage, pass_time
from umpire.play.markers import applies
from umpire.play.state.party import Fight
from umpire.play.state.play import Play
from umpire.rules.expedition import fatigue, travel
from umpire.rules.expedition.members import Cause, Member

Stop = str | None
"""What needs the referee at the end of a round, if anything does."""


class Run(NamedTuple):
    """Rounds that follow one another, and the command that would play those left."""

    rounds: int
    minutes_each: int
    through: bool
    resume: Callable[[int], str]


def play_run(play: Play, run: Run, one_round: Callable[[], Stop]) -> Passage:
    """A round is never cut short, so the run stops after the one that needs the referee."""
    began = play.now
    play.party_in_play()
    for left in reversed(range(run.rounds)):
        if (reason := one_round()) and left and not run.through:
            return Passage(play.now - began, reason, left * run.minutes_each, run.resume(left))
    return Passage(play.now - began)


def exert(play: Play, effect: Callable[[Member], None]) -> None:
    """Apply a round to every member, and say who tires and who recovers."""
    members = play.party.members
    before = [list(member.weary_from) for member in members]
    tired: dict[Cause, list[Member]] = {}
    for member, causes in zip(members, before, strict=True):
        effect(member)
        for cause in member.weary_from:
            if cause not in causes:
                tired.setdefault(cause, []).append(member)
    for cause, those in tired.items():
        until = fatigue.CURES[cause]
        play.say("weary", f"{_subject(members, those)} weary ({cause}). The cure is {until}.")
    if rested := [m for m, causes in zip(members, before, strict=True) if causes and not m.weary]:
        play.say("rested", f"{_subject(members, rested)} rested.")


def _subject(everyone: list[Member], those: list[Member]) -> str:
    if len(those) == len(everyone) > 1:
        return "Everyone is"
    return f"{listed(member.name for member in those)} {'is' if len(those) == 1 else 'are'}"


def warn_if_dark(play: Play) -> None:
    if upkeep.is_dark(play.game, play.party):
        play.warn(
            f"The party goes on without a light. {upkeep.darkness_means(play.game, play.party)}"
        )


def move_on(play: Play) -> None:
    for member in play.party.members:
        applies.check_allowed(play, member, "move")
    lights.leave_behind(play)
    upkeep.announce_light(play)
    warn_if_dark(play)


# Combat rounds


def fight(play: Play, number: int, *, through: bool) -> Passage:
    def one_round() -> Stop:
        warn_if_dark(play)
        return _combat_round(
            play, "Round {} of the fight.", lambda m: fatigue.fight(m, play.rules.fatigue)
        )

    return play_run(
        play, Run(number, play.rules.rounds.combat, through, "fight {}".format), one_round
    )


def _combat_round(play: Play, text: str, effect: Callable[[Member], None]) -> Stop:
    party = play.party
    party.fight = party.fight or Fight(began=play.now)
    party.fight.rounds += 1
    play.say("round", text.format(party.fight.rounds))
    reason = pass_time(play, play.now + play.rules.rounds.combat, "round", through=True)
    exert(play, effect)
    return reason


def end_fight(play: Play) -> Passage:
    began = play.now
    if play.party_in_play().fight is None:
        raise UmpireError("There is no fight to end.", "`fight` starts one.")
    close_any_fight(play)
    return Passage(play.now - began)


def close_any_fight(play: Play) -> Stop:
    """A fight uses up whole exploration rounds, which are no rest."""
    party, length = play.party, play.rules.rounds.exploration
    if (ended := party.fight) is None:
        return None
    used = max(1, -(-(play.now - ended.began) // length))
    play.say(
        "fight-end",
        f"The fight ends after {counted(ended.rounds, 'round')}, and uses up "
        f"{duration(used * length)}.",
    )
    party.fight = None
    reason = pass_time(play, ended.began + used * length, "round", through=True)

    def effect(member: Member) -> None:
        member.combat_rounds = 0
        fatigue.explore(member, play.rules.fatigue, used)

    exert(play, effect)
    return reason


# Exploration rounds


def exploration_round(play: Play, *, resting: bool = False, noise: int = 0) -> Stop:
    rules = play.rules
    reason = pass_time(play, play.now + rules.rounds.exploration, "round", through=True)
    exert(play, fatigue.rest if resting else lambda m: fatigue.explore(m, rules.fatigue))
    met = encounters.check_for_encounter(play, travel.risk(rules.encounters.exploration, noise))
    return reason or ("an encounter" if met else None)


def explore(play: Play, number: int, *, through: bool) -> Passage:
    def one_round() -> Stop:
        after_fight = close_any_fight(play)
        move_on(play)
        party = play.party
        if party.place == "underground" and party.dark:
            play.say("round", f"The party finds no new room in the dark. {_way_out(play)}")
        else:
            party.rooms += 1
            place = "room" if party.place == "underground" else "spot"
            play.say("round", f"The party explores {place} {party.rooms}.")
        return exploration_round(play) or after_fight

    run = Run(number, play.rules.rounds.exploration, through, "explore {}".format)
    return play_run(play, run, one_round)


def _way_out(play: Play) -> str:
    rooms, speed = play.party.rooms, play.rules.travel.dark_speed_percent
    if not rooms:
        return "It is still at the way in."
    if not speed:
        return "It cannot find the way out without a light."
    minutes = -(-rooms * play.rules.rounds.exploration * 100 // speed)
    return f"The way out, back through {counted(rooms, 'room')}, takes {duration(minutes)}."


def rest(play: Play, number: int, *, through: bool) -> Passage:
    fighting, lengths = play.party.fight is not None, play.rules.rounds

    def one_round() -> Stop:
        if fighting:
            return _combat_round(
                play, "The party rests in round {} of the fight.", fatigue.catch_breath
            )
        play.say("round", "The party rests.")
        return exploration_round(play, resting=True)

    run = Run(
        number, lengths.combat if fighting else lengths.exploration, through, "rest {}".format
    )
    return play_run(play, run, one_round)
