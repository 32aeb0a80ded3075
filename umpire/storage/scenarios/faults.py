"""What is wrong with a file, and where."""

from typing import NamedTuple

from umpire.core.errors import UmpireError
from umpire.core.words import counted

MOST_SHOWN = 100


class Finding(NamedTuple):
    file: str
    line: int
    message: str
    hint: str
    warning: bool = False
    sheet: str | None = None  # in a spreadsheet, where `line` is the row; a CSV file's has no name
    column: str = ""
    heading: str = ""

    def __str__(self) -> str:
        where = [self.file, f"sheet {self.sheet}" if self.sheet else ""]
        where += [f"{'line' if self.sheet is None else 'row'} {self.line}"]
        if self.column:
            where += [f"column {self.column}" + (f" ({self.heading})" if self.heading else "")]
        return f"{', '.join(filter(None, where))}: {self.message} {self.hint}"


def in_order(findings: list[Finding]) -> list[Finding]:
    return sorted(
        set(findings), key=lambda it: (it.file, it.sheet or "", it.line, it.column, it[2:5])
    )


class FaultyFile(UmpireError):
    """Every fault at once, so that one round of editing can mend them all."""

    def __init__(self, findings: list[Finding]) -> None:
        self.faults = in_order(findings)
        first = sorted(self.faults, key=lambda fault: fault.warning)[:MOST_SHOWN]
        shown = [f"Warning: {each}" if each.warning else str(each) for each in first]
        number = sum(not fault.warning for fault in self.faults)
        super().__init__(
            "\n".join([f"The file has {counted(number, 'fault')}:", *shown]),
            f"Mend {'it' if number == 1 else 'them'} and try again.",
        )

    def details(self) -> dict[str, object]:
        return {"faults": self.faults}
