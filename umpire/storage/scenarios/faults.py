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

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.message} {self.hint}"


class FaultyFile(UmpireError):
    """Every fault at once, so that one round of editing can mend them all."""

    def __init__(self, findings: list[Finding]) -> None:
        self.faults = sorted(set(findings))
        in_order = sorted(self.faults, key=lambda fault: fault.warning)[:MOST_SHOWN]
        shown = [f"Warning: {each}" if each.warning else str(each) for each in in_order]
        number = sum(not fault.warning for fault in self.faults)
        super().__init__(
            "\n".join([f"The file has {counted(number, 'fault')}:", *shown]),
            f"Mend {'it' if number == 1 else 'them'} and try again.",
        )

    def details(self) -> dict[str, object]:
        return {"faults": self.faults}
