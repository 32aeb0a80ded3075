"""`roll`: any dice, for any game."""

from typing import NamedTuple

from umpire.core.expression import Expression
from umpire.play.checks.dice_pool import die_for
from umpire.play.state.play import Play
from umpire.rules.expedition import fatigue


class Thrown(NamedTuple):
    dice: str
    faces: tuple[int, ...]
    kept: list[int]
    value: int


class Rolled(NamedTuple):
    expression: str
    handfuls: list[Thrown]
    total: int


def roll(
    play: Play, expression: Expression, *, steps: int, who: str | None, secret: bool
) -> Rolled:
    rules = play.rules
    member = play.party.find_member(who) if who is not None else None
    handfuls, thrown = [], []
    for handful in expression.handfuls:
        if not handful.tens_and_units:
            sides = fatigue.stepped(handful.sides, steps, rules.dice_chain)
            if member:
                sides = die_for(play, member, sides)
            handful = handful._replace(sides=sides)
        faces = handful.throw(play.dice, secret=secret)
        handfuls.append(handful)
        thrown.append(Thrown(str(handful), faces, handful.kept(faces), handful.value(faces)))
    rolled = str(Expression(tuple(handfuls), expression.constant))
    total = sum(each.value for each in thrown) + expression.constant
    play.say(
        "roll",
        f"{member.name if member else 'The referee'} rolls {rolled}: {total}.",
        secret=secret,
    )
    return Rolled(rolled, thrown, total)
