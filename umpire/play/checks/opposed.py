"""Opposed rolls: a character's die against another."""

from typing import NamedTuple

from umpire.core.errors import WrongUsage
from umpire.core.expression import PlainDice, parse_die
from umpire.core.model import checked_name
from umpire.play.checks.dice_pool import Effort, added_up, dice_for, helpers_of, member_of
from umpire.play.checks.skill import CheckOrder
from umpire.play.state.table import Table
from umpire.rules.expedition import skills
from umpire.rules.expedition.members import Member


class Contest(NamedTuple):
    """An opposed roll that is ready to be made."""

    who: Member | None
    dice: PlainDice
    against: int
    stepped_down: bool


class Opposed(NamedTuple):
    who: str | None
    using: str
    stepped_down: bool
    total: int
    against: int
    success: bool
    hits: int = 0
    progress: int = 0


def prepare_contest(table: Table, effort: Effort, against: str | None) -> Contest:
    if effort.skill or effort.tools or effort.figures is not None:
        raise WrongUsage("An opposed roll has no figures.", "Use `--mod N` for a skill or a tool.")
    member, rules = member_of(table, effort), table.rules.skills
    dice, stepped = dice_for(table, member, PlainDice(1, member.atk if member else 6), effort)
    if helpers := helpers_of(table, effort, member):
        dice = dice._replace(bonus=dice.bonus + len(helpers) * rules.helper_figures)
    return Contest(
        member, dice, rules.opposed_by if against is None else parse_die(against), stepped
    )


def roll_contest(table: Table, contest: Contest, effort: Effort, *, secret: bool) -> Opposed:
    total = added_up(table, contest.dice, effort, contest.who, secret) + contest.dice.bonus
    against = table.dice.roll("opposing die", contest.against, secret=secret)[0]
    who = contest.who.name if contest.who else None
    won = skills.wins_opposed(total, against)
    return Opposed(who, str(contest.dice), contest.stepped_down, total, against, won)


def opposed_roll(table: Table, order: CheckOrder, against: str | None) -> Opposed:
    contest = prepare_contest(table, order.effort, against)
    result = roll_contest(table, contest, order.effort, secret=order.secret)
    task = f" ({checked_name(order.name)})" if order.name else ""
    who = f"{result.who} makes an" if result.who else "An"
    verdict = "success" if result.success else "failure"
    text = f"{who} opposed roll{task}. {result.total} against {result.against}: {verdict}."
    table.say("skill-check", text, secret=order.secret)
    return result
