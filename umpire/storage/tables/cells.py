"""Tables in rows of cells, from CSV or Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from umpire.core.names import fold, same
from umpire.rules.tables.bands import Band, band_written
from umpire.storage.scenarios.slips import Slip
from umpire.storage.sheets.delimited import SheetRow, whole
from umpire.storage.tables.found import (
    FoundRow,
    FoundTable,
    dice_in,
    follows,
    heads_rolls,
    is_unbroken,
    name_in,
)

_MOST_COLUMNS = 200
_DASHES = ("", "-", "–", "—")
_HEADS_A_GRID = re.compile(r"(?i)[-+<>≤≥]?[0-9][-–0-9:/ +]*|elite|average|poor")
_ENDS = (("min", "max"), ("low", "high"), ("from", "to"))


def band_in(cell: str) -> Band | None:
    return band_written(whole(cell)) if len(cell) < 400 else None


def is_a_heading_row(row: SheetRow) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(filled) > 1 and heads_rolls(filled[0])


def tables_in(rows: Sequence[SheetRow], title: str, slips: list[Slip]) -> list[FoundTable]:
    """One under another, each with its headings, or side by side."""
    starts = [n for n, row in enumerate(rows) if n and is_a_heading_row(row)]
    starts = [n - _is_a_title(rows[n - 1]) for n in starts]
    blocks = [rows[start:end] for start, end in pairwise([0, *starts, len(rows)])]
    return [table for block in blocks if block for table in _of_a_block(block, title, slips)]


def _is_a_title(row: SheetRow) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(filled) == 1 and not band_in(filled[0])


def _of_a_block(rows: Sequence[SheetRow], title: str, slips: list[Slip]) -> list[FoundTable]:
    above = list(takewhile(_is_a_title, rows))
    titles, rows = [*(" ".join(row.cells).strip() for row in above), title], rows[len(above) :]
    name, dice = (next(filter(None, map(read, titles)), "") for read in (name_in, dice_in))
    if not rows:
        return []
    has_headings = is_a_heading_row(rows[0]) or not any(map(band_in, rows[0].cells))
    block = _Block(rows[0] if has_headings else rows[0]._replace(cells=[]), rows[has_headings:])
    found = list(block.tables())
    for row in block.footnotes if found else ():
        message = f'"{" ".join(row.cells).strip()[:60]}" is not a row of the table.'
        slips.append(Slip(row.line, message, "It is left out."))
    if len(found) > 1:
        return [it._replace(name=it.subtitle or name) for it in found]
    return [it._replace(name=name, dice=it.dice or dice) for it in found]


class _Block:
    """Rows under one line of headings."""

    def __init__(self, headings: SheetRow, rows: Sequence[SheetRow]) -> None:
        self.headings = headings
        self.footnotes = list(takewhile(_is_a_footnote, reversed(rows)))
        self.rows = rows[: len(rows) - len(self.footnotes)]
        width = min(_MOST_COLUMNS, max((len(row.cells) for row in self.rows), default=0))
        self.columns = [n for n in range(width) if any(row.at(n) for row in self.rows)]
        self._join_the_ends_of_bands()

    def _join_the_ends_of_bands(self) -> None:
        if tuple(fold(self.headings.at(n)) for n in self.columns[:2]) in _ENDS:
            low, high = self.columns[0], self.columns.pop(1)
            for row in self.rows:
                if row.at(low) and row.at(high):
                    row.cells[low] = f"{whole(row.at(low))} to {whole(row.at(high))}"

    def _bands(self, column: int) -> list[Band]:
        return [band for row in self.rows if (band := band_in(row.at(column)))]

    def _holds_rolls(self, column: int) -> bool:
        filled = sum(row.at(column) not in _DASHES for row in self.rows)
        bands = len(self._bands(column))
        return bands * 2 > filled or (bands > 0 and heads_rolls(self.headings.at(column)))

    def tables(self) -> Iterator[FoundTable]:
        named = {fold(self.headings.at(n)): n for n in self.columns}
        rolls = [n for n in self.columns if self._holds_rolls(n)]
        headed = [n for n in rolls if heads_rolls(self.headings.at(n))]
        if len(self.columns) < 2:
            return
        if "weight" in named and len(named) == 2 and rolls == [named["weight"]]:
            yield self._by_weight(rolls[0])
        elif headed and headed[0] == self.columns[-1]:
            yield self._table([(headed[0], self.columns[:-1])])
        elif self._has_a_column_of_rolls_for_each_case(rolls):
            texts = self.columns[len(rolls) :]
            grid = {self.headings.at(n): self._rows(n, texts) for n in rolls}
            yield FoundTable("", self.headings.line, grid)
        elif headed or self.columns[0] in rolls:
            yield from map(self._table, self._side_by_side(rolls, (headed or rolls)[0]))

    def _by_weight(self, weights: int) -> FoundTable:
        (text,) = (n for n in self.columns if n != weights)
        rows = [FoundRow(it.line, "", it.at(text), whole(it.at(weights))) for it in self.rows]
        return FoundTable("", self.headings.line, {"": rows})

    def _has_a_column_of_rolls_for_each_case(self, rolls: list[int]) -> bool:
        """Such as one for the forest and one for the hills, and then the results."""
        return (
            1 < len(rolls) < len(self.columns)
            and rolls == self.columns[: len(rolls)]
            and all(name_in(self.headings.at(n)) and is_unbroken(self._bands(n)) for n in rolls)
        )

    def _side_by_side(self, rolls: list[int], first: int) -> list[list[tuple[int, list[int]]]]:
        """For each table its parts: a column of rolls, and the columns of text beside it."""
        tables = [[(first, [n for n in self.columns if n < first])]]
        for column in (n for n in self.columns if n > first):
            last, texts = tables[-1][-1]
            heading = self.headings.at(column)
            may_begin = column in rolls and texts and column != self.columns[-1]
            is_alike = not heading or same(heading, self.headings.at(last))
            if may_begin and is_alike and self._goes_on(last, column):
                tables[-1].append((column, []))
            elif may_begin and heads_rolls(heading):
                tables.append([(column, [])])
            else:
                texts.append(column)
        return tables

    def _goes_on(self, left: int, right: int) -> bool:
        """Downwards, or across each row."""
        before, after = self._bands(left), self._bands(right)
        if heads_rolls(self.headings.at(right)):
            return after[0].ends > before[0].ends
        across = follows(before[0], after[0]) and not is_unbroken(before)
        return across or (follows(before[-1], after[0]) and is_unbroken(after))

    def _table(self, parts: list[tuple[int, list[int]]]) -> FoundTable:
        first, texts = parts[0]
        names = [self.headings.at(n) for n in texts]
        if len(parts) == 1 and len(set(names)) > 1 and all(map(_HEADS_A_GRID.fullmatch, names)):
            columns = {self.headings.at(n): self._rows(first, [n]) for n in texts}
        else:
            rows = [row for roll, its in parts for row in self._rows(roll, its)]
            if len(parts) > 1:
                rows.sort(key=lambda row: row.band.ends if row.band else [])
            columns = {"": rows}
        heading = self.headings.at(first)
        subtitle = name_in(names[0] if names else "")
        return FoundTable("", self.headings.line, columns, dice_in(heading), subtitle)

    def _rows(self, rolls: int, texts: list[int]) -> list[FoundRow]:
        """Text with no roll beside it goes on from the row above."""
        found: list[FoundRow] = []
        is_alone = len(texts) == len(self.columns) - 1  # so a blank is no other column's row
        for row in self.rows:
            roll, text = whole(row.at(rolls)), self._text(row, texts)
            if roll not in _DASHES or (text and not roll and not found and is_alone):
                found.append(FoundRow(row.line, roll, text))
            elif text and not roll and found and is_alone:
                found[-1] = found[-1]._replace(text=f"{found[-1].text} {text}".strip())
        return found

    def _text(self, row: SheetRow, columns: list[int]) -> str:
        """With several headings, each cell is given under its own."""
        cells = [(self.headings.at(n), row.at(n)) for n in columns if row.at(n)]
        if sum(bool(self.headings.at(n)) for n in columns) < 2:
            return ", ".join(text for _, text in cells)
        return "; ".join(f"{name}: {text}" if name_in(name) else text for name, text in cells)


def _is_a_footnote(row: SheetRow) -> bool:
    return _is_a_title(row) and bool(row.cells[0]) and not row.cells[0][0].isdigit()
