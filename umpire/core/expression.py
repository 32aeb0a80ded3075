"""Dice expressions: 2D6+1, d%, d66, 4d6kh3, 6d6>=5."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from umpire.core import limits
from umpire.core.dice import Dice
from umpire.core.errors import Unreadable

_HINT = "Write dice like 2d6+1, d%, d66, 4d6kh3 (keep the highest 3) or 6d6s5 (count 5 and up)."
_TERM = (
    r"(?P<sign>[+-])(?:(?P<number>[0-9]*)d(?P<sides>[0-9]+|%)"
    r"(?:k(?P<end>[hl]?)(?P<keep>[0-9]*))?(?:(?P<test>>=|<=|>|<|s)(?P<target>[0-9]+))?"
    r"|(?P<constant>[0-9]+))(?=[+-]|$)"
)


class Handful(NamedTuple):
    """Dice of one kind, and how they are read."""

    number: int
    sides: int
    sign: int = 1
    keep: int | None = None  # so many of the highest or, if negative, of the lowest
    successes: range | None = None
    tens_and_units: bool = False

    def __str__(self) -> str:
        text = (
            f"{self.number if self.number > 1 else ''}d{66 if self.tens_and_units else self.sides}"
        )
        if self.keep:
            text += f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        if self.successes is not None:
            low = self.successes.start
            text += f">={low}" if low >= 0 else f"<={self.successes.stop - 1}"
        return text

    def throw(self, dice: Dice, *, secret: bool) -> tuple[int, ...]:
        if not self.tens_and_units:
            return dice.roll("roll", self.sides, self.number, secret=secret)
        faces = dice.roll("roll", 6, 2 * self.number, about="tens, then units", secret=secret)
        return tuple(10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=True))

    def kept(self, faces: Sequence[int]) -> list[int]:
        if self.keep is None:
            return list(faces)
        return sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]

    def value(self, faces: Sequence[int]) -> int:
        kept = self.kept(faces)
        if self.successes is None:
            return self.sign * sum(kept)
        return self.sign * sum(face in self.successes for face in kept)


class Expression(NamedTuple):
    handfuls: tuple[Handful, ...]
    constant: int

    def __str__(self) -> str:
        dice = "".join(f"{'+' if each.sign > 0 else '-'}{each}" for each in self.handfuls)
        return dice.removeprefix("+") + (f"{self.constant:+}" if self.constant else "")


def parse_expression(text: str) -> Expression:
    # Spaces may stand only beside a sign, so that "1 2d6" is never read as 12d6.
    rest = re.sub(r" ?([-+]|[<>]=?) ?", r"\1", " ".join(text.lower().replace("−", "-").split()))
    if len(rest) > limits.NAME_LETTERS:
        raise Unreadable(f"The roll is over the limit of {limits.NAME_LETTERS} characters.", _HINT)
    rest = rest if rest.startswith(("+", "-")) else f"+{rest}"
    handfuls, constant = [], 0
    while rest:
        term = re.match(_TERM, rest)
        if not term:
            raise Unreadable(f'"{text}" is not a roll of dice.', _HINT)
        if term["constant"]:
            constant += int(term["sign"] + term["constant"])
        else:
            handfuls.append(_handful(term))
        rest = rest[term.end() :]
    if not handfuls:
        raise Unreadable(f'"{text}" has no dice in it.', _HINT)
    if sum(each.number for each in handfuls) > limits.DICE:
        raise Unreadable(f'"{text}" is over the limit of {limits.DICE:,} dice.', "Roll fewer.")
    if abs(constant) > limits.NUMBER:
        raise Unreadable(f'"{text}" adds more than the limit of {limits.NUMBER:,}.', "Add less.")
    return Expression(tuple(handfuls), constant)


def _handful(term: re.Match[str]) -> Handful:
    number = int(term["number"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    if number < 1 or not 1 <= sides <= limits.DIE_SIDES:
        raise Unreadable(
            f'"{term[0][1:]}" cannot be rolled.',
            f"Roll at least one die, with 1 side up to the limit of {limits.DIE_SIDES:,}.",
        )
    keep = None
    if term["end"] is not None:
        keep = int(term["keep"] or 1)
        if not 1 <= keep <= number:
            raise Unreadable(f"{keep} of {number} dice cannot be kept.", f"Keep 1 to {number}.")
        keep *= -1 if term["end"] == "l" else 1
    sign = -1 if term["sign"] == "-" else 1
    return Handful(number, sides, sign, keep, _successes(term), tens_and_units=sides == 66)


def _successes(term: re.Match[str]) -> range | None:
    if not term["test"]:
        return None
    target = int(term["target"])
    if term["test"].startswith("<"):
        return range(-1, target + (term["test"] == "<="))
    return range(target + (term["test"] == ">"), limits.DIE_SIDES + 1)


class PlainDice(NamedTuple):
    """Dice that are simply added up, as a check needs them."""

    number: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return str(Expression((Handful(self.number, self.sides),), self.bonus))

    def throw(self, dice: Dice, purpose: str, *, secret: bool = False) -> int:
        return sum(dice.roll(purpose, self.sides, self.number, secret=secret)) + self.bonus


def parse_plain_dice(text: str) -> PlainDice:
    (first, *others), bonus = parse_expression(text)
    if others or first != Handful(first.number, first.sides):
        raise Unreadable(
            f'"{text}" must be dice that are added up.', "Write dice like 2d6 or d8+1."
        )
    if first.number > limits.CHECK_DICE or first.sides > 100:
        raise Unreadable(
            f'"{text}" is over the limit of {limits.CHECK_DICE}d100 for a check.', "Roll fewer."
        )
    return PlainDice(first.number, first.sides, bonus)


def parse_die(text: str) -> int:
    """The sides of a single die, written d8, 1d8 or 8."""
    if die := re.fullmatch(r"(?:1?d)?([0-9]{1,2}|100)", text.strip().lower()):
        return int(die[1])
    raise Unreadable(f'"{text}" is not a single die.', "Write a die like d6 or d8.")
