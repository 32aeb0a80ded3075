"""The panel for `test`."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.console import RenderableType
from rich.text import Text

from umpire.core.dice import Roll
from umpire.core.words import listed, quoted
from umpire.play.consequences.tables import Tested
from umpire.render.frame import sources
from umpire.render.kit import Fitted, Labelled, Part, Sheet, cell, line, prose, verdict
from umpire.render.modifiers import modifier_lines
from umpire.rules.tables.table import RollTable

_MOST_ROWS = 9


class Tests(NamedTuple):
    table: str
    results: list[Tested]


def _rows(table: RollTable, result: Tested) -> Fitted:
    """The table, or the part of it round the row that was read, with that row in brackets."""
    lookup = table.lookup(next((it for it in table.columns if it.name == result.column), None))
    rows = [(str(band), row.text) for band, row in zip(lookup.bands, lookup.rows, strict=True)]
    rows += [(f"natural {row.roll}", row.text) for row in lookup.natural_rows]
    read = [band for band, _ in rows].index(result.row)
    first = max(0, min(read - _MOST_ROWS // 2, len(rows) - _MOST_ROWS))
    shown = rows[first : first + _MOST_ROWS]
    wide = max(len(band) for band, _ in shown) + 2

    def lay_out(width: int) -> list[Text]:
        lines = []
        for place, (band, text) in enumerate(shown, first):
            label = (f"[{band}]", "bold reverse") if place == read else (f" {band} ", "dim")
            said = cell(
                (" ".join(text.split()), "bold" if place == read else "dim"),
                max(1, width - wide - 1),
            )
            lines.append(line(cell(label, wide, right=True), " ", said))
        return lines

    return Fitted(lay_out)


def _working(result: Tested, source: str, stat: str | None) -> Text:
    faces = " ".join(str(face) for each in result.handfuls for face in each.faces)
    parts = [line((str(result.total), "bold"), f" on {result.dice} ({source} {faces})")]
    parts += modifier_lines(result.modifiers)
    if result.against is not None:
        parts.append(line(f"less {stat} {result.against} is ", (f"{result.margin:+}", "bold")))
    return Text(", ").join(parts)


def tests_sheet(tests: Tests, table: RollTable, rolls: Sequence[Roll]) -> Sheet:
    first, source = tests.results[0], listed(dict.fromkeys(sources(rolls, "test")))
    body: list[RenderableType]
    rows: list[tuple[Part, Text]] = []
    if len(tests.results) == 1:
        rows.append(("Roll", _working(first, source, table.against)))
        rows += [("Within", Text("; ".join(first.within)))] if first.within else []
        body = [verdict(first.text, good=None), Labelled(rows), _rows(table, first)]
    else:
        for each in tests.results:
            working = line(_working(each, source, table.against), style="dim")
            within = (f"; {'; '.join(each.within)}" if each.within else "", "dim")
            rows.append(((each.name or "", ""), line((each.text, "bold"), "  ", working, within)))
        body = [Labelled(rows)]
    if offered := dict.fromkeys(it for each in tests.results for it in each.offered):
        flags = ", ".join(f"`--with {quoted(name)}` {value:+}" for value, name in offered)
        body.append(Labelled([("Not applied", prose(flags))]))
    names = [tests.table, first.column, first.name if len(tests.results) == 1 else None]
    secret = " (secret)" if any(roll.secret for roll in rolls) else ""
    return Sheet(
        " · ".join(filter(None, names)) + secret, body, shows=("test",), tells_of_table=tests.table
    )
