"""The game file: readable JSON that is a whole game by itself."""

import json
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import to_json

from umpire import __version__
from umpire.core import limits
from umpire.core.errors import UmpireError
from umpire.play.state.game import Game
from umpire.storage.saves.patch import Position
from umpire.storage.saves.upgrade import upgraded

FORMAT_VERSION = 2


class Damaged(Exception):
    """Bytes that are not a game. The text says why."""


class GameFile(NamedTuple):
    game_id: str
    entries: int  # how much of the journal is committed
    mark: str  # of the last of those entries
    position: Position


def digest(position: Position) -> str:
    return fingerprint(json.dumps(position, sort_keys=True).encode())


def fingerprint(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def encode(file: GameFile) -> bytes:
    content = {
        "format_version": FORMAT_VERSION,
        "game_id": file.game_id,
        "journal": {"entries": file.entries, "mark": file.mark},
        "game": file.position,
    }
    return to_json(content, indent=1) + b"\n"


def read(path: Path) -> bytes | None:
    try:
        if path.stat().st_size > limits.GAME_BYTES or not path.is_file():
            raise UmpireError(
                f"{path} is not a file within the limit of {limits.GAME_BYTES >> 20} MiB.",
                "Check the path given with `--game`.",
            )
        return path.read_bytes()
    except FileNotFoundError:
        return None


def decode(data: bytes, path: Path) -> tuple[GameFile, Game]:
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        raise Damaged("it is not valid JSON" if data.strip() else "it is empty") from None
    if isinstance(content, dict):
        refuse_if_newer(content.get("format_version"), path)
    match content:
        case {
            "format_version": int(version),
            "game_id": str(game_id),
            "journal": {"entries": int(entries), "mark": str(mark)},
            "game": dict(position),
        } if version > 0 and game_id.isalnum() and 0 < entries < 10**12:
            return GameFile(game_id, entries, mark, position), as_game(position)
    raise Damaged("it is not laid out as a saved game")


def refuse_if_newer(version: object, path: Path) -> None:
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise UmpireError(
            f"{path} was saved by a newer Umpire, in format {version}. "
            f"Umpire {__version__} reads up to format {FORMAT_VERSION}.",
            "Upgrade Umpire to open it.",
        )


def as_game(position: Position) -> Game:
    try:
        return Game.model_validate(upgraded(position))
    except ValidationError as invalid:
        error = invalid.errors()[0]
        place = f"{'.'.join(map(str, error['loc']))}: " if error["loc"] else ""
        raise Damaged(place + error["msg"].removeprefix("Value error, ").rstrip(".")) from None


def as_position(game: Game) -> Position:
    """Validated on the way out, so that nothing is saved that would not open again."""
    return as_game(game.model_dump(mode="json", warnings=False)).model_dump(mode="json")


def is_saved_game(path: Path) -> bool:
    """Whether a file is a game or a journal, by how both begin."""
    with path.open("rb") as file:
        return b'"format_version"' in file.read(120)
