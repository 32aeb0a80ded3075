"""The totals that a row of a table covers, as people write them."""

import re
from itertools import pairwise
from typing import NamedTuple

from umpire.core.errors import Unreadable

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {"≤": "<=", "≥": ">="})
_NUMBER = r"([-+]?[0-9]{1,7})"
_BELOW = rf"(?:<=|up to) ?{_NUMBER}|{_NUMBER} ?(?:-|(?:or|and) (?:less|lower|fewer|under|below))"
_ABOVE = rf">= ?{_NUMBER}|{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|over|above|up|greater|better))"
_RUNS_INTO_TEXT = r" [-–—]$|[0-9] [-–−][0-9]"  # as in "1 - Rout" and "1 -2 to hit"
_LIKE_A_DATE = r"(?i)[0-9]+[-/. ]([a-z]{3}|[0-9]+[-/.][0-9]+)|[a-z]{3}-[0-9]+"


class Band(NamedTuple):
    """An end that is None is open."""

    low: int | None
    high: int | None

    def __str__(self) -> str:
        if self.low is None:
            return f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low}{' to ' if self.low < 0 else '-'}{self.high}"

    @property
    def ends(self) -> list[int]:
        return [end for end in self if end is not None]

    def holds(self, total: int) -> bool:
        return (self.low is None or total >= self.low) and (self.high is None or total <= self.high)


def _number(text: str) -> int:
    """Percentile dice show 100 as 00."""
    return 10 ** len(text) if re.fullmatch("00+", text) else int(text)


def band_written(text: str) -> Band | None:
    words = " ".join(text.lower().translate(_DASHES).split()).rstrip(".:")
    if found := re.fullmatch(rf"{_NUMBER} ?(?:-|to|\.\.) ?{_NUMBER}", words):
        low, high = int(found[1]), _number(found[2])
        high = 10 if found[2] == "0" and 0 < low < 10 else high  # and a d10 shows 10 as 0
        return Band(low, high) if low <= high else Band(high, low) if low <= 0 else None
    if found := re.fullmatch(_BELOW, words):
        return Band(None, _number(found[1] or found[2]))
    if found := re.fullmatch(_ABOVE, words):
        return Band(_number(found[1] or found[2]), None)
    if found := re.fullmatch(
        rf"(<|under|below|less than|>|over|above|more than) ?{_NUMBER}", words
    ):
        is_above = found[1] in (">", "over", "above", "more than")
        return Band(int(found[2]) + 1, None) if is_above else Band(None, int(found[2]) - 1)
    if re.fullmatch(rf"{_NUMBER}(?:(?: ?[,/] ?| or ){_NUMBER}){{0,99}}", words):
        totals = [_number(each) for each in re.findall(_NUMBER, words)]
        if all(after == before + 1 for before, after in pairwise(totals)):
            return Band(totals[0], totals[-1])
    return None


def parse_band(text: str) -> Band:
    if (band := band_written(text)) is None:
        hint = "Write one such as 7, 5-7, 4 or less, 8+ or -1 to 0."
        if re.fullmatch(_LIKE_A_DATE, text):
            hint = "A spreadsheet may have made it a date. Write it with a word, as in 2 to 3."
        raise Unreadable(f'"{text}" is not a roll or a band of rolls.', hint)
    return band


def band_and_text(line: str) -> tuple[Band, str] | None:
    """A line such as "01-90 Nothing much", parted after the longest opening that is a band."""
    words = line.split()
    for cut in range(min(4, len(words) - 1), 0, -1):
        opening = " ".join(words[:cut]).rstrip(")")
        if not re.search(_RUNS_INTO_TEXT, opening) and (band := band_written(opening)):
            return band, re.sub(r"^(?:[:= ]|[-–—](?![0-9]))+", "", " ".join(words[cut:]))
    return None
