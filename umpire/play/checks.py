"""`skill-check`: hits against a rating, or an opposed roll."""

from collections.abc import Sequence
from typing import NamedTuple

from umpire.core.errors import UmpireError, WrongUsage
from umpire.core.expression import PlainDice, parse_die, parse_plain_dice
from umpire.core.model import checked_name
from umpire.core.names import closest, fold, same
from umpire.core.words import counted, quoted
from umpire.play.table import Table
from umpire.rules import fatigue, skills
from umpire.rules.gunnery import Modifier
from umpire.rules.members import Member, first_of
from umpire.rules.skills import Check, Progress

UNNAMED = "check"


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


class CheckOrder(NamedTuple):
    effort: Effort
    name: str | None = None
    rating: int | None = None
    cumulative: bool = False
    secret: bool = False


class Attempt(NamedTuple):
    """A check that is ready to roll."""

    check: Check
    name: str | None
    who: Member | None
    figures_from: list[Modifier]
    cumulative: bool
    stepped_down: bool


class Checked(NamedTuple):
    name: str | None
    who: str | None
    using: str
    stepped_down: bool
    figures: int
    figures_from: list[Modifier]
    total: int
    hits: int
    progress: int
    rating: int | None
    cumulative: bool
    success: bool | None
    reachable: bool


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


def member_of(table: Table, effort: Effort) -> Member | None:
    return table.party.find_member(effort.who) if effort.who is not None else None


def helpers_of(table: Table, effort: Effort, member: Member | None) -> list[Member]:
    helpers = [table.party.find_member(name) for name in effort.helpers]
    for number, helper in enumerate(helpers):
        if helper is member or any(helper is other for other in helpers[:number]):
            raise UmpireError(f"{helper.name} is counted twice.", "Name each person once.")
    return helpers


def _dice_for(
    table: Table, member: Member | None, usual: PlainDice, effort: Effort
) -> tuple[PlainDice, bool]:
    dice = parse_plain_dice(effort.using) if effort.using is not None else usual
    sides = dice.sides
    if member:
        sides = fatigue.die_for(member, sides, table.rules.fatigue, table.rules.dice_chain)
    return PlainDice(dice.number, sides, dice.bonus + effort.mod), sides != dice.sides


def _figures(table: Table, effort: Effort, member: Member | None) -> list[Modifier]:
    rules = table.rules.skills
    own = Modifier(1, member.name if member else "one figure")
    if effort.figures is not None:
        own = Modifier(effort.figures, "as given")
    elif effort.skill is not None and member is None:
        if table.game.party:
            raise UmpireError("Umpire cannot tell whose skill that is.", "Add `--who MEMBER`.")
        own = Modifier(rules.skilled_figures, f"skilled in {checked_name(effort.skill)}")
    elif effort.skill is not None and member:
        wanted = fold(checked_name(effort.skill))
        known = [s for s in member.skills if first_of([s], [wanted]) or fold(s).startswith(wanted)]
        own = Modifier(1, f"{member.name}, who lacks {effort.skill}")
        if known:
            own = Modifier(rules.skilled_figures, f"{member.name}, skilled in {known[0]}")
    helpers = helpers_of(table, effort, member)
    figures = [own, *(Modifier(rules.helper_figures, f"{each.name} helping") for each in helpers)]
    for tool in map(checked_name, effort.tools):
        if member and not any(each.carries([tool]) for each in table.party.members):
            table.forbid(
                f"Nobody carries {quoted(tool)}.", f"Use `set {member.id} gear {quoted(tool)}`."
            )
        figures.append(Modifier(rules.tool_figures, tool))
    return figures


def prepare(table: Table, order: CheckOrder, hits_so_far: int = 0) -> Attempt:
    member = member_of(table, order.effort)
    figures = _figures(table, order.effort, member)
    dice, stepped = _dice_for(
        table, member, parse_plain_dice(table.rules.skills.dice), order.effort
    )
    check = Check(
        table.rules.skills, dice, sum(each.value for each in figures), order.rating, hits_so_far
    )
    return Attempt(check, order.name, member, figures, order.cumulative, stepped)


def _progress(table: Table, name: str | None) -> Progress | None:
    return next((each for each in table.game.checks if name and same(each.name, name)), None)


