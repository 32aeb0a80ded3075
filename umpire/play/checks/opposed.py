"""Opposed rolls: a character's die against another."""

from typing import NamedTuple

from umpire.core.errors import WrongUsage
from umpire.core.expression import PlainDice, parse_die
from umpire.core.model import checked_name
from umpire.play.checks.dice_pool import Effort, added_up, dice_for, helpers_of, member_of
from umpire.play.checks.skill import CheckAction
from umpire.play.state.play import Play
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


def prepare_contest(play: Play, effort: Effort, against: str | None) -> Contest:
    if effort.skill or effort.tools or effort.figures is not None:
        raise WrongUsage("An opposed roll has no figures.", "Use `--mod N` for a skill or a tool.")
    member, rules = member_of(play, effort), play.rules.skills
    dice, stepped = dice_for(play, member, PlainDice(1, member.atk if member else 6), effort)
    if helpers := helpers_of(play, effort, member):
        dice = dice._replace(bonus=dice.bonus + len(helpers) * rules.helper_figures)
    return Contest(
        member, dice, rules.opposed_by if against is None else parse_die(against), stepped
    )


def roll_contest(play: Play, contest: Contest, effort: Effort, *, secret: bool) -> Opposed:
    total = added_up(play, contest.dice, effort, contest.who, secret) + contest.dice.bonus
    against = play.dice.roll("opposing die", contest.against, secret=secret)[0]
    who = contest.who.name if contest.who else None
    won = skills.wins_opposed(total, against)
    return Opposed(who, str(contest.dice), contest.stepped_down, total, against, won)


def opposed_roll(play: Play, action: CheckAction, against: str | None) -> Opposed:
    contest = prepare_contest(play, action.effort, against)
    result = roll_contest(play, contest, action.effort, secret=action.secret)
    task = f" ({checked_name(action.name)})" if action.name else ""
    who = f"{result.who} makes an" if result.who else "An"
    verdict = "success" if result.success else "failure"
    text = f"{who} opposed roll{task}. {result.total} against {result.against}: {verdict}."
    play.say("skill-check", text, secret=action.secret)
    return result
