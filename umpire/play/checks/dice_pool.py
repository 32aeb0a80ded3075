"""Who makes a roll, with whose help, and with what dice."""

from collections.abc import Sequence
from typing import NamedTuple

from umpire.core.errors import UmpireError
from umpire.core.expression import PlainDice, parse_plain_dice
from umpire.core.model import checked_name
from umpire.core.names import fold
from umpire.core.words import quoted
from umpire.play.state.play import Play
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


def member_of(play: Play, effort: Effort) -> Member | None:
    return play.party.find_member(effort.who) if effort.who is not None else None


def helpers_of(play: Play, effort: Effort, member: Member | None) -> list[Member]:
    helpers = [play.party.find_member(name) for name in effort.helpers]
    for number, helper in enumerate(helpers):
        if helper is member or any(helper is other for other in helpers[:number]):
            raise UmpireError(f"{helper.name} is counted twice.", "Name each person once.")
    return helpers


def die_for(play: Play, member: Member, sides: int) -> int:
    return fatigue.die_for(member, sides, play.rules.fatigue, play.rules.dice_chain)


def dice_for(
    play: Play, member: Member | None, usual: PlainDice, effort: Effort
) -> tuple[PlainDice, bool]:
    dice = parse_plain_dice(effort.using) if effort.using is not None else usual
    sides = dice.sides
    if member:
        sides = die_for(play, member, sides)
    return PlainDice(dice.number, sides, dice.bonus + effort.mod), sides != dice.sides


def _own_figures(play: Play, effort: Effort, member: Member | None) -> Modifier:
    skilled = play.rules.skills.skilled_figures
    if effort.figures is not None:
        return Modifier(effort.figures, "as given")
    if effort.skill is None:
        return Modifier(1, member.name if member else "one figure")
    skill = checked_name(effort.skill)
    if member is None:
        if play.game.party:
            raise UmpireError("Umpire cannot tell whose skill that is.", "Add `--who MEMBER`.")
        return Modifier(skilled, f"skilled in {skill}")
    begun = (each for each in member.skills if fold(each).startswith(fold(skill)))
    if known := first_of(member.skills, [skill]) or next(begun, None):
        return Modifier(skilled, f"{member.name}, skilled in {known}")
    return Modifier(1, f"{member.name}, who lacks {skill}")


def figures_for(play: Play, effort: Effort, member: Member | None) -> list[Modifier]:
    rules = play.rules.skills
    figures = [_own_figures(play, effort, member)]
    for helper in helpers_of(play, effort, member):
        figures.append(Modifier(rules.helper_figures, f"{helper.name} helping"))
    for tool in map(checked_name, effort.tools):
        if member and not any(each.carries([tool]) for each in play.party.members):
            hint = f"Use `set {member.id} gear {quoted(tool)}`."
            play.forbid(f"Nobody carries {quoted(tool)}.", hint)
        figures.append(Modifier(rules.tool_figures, tool))
    return figures


def added_up(play: Play, dice: PlainDice, effort: Effort, who: Member | None, secret: bool) -> int:
    about = f"{who.name}'s roll" if who else "skill check"
    total = play.dice.total_given(effort.total)
    if total is None:
        return sum(
            play.dice.roll("skill check", dice.sides, dice.number, about=about, secret=secret)
        )
    if not min(1, dice.sides) * dice.number <= total <= dice.number * dice.sides:
        play.warn(f"{dice.number}d{dice.sides} cannot make {total}, but it is taken as given.")
    return total
