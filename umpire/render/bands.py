"""Any number of totals, gathered into few enough bands to chart on one screen."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil, lcm
from typing import NamedTuple

from umpire.play.odds.dice import TotalChance

_MOST_BANDS = 16


class ChartBand(NamedTuple):
    label: str
    chance: Fraction
    at_least: Fraction


def bands_of(chances: Sequence[TotalChance]) -> tuple[list[ChartBand], Fraction]:
    """The bands, lowest first, and the average total."""
    # Whole numbers, because adding thousands of long fractions is slow.
    whole = lcm(*(each.chance.denominator for each in chances))
    ways = [each.chance.numerator * (whole // each.chance.denominator) for each in chances]
    totals = [each.total for each in chances]
    bands = []
    for start, stop in _spans(ways):
        low, high = totals[start], totals[stop - 1]
        label = str(low) if low == high else f"{low} to {high}"
        shares = (Fraction(sum(part), whole) for part in (ways[start:stop], ways[start:]))
        bands.append(ChartBand(label, *shares))
    return bands, Fraction(sum(total * n for total, n in zip(totals, ways, strict=True)), whole)


def _spans(ways: list[int]) -> list[tuple[int, int]]:
    """A band for each thin tail, and as many totals in each band between them as in the next."""
    start, stop = 0, len(ways)
    if len(ways) > _MOST_BANDS:
        start, stop = _tail(ways), len(ways) - _tail(ways[::-1])
    least = ceil((stop - start) / (_MOST_BANDS - (start > 0) - (stop < len(ways))))
    size = next((n for n in range(least, 2 * least) if (stop - start) % n == 0), least)
    edges = sorted({0, *range(start, stop, size), stop, len(ways)})
    return list(pairwise(edges))


def _tail(ways: list[int]) -> int:
    """How many totals at the front are each unlikely, and come up once in 200 between them."""
    thin, room = max(ways) // 10, sum(ways) // 200
    length = 0
    while ways[length] <= min(thin, room):
        room -= ways[length]
        length += 1
    return length
