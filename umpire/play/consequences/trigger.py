"""What has brought a step or a test on, and how long the chain has grown."""

from collections.abc import Sequence
from typing import NamedTuple

from umpire.core import limits
from umpire.core.errors import UmpireError


class Trigger(NamedTuple):
    name: str
    tested: Sequence[str] = ()
    secret: bool = False
    depth: int = 0

    def further(self, name: str, tested: Sequence[str]) -> "Trigger":
        if self.depth >= limits.CHAIN:
            raise UmpireError(
                f"At {name}, a chain of consequences passes the limit of {limits.CHAIN}.",
                "A table leads back to itself. Mend it, and bring it in with `load-rules`.",
            )
        return Trigger(name, tested, self.secret, self.depth + 1)
