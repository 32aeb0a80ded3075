"""Combat and exploration rounds, and what every kind of round has in common."""

from collections.abc import Callable
from typing import NamedTuple

from umpire.core.clock import duration
from umpire.core.errors import UmpireError
from umpire.core.words import counted, listed
from umpire.play.flow import lights, upkeep
from umpire.play.flow.time import Passage, pass_time
from umpire.play.state.party import Fight
from umpire.play.state.table import Table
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


def play_run(table: Table, run: Run, one_round: Callable[[], Stop]) -> Passage:
    """A round is never cut short, so the run stops after the one that needs the referee."""
    began = table.now
    table.party_in_play()
    for left in reversed(range(run.rounds)):
        if (reason := one_round()) and left and not run.through:
            return Passage(table.now - began, reason, left * run.minutes_each, run.resume(left))
    return Passage(table.now - began)


def exert(table: Table, effect: Callable[[Member], None]) -> None:
    """Apply a round to every member, and say who tires and who recovers."""
    members = table.party.members
    before = [list(member.weary_from) for member in members]
    tired: dict[Cause, list[Member]] = {}
    for member, causes in zip(members, before, strict=True):
        effect(member)
        for cause in member.weary_from:
            if cause not in causes:
                tired.setdefault(cause, []).append(member)
    for cause, those in tired.items():
        until = fatigue.CURES[cause]
        table.say("weary", f"{_subject(members, those)} weary ({cause}). The cure is {until}.")
    if rested := [m for m, causes in zip(members, before, strict=True) if causes and not m.weary]:
        table.say("rested", f"{_subject(members, rested)} rested.")


def _subject(everyone: list[Member], those: list[Member]) -> str:
    if len(those) == len(everyone) > 1:
        return "Everyone is"
    return f"{listed(member.name for member in those)} {'is' if len(those) == 1 else 'are'}"


def warn_if_dark(table: Table) -> None:
    if upkeep.is_dark(table.game, table.party):
        table.warn(
            f"The party goes on without a light. {upkeep.darkness_means(table.game, table.party)}"
        )


def move_on(table: Table) -> None:
    lights.leave_behind(table)
    upkeep.look_around(table)
    warn_if_dark(table)


# Combat rounds


def fight(table: Table, number: int, *, through: bool) -> Passage:
    def one_round() -> Stop:
        warn_if_dark(table)
        return _combat_round(
            table, "Round {} of the fight.", lambda m: fatigue.fight(m, table.rules.fatigue)
        )

    return play_run(
        table, Run(number, table.rules.rounds.combat, through, "fight {}".format), one_round
    )


def _combat_round(table: Table, text: str, effect: Callable[[Member], None]) -> Stop:
    party = table.party
    party.fight = party.fight or Fight(began=table.now)
    party.fight.rounds += 1
    table.say("round", text.format(party.fight.rounds))
    reason = pass_time(table, table.now + table.rules.rounds.combat, "round", through=True)
    exert(table, effect)
    return reason


def end_fight(table: Table) -> Passage:
    began = table.now
    if table.party_in_play().fight is None:
        raise UmpireError("There is no fight to end.", "`fight` starts one.")
    close_any_fight(table)
    return Passage(table.now - began)


def close_any_fight(table: Table) -> Stop:
    """A fight uses up whole exploration rounds, which are no rest."""
    party, length = table.party, table.rules.rounds.exploration
    if (ended := party.fight) is None:
        return None
    used = max(1, -(-(table.now - ended.began) // length))
    table.say(
        "fight-end",
        f"The fight ends after {counted(ended.rounds, 'round')}, and uses up "
        f"{duration(used * length)}.",
    )
    party.fight = None
    reason = pass_time(table, ended.began + used * length, "round", through=True)

    def effect(member: Member) -> None:
        member.combat_rounds = 0
        fatigue.explore(member, table.rules.fatigue, used)

    exert(table, effect)
    return reason


# Exploration rounds


def exploration_round(table: Table, *, resting: bool = False, noise: int = 0) -> Stop:
    rules = table.rules
    reason = pass_time(table, table.now + rules.rounds.exploration, "round", through=True)
    exert(table, fatigue.rest if resting else lambda m: fatigue.explore(m, rules.fatigue))
    met = upkeep.check_for_encounter(table, travel.risk(rules.encounters.exploration, noise))
    return reason or ("an encounter" if met else None)


def explore(table: Table, number: int, *, through: bool) -> Passage:
    def one_round() -> Stop:
        after_fight = close_any_fight(table)
        move_on(table)
        party = table.party
        party.rooms += 1
        place = "room" if party.place == "underground" else "spot"
        table.say("round", f"The party explores {place} {party.rooms}.")
        return exploration_round(table) or after_fight

    run = Run(number, table.rules.rounds.exploration, through, "explore {}".format)
    return play_run(table, run, one_round)


def rest(table: Table, number: int, *, through: bool) -> Passage:
    fighting, lengths = table.party.fight is not None, table.rules.rounds

    def one_round() -> Stop:
        if fighting:
            return _combat_round(
                table, "The party rests in round {} of the fight.", fatigue.catch_breath
            )
        table.say("round", "The party rests.")
        return exploration_round(table, resting=True)

    run = Run(
        number, lengths.combat if fighting else lengths.exploration, through, "rest {}".format
    )
    return play_run(table, run, one_round)
