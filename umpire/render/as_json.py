"""The `--json` answer, made from the same report that the panel shows."""

import json
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from umpire.core.dice import Roll
from umpire.play.state.game import Game
from umpire.play.state.log import LogEvent
from umpire.play.views.view import line


def plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return _as_text(value) if isinstance(value, Fraction) else value


def _as_text(fraction: Fraction) -> str:
    """By way of Decimal, since Python will not print an int of several thousand digits."""
    whole = fraction.denominator == 1
    return str(Decimal(fraction.numerator)) + ("" if whole else f"/{Decimal(fraction.denominator)}")


def event_data(event: LogEvent) -> dict[str, Any]:
    return line(event)._asdict()


def envelope(
    game: Game | None, rolls: Sequence[Roll] = (), events: Sequence[LogEvent] = ()
) -> dict[str, Any]:
    return {
        "clock": game.reading if game else None,
        "rolls": rolls,
        "events": [event_data(e) for e in events],
    }


def one_line(data: Mapping[str, Any]) -> str:
    """Pure ASCII, so that it survives any console."""
    return json.dumps(plain(data))
