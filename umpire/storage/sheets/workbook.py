"""The sheets of an XLSX or ODS workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, time, timedelta
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from umpire.core.errors import UmpireError
from umpire.storage.scenarios.text_file import normalised
from umpire.storage.sheets.delimited import SheetRow

MOST_BYTES = 10 << 20
MOST_UNPACKED = 20 << 20
MOST_PACKING = 200  # times; real ones unpack to some 20 times their size
MOST_CELLS = 2_000_000  # from A1 to the last that holds anything, over all the sheets
_SMALL = 1 << 20
_SAVE_AGAIN = "Save just the roster as a new .xlsx, .ods or .csv file."
_XLSX_CELL = re.compile(
    rb"<(?:\w+:)?(?:c|mergeCell)\s[^<>]*?\b(?:r|ref)\s*=\s*[\"'](?:\w+:)?([A-Za-z]+)([0-9]{1,12})"
    rb"[^<>]*?(/?)>"
)
_XLSX_ROW = re.compile(rb"<(?:\w+:)?row\s[^<>]*?\br=[\"']([0-9]{1,12})[^<>]*[^/]><(?:\w+:)?c>")
_NO_RESULT = re.compile(
    rb'<c r="(\w+)"(?:[^<>]* t="e"|'
    rb'(?![^<>]*t="str")[^<>]*><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>)'
)
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"

MergedCells = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of its first cell, and of its last."""


class Worksheet(NamedTuple):
    name: str
    rows: list[SheetRow]
    hidden: bool = False


class Workbook(NamedTuple):
    sheets: list[Worksheet]
    without_results: dict[str, list[str]]  # each sheet's cells whose formulas have none stored


def read_workbook(path: Path) -> Workbook:
    """It is measured before it is opened, because a sheet is held with all of its empty cells."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        data, parts = _unpacked(path)
        merged = _measure(path, parts)
        book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
        for about in book.sheets_metadata:
            sheet = book.get_sheet_by_name(about.name)
            cells = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            _fill_down(cells, sheet.merged_cell_ranges or merged.get(about.name, []))
            rows = [SheetRow(n, n, row) for n, row in enumerate(cells, 1) if any(row)]
            sheets.append(Worksheet(about.name, rows, about.visible != SheetVisibleEnum.Visible))
        blank = {name: found for name, part in _xlsx_sheets(parts) if (found := _blanks(part))}
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        ElementTree.ParseError,
        OSError,
        ValueError,
        RuntimeError,
        EOFError,
    ):
        message = f"{path} is a spreadsheet, but is damaged, locked or not XLSX or ODS."
        raise UmpireError(message, _SAVE_AGAIN) from None
    return Workbook(sheets, blank)


def _xlsx_sheets(parts: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """The name of each, and the part that holds it."""
    links, book = (
        ElementTree.fromstring(parts.get(name, b"<none/>"))
        for name in ("xl/_rels/workbook.xml.rels", "xl/workbook.xml")
    )
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in book.iterfind(".//{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        target = targets.get(link, "").removeprefix("/").removeprefix("xl/")
        yield sheet.get("name", ""), parts.get(f"xl/{target}", b"")


def _blanks(part: bytes) -> list[str]:
    return [cell.decode() for cell in _NO_RESULT.findall(part)]


def _unpacked(path: Path) -> tuple[bytes, dict[str, bytes]]:
    if (size := path.stat().st_size) > MOST_BYTES:
        raise UmpireError(f"{path} is over the limit of {MOST_BYTES >> 20} MiB.", _SAVE_AGAIN)
    data = path.read_bytes()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > min(MOST_UNPACKED, max(_SMALL, size * MOST_PACKING)):
            raise UmpireError(
                f"{path} would unpack to {unpacked >> 20:,} MiB, over the limit of "
                f"{MOST_UNPACKED >> 20} MiB or {MOST_PACKING} times its size.",
                _SAVE_AGAIN,
            )
        # No more is unpacked than a part says that it holds, and its checksum fails if it lied.
        parts = {it.filename: archive.open(it).read(it.file_size + 1) for it in archive.infolist()}
    if not {"xl/workbook.xml", "content.xml"} & parts.keys():
        raise zipfile.BadZipFile
    return data, parts


def _measure(path: Path, parts: dict[str, bytes]) -> dict[str, list[MergedCells]]:
    """Returns the merged cells of an ODS, of which the library says nothing."""
    cells, merged = sum(map(_xlsx_extent, parts.values())), {}
    content = ElementTree.fromstring(parts.get("content.xml", b"<none/>"))
    for table in content.iter(f"{_TABLE}table"):
        blocks = list(_ods_blocks(table))
        ends = [last for _, last, _ in blocks] or [(0, 0)]
        cells += (max(row for row, _ in ends) + 1) * (max(column for _, column in ends) + 1)
        merged[table.get(f"{_TABLE}name", "")] = [it[:2] for it in blocks if it[2]]
    if cells > MOST_CELLS:
        raise UmpireError(
            f"The sheets of {path} stretch over more than the limit of {MOST_CELLS:,} cells.",
            f"Look for a stray value far from the rest. {_SAVE_AGAIN}",
        )
    return merged


def _xlsx_extent(part: bytes) -> int:
    rows, columns = max(map(int, _XLSX_ROW.findall(part)), default=0), 1
    for letters, row, is_empty in _XLSX_CELL.findall(part):
        if not is_empty:
            column = sum(26**n * (it - 64) for n, it in enumerate(letters.upper()[:-9:-1]))
            rows, columns = max(rows, int(row)), max(columns, column)
    return rows * columns


def _ods_blocks(
    table: ElementTree.Element,
) -> Iterator[tuple[tuple[int, int], tuple[int, int], bool]]:
    """The first and last cell that each value fills, and whether it does so by being merged."""

    def times(element: ElementTree.Element, key: str) -> int:
        return max(1, int(element.get(f"{_TABLE}number-{key}", "1")))

    top = 0
    for row in table.iter(f"{_TABLE}table-row"):
        left, height = 0, times(row, "rows-repeated")
        for cell in row:
            width, span = times(cell, "columns-repeated"), times(cell, "rows-spanned")
            if len(cell) or cell.get(_VALUE_TYPE) or cell.get(f"{_TABLE}formula"):
                yield (top, left), (top + max(height, span) - 1, left + width - 1), span > 1
            left += width
        top += height


def _fill_down(cells: list[list[str]], merged: list[MergedCells]) -> None:
    for (top, left), (bottom, _) in merged:
        for row in cells[top + 1 : bottom + 1]:
            if left < len(row) and any(row):
                row[left] = cells[top][left]


def _text(value: float | str | date | time | timedelta) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.15g}"
    return normalised(str(value)).strip()
