"""Exhaustion, the end of a battle and the count of its losses."""

from fractions import Fraction
from typing import NamedTuple

from umpire.core.errors import UmpireError
from umpire.core.words import decimal, listed
from umpire.play.sequence.kinds import sequence_of
from umpire.play.state.battle import Battle, Ending
from umpire.play.state.game import Game
from umpire.play.state.play import Play
from umpire.rules.battle import forces
from umpire.rules.book import Rules

_CAUSES = {
    "time": "its time is up",
    "exhaustion": "every side is exhausted",
    "destruction": "a side has no units left",
    "referee": "the referee has called it",
}


class Losses(NamedTuple):
    side: str
    strength_lost: int
    points_lost: float
    destroyed: list[str]


class Result(NamedTuple):
    cause: str
    leader: str | None
    verdict: str
    losses: list[Losses]


def points(unit: forces.Unit, rules: Rules) -> Fraction:
    return forces.cost(rules.unit_types[unit.type], rules.sizes[unit.size])


def losses(battle: Battle, rules: Rules) -> list[Losses]:
    """A unit that has lost half its strength has lost half its points."""
    found = []
    for side in battle.present:
        own = [unit for unit in battle.units if unit.side == side.id and unit.arrives is None]
        troops = battle.fielded(side)
        lost = sum(points(u, rules) * forces.strength_lost([u]) / u.full_strength for u in troops)
        destroyed = [unit.label for unit in own if unit.strength == 0]
        found.append(Losses(side.name, forces.strength_lost(troops), float(lost), destroyed))
    return found


def result(battle: Battle, rules: Rules) -> Result | None:
    if battle.ending is None:
        return None
    counts = losses(battle, rules)
    standing = _still_standing(battle)
    ranked = sorted(counts, key=lambda each: (each.points_lost, each.strength_lost))
    leader: str | None = None
    if battle.ending.winner:
        leader = battle.side(battle.ending.winner).name
        verdict = f"Victory goes to {leader}, by the referee's decision"
    elif battle.ending.cause == "destruction" and len(standing) == 1:
        leader = standing[0].name
        verdict = f"The field is left to {leader}"
    elif len(ranked) > 1 and ranked[0][1:3] != ranked[1][1:3]:
        best, *others = ranked
        leader = best.side
        against = listed(decimal(each.points_lost) for each in others)
        verdict = (
            f"The lead goes to {leader}: {decimal(best.points_lost)} points lost against {against}"
        )
    else:
        verdict = "Honours are even"
    return Result(_CAUSES[battle.ending.cause], leader, verdict, counts)


def finish(play: Play, ending: Ending) -> None:
    play.battle.ending = ending
    if outcome := result(play.battle, play.rules):
        play.say("battle-end", f"The battle ends: {outcome.cause}. {outcome.verdict}.")


def end(play: Play, winner: str | None) -> None:
    """The referee calls the game, or names the winner of one that is over."""
    game = play.game
    if game.over and winner is None:
        raise UmpireError("The game is already over.", "`status` shows how it ended.")
    if winner is not None or (game.battle and not game.battle.ending):
        side = play.battle.find_side(winner).id if winner is not None else None
        cause = play.battle.ending.cause if play.battle.ending else "referee"
        finish(play, Ending(cause=cause, winner=side))
    if game.party and not game.party.ended:
        game.party.ended = True
        play.say("expedition-end", "The expedition ends.")


def reopen(play: Play) -> None:
    battle = play.battle
    battle.ending = None
    decided = _decided(play.game, battle)
    battle.set_aside = decided.cause if decided else None
    if battle.ends_at is not None and battle.ends_at <= play.now:
        battle.ends_at = None


def update_exhaustion_and_ending(play: Play) -> None:
    """Bring exhaustion and the ending into line with the losses, after a correction too."""
    battle = play.battle
    for side in battle.sides:
        troops = battle.fielded(side)
        point = forces.exhaustion_point(troops, play.rules.exhausted_at_one_in)
        exhausted = bool(troops) and forces.strength_lost(troops) >= point
        if exhausted != side.exhausted and not side.exhaustion_ruled:
            side.exhausted = exhausted
            state = "exhausted, and may only defend" if exhausted else "no longer exhausted"
            play.say("exhaustion", f"{side.name}: {state}.", [side], exhausted=exhausted)
    decided = _decided(play.game, battle)
    if decided and not battle.ending and decided.cause != battle.set_aside:
        finish(play, decided)
    elif not decided and battle.ending and battle.ending.cause in ("exhaustion", "destruction"):
        battle.ending = None
        play.say("battle-reopened", "The battle goes on after all.")


def _still_standing(battle: Battle) -> list[forces.Side]:
    def wiped_out(troops: list[forces.Unit]) -> bool:
        return bool(troops) and not any(unit.strength for unit in troops)

    return [side for side in battle.sides if not wiped_out(battle.troops(side))]


def _decided(game: Game, battle: Battle) -> Ending | None:
    if len(_still_standing(battle)) < min(2, len(battle.sides)):
        return Ending(cause="destruction")
    if sequence_of(game, battle).ends_by_exhaustion and all(
        side.exhausted for side in battle.sides
    ):
        return Ending(cause="exhaustion")
    return None
