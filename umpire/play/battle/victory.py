"""Objectives changing hands, and victory points."""

from umpire.core import limits
from umpire.core.errors import UmpireError
from umpire.core.words import counted, sentence
from umpire.play.state import knowledge
from umpire.play.state.battle import Battle
from umpire.play.state.knowledge import THE_ROOM
from umpire.play.state.play import Play
from umpire.rules.battle.fog import Beliefs
from umpire.rules.battle.forces import Side
from umpire.rules.battle.objectives import Objective


def believed_holder(battle: Battle, objective: Objective, key: str | None) -> str | None:
    """As far as a team or the room knows. With no key, in truth."""
    beliefs = battle.beliefs.get(key or "")
    return beliefs.holders.get(objective.id, objective.held_by) if beliefs else objective.held_by


def victory_points(battle: Battle, side: Side, key: str | None = None) -> int:
    beliefs = battle.beliefs.get(key or "")
    banked = side.score + (beliefs.score_errors.get(side.id, 0) if beliefs else 0)
    held = (it for it in battle.objectives if believed_holder(battle, it, key) == side.id)
    return banked + sum(each.points for each in held)


def is_scored(battle: Battle) -> bool:
    return bool(battle.objectives) or any(side.score for side in battle.present)


def occupier(battle: Battle, objective: Objective) -> str | None:
    """Commanders neither take an objective nor keep an enemy from it."""
    there = [u.side for u in battle.on_map() if u.at == objective.at and not u.is_commander]
    if not there or not all(battle.allied(there[0], side) for side in there):
        return None
    return objective.held_by if objective.held_by in there else there[0]


def _keys(battle: Battle) -> list[str]:
    return [*knowledge.teams(battle), THE_ROOM]


def update_objectives(play: Play) -> None:
    """Whoever cannot see it being taken goes on believing what he did."""
    battle = play.battle
    for each in battle.objectives:
        believed = {key: believed_holder(battle, each, key) for key in _keys(battle)}
        taken = each.occupy(occupier(battle, each))
        holding = [it for it in battle.on_map() if it.at == each.at and not it.is_commander]
        on_show = each.occupier is not None and each.occupier == each.held_by
        watchers = {key for unit in holding if on_show for key in play.watching(unit)}
        told = []
        for key, holder in believed.items():
            if holder != each.held_by and not watchers.intersection((key, THE_ROOM)):
                battle.beliefs.setdefault(key, Beliefs()).holders[each.id] = holder
                continue
            told += [key] if holder != each.held_by else []
            battle.beliefs.get(key, Beliefs()).holders.pop(each.id, None)
        if each.held_by and (taken or told):
            side = battle.side(each.held_by)
            text = f"{each.name} is now held by {side.name}."
            play.say("objective", text, [side], audience=tuple(told), name=each.name)


def bank_the_turn(play: Play) -> None:
    """Players who may be mistaken as to who holds what are not told, and bank what they believe."""
    battle = play.battle
    may_be_mistaken = battle.fog or bool(battle.beliefs)
    for each in (it for it in battle.objectives if it.each_turn):
        if each.held_by:
            score(
                play, each.held_by, each.each_turn, f"holding {each.name}", secret=may_be_mistaken
            )
        for key, beliefs in battle.beliefs.items():
            believed, errors = believed_holder(battle, each, key), beliefs.score_errors
            for side_id, sign in ((each.held_by, -1), (believed, 1)):
                if side_id and believed != each.held_by:
                    errors[side_id] = errors.get(side_id, 0) + sign * each.each_turn


def score(play: Play, side_id: str, points: int, why: str = "", *, secret: bool = False) -> None:
    side = play.battle.side(side_id)
    side.score += points
    if abs(side.score) > limits.NUMBER:
        raise UmpireError(
            f"That takes the score past the limit of {limits.NUMBER:,}.", "Give less."
        )
    change = (
        f"{counted(abs(points), 'victory point')} {'to' if points >= 0 else 'from'} {side.name}"
    )
    text = sentence(f"{change}: {why}" if why else change)
    play.say("score", text, [side], secret=secret, audience=play.watching(side), points=points)
