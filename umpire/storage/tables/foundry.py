"""Tables that Foundry VTT has exported: one, a list of them, or one to a line."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from umpire.storage.scenarios.faults import FaultyFile, Finding
from umpire.storage.tables.found import FoundRow, FoundTable

_STRING_OR_BRACE = re.compile(r'"(?:\\.|[^"\\])*"?|[{}\n]')
_LINK = re.compile(r"@\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_INLINE_ROLL = re.compile(r"\[\[/\w+ +([^\[\]]*)\]\](?:\{[^{}]*\})?")
_LINE = "\0line"  # a key that no export has


def is_foundry(text: str) -> bool:
    """A scenario may be JSON too, and its results stand under `tables`."""
    keys = re.findall(r'"(results|tables)"\s*:', text)
    return bool(keys[:1] == ["results"] and re.search(r'"(range|formula)L?"\s*:', text))


def tables_in(text: str, file: str) -> list[FoundTable]:
    found = []
    for table in _documents(text, file):
        results = table.get("results") if isinstance(table, dict) else None
        if not isinstance(results, list) or not all(isinstance(it, dict) for it in results):
            line = table[_LINE] if isinstance(table, dict) else 1
            hint = "Export the table from Foundry again."
            raise FaultyFile([Finding(file, line, "This has no list of `results`.", hint)])
        name, dice = (str(table.get(key) or "") for key in ("name", "formula"))
        rows = {"": _drawn_together([_row(result) for result in results])}
        found.append(FoundTable(name, table[_LINE], rows, dice, takes_modifiers=False))
    return found


def _opening_lines(text: str) -> Iterator[int]:
    """The line on which each object opens, in the order that they close."""
    line, opened = 1, []
    for token in _STRING_OR_BRACE.findall(text):
        line += token.count("\n")
        if token == "{":
            opened.append(line)
        elif token == "}" and opened:
            yield opened.pop()


def _documents(text: str, file: str) -> Iterator[Any]:
    lines = _opening_lines(text)
    decoder = json.JSONDecoder(object_hook=lambda it: it | {_LINE: next(lines, 1)}, strict=False)
    end = 0
    while start := re.compile(r"\S").search(text, end):
        try:
            document, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            line, cause = getattr(error, "lineno", 1), getattr(error, "msg", "it is too large")
            message = f"This is not valid JSON: {cause.removesuffix(' at').lower()}."
            hint = "Mend it, or export the table from Foundry again."
            raise FaultyFile([Finding(file, line, message, hint)]) from None
        yield from document if isinstance(document, list) else [document]


def _row(result: dict[str, Any]) -> FoundRow:
    ends = result.get("range") or [result.get("rangeL"), result.get("rangeH")]
    ends = [end for end in ends if end is not None] if isinstance(ends, list) else [ends]
    roll = " to ".join(str(end).removesuffix(".0") for end in ends)
    parts = [_plain(str(result.get(key) or "")) for key in ("name", "text", "description")]
    texts = list(dict.fromkeys(filter(None, parts)))
    refers_to = " ".join(
        str(result.get(key)) for key in ("collection", "documentCollection", "documentUuid")
    )
    if texts and str(result.get("type")) not in ("0", "text") and "table" in refers_to.lower():
        texts = [f"[[{texts[0]}]]"]
    weight = "" if roll else str(result.get("weight") or "")
    return FoundRow(result[_LINE], roll, ": ".join(texts), weight)


def _drawn_together(rows: list[FoundRow]) -> list[FoundRow]:
    """Foundry gives every result that has the range rolled."""
    by_roll: dict[object, FoundRow] = {}
    for number, row in enumerate(rows):
        first = by_roll.setdefault(row.roll or number, row)
        if first is not row:
            by_roll[row.roll] = first._replace(text=f"{first.text}; {row.text}")
    return sorted(by_roll.values(), key=lambda row: row.band.ends if row.band else [])


def _plain(text: str) -> str:
    def linked(link: re.Match[str]) -> str:
        label = link[2] or link[1]
        return f"[[{label}]]" if "RollTable" in link[0] else label

    text = re.sub(r"(?i)</?(?:p|br|li|div|h[1-6]|t[dr])\b[^<>]*>", " ", text)
    text = html.unescape(re.sub(r"</?[A-Za-z][^<>]*>", "", text))
    return " ".join(_LINK.sub(linked, _INLINE_ROLL.sub(r"[[\1]]", text)).split())
