"""The files of one game, and writing them so that a crash leaves each whole or untouched."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from umpire.core.errors import UmpireError

DEFAULT_NAME = "umpire-game.json"
LOCK_WAIT_SECONDS = 60


class Files:
    def __init__(self, game: Path) -> None:
        # Replacing a link would cut it, and leave the real game behind.
        self.game = Path(os.path.realpath(game)) if os.path.islink(game) else game  # noqa: PTH114
        if not self.game.name or self.game.name == ".." or os.path.isdir(self.game):  # noqa: PTH112
            raise UmpireError(
                f"{game} is a folder.", f"Name a file: `--game {game / DEFAULT_NAME}`."
            )
        is_json = self.game.suffix == ".json"
        self.journal = (
            self.game.with_suffix(".journal.jsonl") if is_json else self._beside("journal")
        )

    def _beside(self, ending: str) -> Path:
        return self.game.with_name(f"{self.game.name}.{ending}")

    def pending(self, after_entry: int) -> Path:
        """The next game file, until it is renamed. It also shows that a save was under way."""
        return self._beside(f"{after_entry}.tmp")

    def spare_game(self) -> "Files":
        """The first of umpire-game-1.json, umpire-game-2.json and so on that is free."""
        paths = (self.game.with_stem(f"{self.game.stem}-{n}") for n in count(1))
        spares = (Files(path) for path in paths if not os.path.lexists(path))
        return next(each for each in spares if not each.journal.exists())

    def spare_copy(self, reason: str) -> Path:
        return next(path for n in count(1) if not (path := self._beside(f"{reason}-{n}")).exists())

    @contextmanager
    def lock(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        try:
            with FileLock(self._beside("lock")).acquire(LOCK_WAIT_SECONDS, poll_interval=0.01):
                yield
        except Timeout:
            raise UmpireError(
                f"Another Umpire has held {self.game} for {LOCK_WAIT_SECONDS} seconds.",
                "Stop it, and try again.",
            ) from None


def write(path: Path, data: bytes, mode: str = "wb") -> None:
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def rename(source: Path, target: Path) -> None:
    for _ in range(50 if os.name == "nt" else 0):  # Windows refuses while a reader has it open
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.02)
    source.replace(target)
    with suppress(OSError):  # not every system can sync a folder, and the rename has happened
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def temporary(path: Path) -> Path:
    return path.with_name(f"{path.name}.tmp")


def write_whole(path: Path, data: bytes) -> None:
    pending = temporary(path)
    try:
        write(pending, data)
        rename(pending, path)
    finally:
        pending.unlink(missing_ok=True)


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Turn a failure of the disk into a refusal."""
    try:
        yield
    except OSError as error:
        raise UmpireError(
            f"Umpire could not {doing}: {error.strerror or error}.",
            "Nothing was changed. Check that the folder exists, may be written to and has room.",
        ) from None
