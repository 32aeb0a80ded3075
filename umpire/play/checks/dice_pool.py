"""Who makes a roll, with whose help, and with what dice."""

from collections.abc import Sequence
from typing import NamedTuple

from umpire.core.errors import UmpireError
from umpire.core.expression import PlainDice, parse_plain_dice
from umpire.core.model import checked_name
from umpire.core.names import fold
from umpire.core.words import quoted
from umpire.play.state.table import Table
from umpire.rules.battle.gunnery import Modifier
from umpire.rules.expedition import fatigue
from umpire.rules.expedition.members import Member, first_of


class Effort(NamedTuple):
    """Who tries, with what, and what the referee typed about the roll."""

    who: str | None = None
    helpers: Sequence[str] = ()
    skill: str | None = None
    tools: Sequence[str] = ()
    figures: int | None = None
    using: str | None = None
    mod: int = 0
    total: int | None = None


def member_of(table: Table, effort: Effort) -> Member | None:
    return table.party.find_member(effort.who) if effort.who is not None else None


def helpers_of(table: Table, effort: Effort, member: Member | None) -> list[Member]:
    helpers = [table.party.find_member(name) for name in effort.helpers]
    for number, helper in enumerate(helpers):
        if helper is member or any(helper is other for other in helpers[:number]):
            raise UmpireError(f"{helper.name} is counted twice.", "Name each person once.")
    return helpers


def dice_for(
    table: Table, member: Member | None, usual: PlainDice, effort: Effort
) -> tuple[PlainDice, bool]:
    dice = parse_plain_dice(effort.using) if effort.using is not None else usual
    sides = dice.sides
    if member:
        sides = fatigue.die_for(member, sides, table.rules.fatigue, table.rules.dice_chain)
    return PlainDice(dice.number, sides, dice.bonus + effort.mod), sides != dice.sides


def _own_figures(table: Table, effort: Effort, member: Member | None) -> Modifier:
    skilled = table.rules.skills.skilled_figures
    if effort.figures is not None:
        return Modifier(effort.figures, "as given")
    if effort.skill is None:
        return Modifier(1, member.name if member else "one figure")
    skill = checked_name(effort.skill)
    if member is None:
        if table.game.party:
            raise UmpireError("Umpire cannot tell whose skill that is.", "Add `--who MEMBER`.")
        return Modifier(skilled, f"skilled in {skill}")
    begun = (each for each in member.skills if fold(each).startswith(fold(skill)))
    if known := first_of(member.skills, [skill]) or next(begun, None):
        return Modifier(skilled, f"{member.name}, skilled in {known}")
    return Modifier(1, f"{member.name}, who lacks {skill}")


def figures_for(table: Table, effort: Effort, member: Member | None) -> list[Modifier]:
    rules = table.rules.skills
    figures = [_own_figures(table, effort, member)]
    for helper in helpers_of(table, effort, member):
        figures.append(Modifier(rules.helper_figures, f"{helper.name} helping"))
    for tool in map(checked_name, effort.tools):
        if member and not any(each.carries([tool]) for each in table.party.members):
            hint = f"Use `set {member.id} gear {quoted(tool)}`."
            table.forbid(f"Nobody carries {quoted(tool)}.", hint)
        figures.append(Modifier(rules.tool_figures, tool))
    return figures


def added_up(
    table: Table, dice: PlainDice, effort: Effort, who: Member | None, secret: bool
) -> int:
    about = f"{who.name}'s roll" if who else "skill check"
    total = table.dice.total_given(effort.total)
    if total is None:
        return sum(
            table.dice.roll("skill check", dice.sides, dice.number, about=about, secret=secret)
        )
    if not min(1, dice.sides) * dice.number <= total <= dice.number * dice.sides:
        table.warn(f"{dice.number}d{dice.sides} cannot make {total}, but it is taken as given.")
    return total