def warn_if_like(table: Table, name: str, known: list[str], what: str) -> None:
    """A new name starts new work, which is wrong if it was only a slip for an old one."""
    begun = [each for each in known if fold(name) in fold(each)]
    if near := begun or closest(name, known, cutoff=0.8):
        table.warn(f'"{name}" is taken as a new {what}. If you meant "{near[0]}", use `amend`.')


def prepare_skill_check(table: Table, order: CheckOrder) -> Attempt:
    name = checked_name(order.name) if order.name is not None else None
    party = table.game.party
    for member in party.members if party and name else ():
        if any(same(name or "", its) for its in (member.id, member.name, member.name.split()[0])):
            raise UmpireError(
                f"{member.name} is a member, and NAME is for the task.",
                f"Use `skill-check --who {quoted(member.id)}`.",
            )
    name = name or (UNNAMED if order.cumulative else None)
    kept = _progress(table, name)
    # A check that began in secret goes on so, or its running total would give it away.
    table.in_secret = order.secret or bool(kept and kept.secret)
    if kept:
        rating = kept.rating if order.rating is None else order.rating
        return prepare(
            table, order._replace(name=kept.name, rating=rating, cumulative=True), kept.hits
        )
    if name:
        warn_if_like(table, name, [each.name for each in table.game.checks], "check")
    return prepare(table, order._replace(name=name))


def _added_up(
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


def roll(table: Table, attempt: Attempt, effort: Effort, *, secret: bool) -> Checked:
    check = attempt.check
    faces = _added_up(table, check.dice, effort, attempt.who, secret)
    hits = check.hits(faces)
    success = None if check.rating is None else check.succeeds(hits)
    best = max(hits, check.most_hits)
    return Checked(
        name=attempt.name,
        who=attempt.who.name if attempt.who else None,
        using=str(check.dice),
        stepped_down=attempt.stepped_down,
        figures=check.figures,
        figures_from=attempt.figures_from,
        total=check.total(faces),
        hits=hits,
        progress=check.hits_so_far + hits,
        rating=check.rating,
        cumulative=attempt.cumulative,
        success=success,
        reachable=success is not False
        or (best > 0 if attempt.cumulative else check.succeeds(best)),
    )


def score(checked: Checked) -> str:
    text = counted(checked.hits, "hit")
    if checked.cumulative:
        return f"{text}, making {checked.progress}" + (
            f" of {checked.rating}" if checked.rating else ""
        )
    return f"{text} against a rating of {checked.rating}" if checked.rating else text


def skill_check(table: Table, order: CheckOrder) -> Checked:
    game, attempt = table.game, prepare_skill_check(table, order)
    kept = _progress(table, attempt.name)
    secret = table.in_secret
    checked = roll(table, attempt, order.effort, secret=secret)
    if checked.cumulative and checked.name:
        game.checks = [each for each in game.checks if each is not kept]
        if not checked.success:
            game.checks.append(
                Progress(
                    name=checked.name, rating=checked.rating, hits=checked.progress, secret=secret
                )
            )
    verdict = {True: ": success", False: "" if checked.cumulative else ": failure", None: ""}
    task = f" ({checked.name})" if checked.name else ""
    who = f"{checked.who} makes a" if checked.who else "A"
    text = f"{who} skill check{task}. {score(checked)}{verdict[checked.success]}."
    table.say("skill-check", text, secret=secret)
    return checked


def prepare_contest(table: Table, effort: Effort, against: str | None) -> Contest:
    if effort.skill or effort.tools or effort.figures is not None:
        raise WrongUsage("An opposed roll has no figures.", "Use `--mod N` for a skill or a tool.")
    member, rules = member_of(table, effort), table.rules.skills
    dice, stepped = _dice_for(table, member, PlainDice(1, member.atk if member else 6), effort)
    if helpers := helpers_of(table, effort, member):
        dice = dice._replace(bonus=dice.bonus + len(helpers) * rules.helper_figures)
    return Contest(
        member, dice, rules.opposed_by if against is None else parse_die(against), stepped
    )


def roll_contest(table: Table, contest: Contest, effort: Effort, *, secret: bool) -> Opposed:
    total = _added_up(table, contest.dice, effort, contest.who, secret) + contest.dice.bonus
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
