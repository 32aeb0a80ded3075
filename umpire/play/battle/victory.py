"""Objectives changing hands, and victory points."""

from umpire.core import limits
from umpire.core.errors import UmpireError
from umpire.core.words import counted, sentence
from umpire.play.state.battle import Battle
from umpire.play.state.play import Play
from umpire.rules.battle.forces import Side
from umpire.rules.battle.objectives import Objective


def victory_points(battle: Battle, side: Side) -> int:
    return side.score + sum(each.points for each in battle.objectives if each.held_by == side.id)


def is_scored(battle: Battle) -> bool:
    return bool(battle.objectives) or any(side.score for side in battle.present)


def occupier(battle: Battle, objective: Objective) -> str | None:
    """Commanders neither take an objective nor keep an enemy from it."""
    there = [u.side for u in battle.on_map() if u.at == objective.at and not u.is_commander]
    if not there or not all(battle.allied(there[0], side) for side in there):
        return None
    return objective.held_by if objective.held_by in there else there[0]


def update_objectives(play: Play) -> None:
    battle = play.battle
    for each in battle.objectives:
        if each.occupy(occupier(battle, each)) and each.held_by:
            side = battle.side(each.held_by)
            play.say(
                "objective", f"{each.name} is now held by {side.name}.", [side], name=each.name
            )


def bank_the_turn(play: Play) -> None:
    for each in play.battle.objectives:
        if each.each_turn and each.held_by:
            score(play, each.held_by, each.each_turn, f"holding {each.name}")


def score(play: Play, side_id: str, points: int, why: str = "") -> None:
    side = play.battle.side(side_id)
    side.score += points
    if abs(side.score) > limits.NUMBER:
        raise UmpireError(
            f"That takes the score past the limit of {limits.NUMBER:,}.", "Give less."
        )
    change = (
        f"{counted(abs(points), 'victory point')} {'to' if points >= 0 else 'from'} {side.name}"
    )
    total = victory_points(play.battle, side)
    text = sentence(f"{change}, making {total}{f': {why}' if why else ''}")
    play.say("score", text, [side], points=points, total=total)
