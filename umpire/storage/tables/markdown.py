"""Tables in Markdown, each named by the heading above it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from umpire.storage.scenarios.slips import Slip
from umpire.storage.sheets.delimited import SheetRow
from umpire.storage.tables import cells, lines
from umpire.storage.tables.found import FoundTable, dice_in, is_unbroken, name_in
from umpire.storage.tables.lines import TextLine

_FRONT_MATTER = re.compile(r"\A---\n\w[^\n]*:.*?\n---\n", re.DOTALL)
_DIVIDER = re.compile(r" *\|? *:?-+:? *(\| *:?-+:? *)+\|? *")


class _Section(NamedTuple):
    heading: str
    grids: list[list[SheetRow]]
    text: list[TextLine]
    bullets: list[TextLine]


def is_markdown(text: str) -> bool:
    return any(map(_DIVIDER.fullmatch, text.split("\n")))


def tables_in(text: str, slips: list[Slip]) -> list[FoundTable]:
    """Beside real tables, a list is one only if its heading names dice."""
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    sections = list(_sections(text, slips))
    has_grids = any(section.grids for section in sections)
    found: list[FoundTable] = []
    passed_over: list[Slip] = []
    for heading, grids, prose, bullets in sections:
        for grid in filter(None, grids):
            tables = cells.tables_in(grid, heading, slips)
            if tables and (len(sections) < 3 or all(map(_is_for_dice, tables))):
                found += tables
            else:
                hint = "It is left out. To roll on it, give it a first column headed by its dice."
                passed_over.append(Slip(grid[0].line, "This table has no column of rolls.", hint))
        if not grids and (dice_in(heading) or not has_grids):
            listed = lines.tables_in(prose, heading, []) or lines.plain_list(bullets, heading)
            found += [it._replace(name=name_in(heading) or it.name) for it in listed]
    slips += passed_over
    return found


def _is_for_dice(table: FoundTable) -> bool:
    """A long document has other tables that begin with numbers, such as prices by weight."""
    return bool(table.dice) or all(
        is_unbroken(row.band for row in rows) for rows in table.columns.values()
    )


def _sections(text: str, slips: list[Slip]) -> Iterator[_Section]:
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    section, written, item = _Section("", [], [], []), text.split("\n"), None
    for before, token in pairwise([Token("", "", 0), *tokens]):
        line = (token.map or [0])[0] + 1
        if before.type == "heading_open":
            yield section
            section = _Section(_plain(token), [], [], [])
        elif token.type == "table_open":
            section.grids.append([])
        elif token.type == "tr_open":
            section.grids[-1].append(SheetRow(line, line, []))
        elif before.type in ("th_open", "td_open"):
            section.grids[-1][-1].cells.append(" ".join(_plain(token).split()))
        elif token.type == "tr_close":
            _finish_row(section.grids[-1], written, slips)
        elif token.type in ("list_item_open", "ordered_list_open"):
            item = _item(token, item, section)
        elif token.type in ("inline", "fence", "code_block"):
            _add_text(section, token, line, item)
            item = None
    yield section


def _finish_row(grid: list[SheetRow], written: Sequence[str], slips: list[Slip]) -> None:
    row = grid[-1]
    parts = re.split(r"(?<!\\)\|", written[row.line - 1].strip(" >|"))
    if len(parts) > len(row.cells):
        message = "This row has more cells than the table has columns, and the last is left out."
        slips.append(Slip(row.line, message, r"If a | is part of the text, write \|."))
    if not any(row.cells):
        grid.pop()


def _item(token: Token, opened: str | None, section: _Section) -> str:
    """What a list's item opens with. Markdown lets every item be numbered 1."""
    if token.type == "ordered_list_open" or not token.info:
        return "first" if token.type == "ordered_list_open" else ""
    last = next((line.band for line in reversed(section.text) if line.band), None)
    is_lazy = opened != "first" and token.info == "1" and last is not None
    return f"{last.ends[-1] + 1 if last and is_lazy else token.info}. "


def _add_text(section: _Section, token: Token, line: int, item: str | None) -> None:
    text = _plain(token) if token.type == "inline" else token.content
    if item == "":
        section.bullets.append(TextLine(line, " ".join(text.split())))
    numbered = enumerate(f"{item or ''}{text}\n".split("\n"), line + (token.type == "fence"))
    section.text.extend(lines.text_line(*each) for each in numbered)


def _plain(inline: Token) -> str:
    """The words alone, without emphasis, links or tags."""
    parts = []
    for child in inline.children or ():
        if child.type in ("softbreak", "hardbreak") or child.content.lower().startswith("<br"):
            parts.append("\n")
        elif child.type != "html_inline":
            parts.append(child.content)
    return "".join(parts).replace("\xa0", " ").strip()
