"""Rounds and fatigue. Causes do not stack, and each has its own cure."""

from typing import get_args

from umpire.core.model import Minutes, Model, Name, Positive, Small
from umpire.rules.expedition.members import Category, Cause, Member

CURES: dict[Cause, str] = {
    "combat": "a round of rest",
    "exploring": "an exploration round of rest",
    "no sleep": "sleep",
    "watches": "sleep",
    "forced march": "sleep",
    "hunger": "a meal",
    "ruling": "the referee's word",
}


class RoundRules(Model):
    combat: Minutes
    exploration: Minutes
    overland: Minutes
    phases: list[Name]


class FatigueRules(Model):
    combat_rounds: Positive
    exploration_rounds: Positive
    overland_rounds: Positive
    watches: Small
    watches_each: Small
    die_steps: Small
    categories: Small


def tire(member: Member, cause: Cause) -> None:
    if cause not in member.weary_from:
        member.weary_from.append(cause)


def cure(member: Member, *causes: Cause) -> None:
    member.weary_from = [cause for cause in member.weary_from if cause not in causes]


def fight(member: Member, rules: FatigueRules) -> None:
    member.combat_rounds += 1
    if member.combat_rounds >= rules.combat_rounds:
        tire(member, "combat")


def explore(member: Member, rules: FatigueRules, rounds: int = 1) -> None:
    member.exploration_rounds += rounds
    if member.exploration_rounds >= rules.exploration_rounds:
        tire(member, "exploring")


def stay_awake(member: Member, rules: FatigueRules) -> None:
    member.exploration_rounds = 0  # they are no longer in a row
    member.overland_rounds += 1
    if member.overland_rounds >= rules.overland_rounds:
        tire(member, "no sleep")


def catch_breath(member: Member) -> None:
    member.combat_rounds = 0
    cure(member, "combat")


def rest(member: Member) -> None:
    catch_breath(member)
    member.exploration_rounds = 0
    cure(member, "exploring")


def sleep(member: Member, watches_stood: int, rules: FatigueRules) -> None:
    rest(member)
    member.overland_rounds = 0
    cure(member, "no sleep", "forced march", "watches")
    if watches_stood > rules.watches_each:
        tire(member, "watches")


def must_sleep(member: Member, rules: FatigueRules) -> bool:
    return member.overland_rounds + 1 >= rules.overland_rounds


def stepped(sides: int, steps: int, chain: list[int]) -> int:
    """A die moved along the dice chain. One that is not on it joins at the first step."""
    for _ in range(min(abs(steps), len(chain))):
        if steps > 0:
            sides = min((die for die in chain if die > sides), default=sides)
        else:
            sides = max((die for die in chain if die < sides), default=sides)
    return sides


def category_for(member: Member, category: Category | None, rules: FatigueRules) -> Category | None:
    if category is None or not member.weary:
        return category
    order: tuple[Category, ...] = get_args(Category)
    return order[min(order.index(category) + rules.categories, len(order) - 1)]
