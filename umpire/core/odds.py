"""Exact distributions. Ways are counted in whole numbers, and divided only at the end."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from math import lcm
from typing import TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

Ways = dict[T, int]
"""Each outcome, and in how many equally likely ways it comes about."""


def die(sides: int) -> Ways[int]:
    return dict.fromkeys(range(1, sides + 1) if sides else [0], 1)


def read_as(ways: Ways[T], rule: Callable[[T], U]) -> Ways[U]:
    """The outcomes after a rule has been applied to each."""
    result: Ways[U] = {}
    for outcome, count in ways.items():
        after = rule(outcome)
        result[after] = result.get(after, 0) + count
    return result


def sum_of(ways: Ways[int], times: int) -> Ways[int]:
    """The total of several independent throws."""
    total = {0: 1}
    for _ in range(times):
        before, total = total, {}
        for so_far, count in before.items():
            for outcome, more in ways.items():
                total[so_far + outcome] = total.get(so_far + outcome, 0) + count * more
    return total


def followed_by(ways: Ways[T], then: Callable[[T], Ways[U]]) -> Ways[U]:
    """The outcomes of a second throw that depends on the first."""
    branches = [(count, then(outcome)) for outcome, count in ways.items()]
    common = lcm(*(sum(branch.values()) for _, branch in branches))
    result: Ways[U] = {}
    for count, branch in branches:
        scale = count * common // sum(branch.values())
        for outcome, more in branch.items():
            result[outcome] = result.get(outcome, 0) + scale * more
    return result


def chance(ways: Ways[T], wanted: Callable[[T], bool]) -> Fraction:
    return Fraction(sum(n for outcome, n in ways.items() if wanted(outcome)), sum(ways.values()))


def chances(ways: Ways[int]) -> list[tuple[int, Fraction]]:
    total = sum(ways.values())
    return [(outcome, Fraction(ways[outcome], total)) for outcome in sorted(ways)]


def expected_throws(ways: Ways[int], needed: int) -> Fraction | None:
    """How many throws it takes, on average, to add up to `needed`. None if it never happens."""
    gains = {gain: count for gain, count in ways.items() if gain > 0}
    if not gains:
        return None
    total, useful = sum(ways.values()), sum(gains.values())
    throws = [Fraction(0)]
    for short in range(1, needed + 1):
        later = sum(count * throws[max(0, short - gain)] for gain, count in gains.items())
        throws.append(Fraction(total + later, useful))
    return throws[-1]
