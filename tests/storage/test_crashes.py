"""Kills, full disks, read-only folders and crowds: a command is wholly there or wholly absent."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from tests.bench.soak import soak
from tests.referee import PROJECT
from tests.scenarios import battle
from umpire import transaction
from umpire.core.errors import UmpireError
from umpire.storage.saves import files
from umpire.storage.saves.store import Store

# Dies without warning at the Nth step of writing: half-way through a write, or round a rename.
DYING = """
import os, sys
from umpire.cli.app import run
from umpire.storage.saves import files

steps, write, rename = iter(range(int(sys.argv[1]))), files.write, files.rename

def step():
    if next(steps, None) is None:
        os._exit(9)

def halting_write(path, data, mode="wb"):
    write(path, data[: len(data) // 2], mode)
    step()
    write(path, data[len(data) // 2 :], "ab")
    step()

files.write = halting_write
files.rename = lambda source, target: (rename(source, target), step())
sys.exit(run(sys.argv[2:]))
"""


@pytest.fixture
def ref(ref):
    ref.start(battle())
    ref("set foe strength 3")
    return ref


def restore(ref, saved):
    for path in ref.folder.iterdir():
        path.unlink()
    for name, data in saved.items():
        (ref.folder / name).write_bytes(data)


@pytest.mark.parametrize(
    ("command", "mishap"),
    [
        ("set foe strength 1", None),
        ("amend set foe strength 1", None),
        ("undo", None),
        ("start-battle wolf-pass --seed 1", None),
        ("set foe strength 1", "no journal"),
        ("set foe strength 1", "damaged game"),
    ],
)
def test_a_kill_at_any_step_of_a_save_leaves_the_command_whole_or_absent(ref, command, mishap):
    before = ref.position
    if mishap == "no journal":
        ref.journal.unlink()
    elif mishap:
        ref.game.write_bytes(b"{")
    saved = ref.files()
    ref(command)
    after, seen = ref.position, []
    for step in count():
        restore(ref, saved)
        argv = [sys.executable, "-c", DYING, str(step), *command.split()]
        env = {**os.environ, "PYTHONPATH": str(PROJECT)}
        code = subprocess.run(argv, capture_output=True, env=env, cwd=ref.folder).returncode
        ref("note afterwards", "undo")
        seen.append([before, after].index(ref.position))
        ref.game.unlink()
        ref("status")
        assert ref.position == [before, after][seen[-1]], "the journal must rebuild it too"
        if code != 9:
            break
    assert (code, seen[0], seen[-1], seen) == (0, 0, 1, sorted(seen))


def test_kills_at_random_moments_lose_nothing_that_was_reported_done(tmp_path):
    assert soak(tmp_path / "soak", kills=5, seed=1).reported >= 5


@pytest.mark.parametrize("command", ["draw", "undo", "start-battle"])
@pytest.mark.parametrize("writes_that_fit", [0, 1])
def test_a_full_disk_changes_nothing(ref, monkeypatch, command, writes_that_fit):
    room, write = iter(range(writes_that_fit)), files.write

    def filling(path, data, mode="wb"):
        if next(room, None) is None:
            write(path, data[:50], mode)
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data, mode)

    monkeypatch.setattr(files, "write", filling)
    assert "No space left" in ref.refused(command)


def test_a_real_limit_on_file_size_changes_nothing(ref):
    resource = pytest.importorskip("resource")
    before, limit = ref.files(), ref.game.stat().st_size + 500
    assert ref.journal.stat().st_size < limit
    done = ref.process(
        f"note {'x' * 9000}",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert (done.returncode, b"could not save" in done.stderr, ref.files()) == (1, True, before)


def test_a_read_only_game_can_be_seen_even_if_damaged_but_not_changed(ref, monkeypatch):
    """Permissions do not bind root, so the refusal is made at the calls that would meet it."""
    open_path, open_descriptor = Path.open, os.open

    def deny(allowed, call, *args, **options):
        if not allowed:
            raise PermissionError(errno.EACCES, "Permission denied")
        return call(*args, **options)

    for damaged in (False, True):
        if damaged:
            ref.game.write_bytes(b"{")
        with monkeypatch.context() as patch:
            patch.setattr(
                Path,
                "open",
                lambda p, mode="r", *a, **k: deny("r" in mode, open_path, p, mode, *a, **k),
            )
            patch.setattr(
                os,
                "open",
                lambda p, flags, *a, **k: deny(
                    not flags & (os.O_RDWR | os.O_WRONLY), open_descriptor, p, flags, *a, **k
                ),
            )
            assert ref.unit("foe")["strength"] == 3
            assert "Permission denied" in ref.refused("draw")


def test_twenty_writers_at_once_all_get_in(ref):
    with ThreadPoolExecutor(20) as pool:
        done = list(pool.map(lambda _: ref.process("set spare strength +1"), range(20)))
    assert [(each.returncode, each.stderr) for each in done] == [(0, b"")] * 20
    assert (ref.unit("spare")["strength"], len(ref("log")["entries"])) == (60, 22)


def test_no_lock_is_held_at_a_prompt_and_a_change_meanwhile_is_noticed(ref):
    ref("set game real-dice yes")

    def ask(_request):
        ref("note meanwhile")
        return [6]

    with pytest.raises(UmpireError, match="changed from elsewhere"):
        transaction.change(
            Store(ref.game, print),
            lambda table: table.dice.d6("test"),
            transaction.Command(ask=ask),
        )
    assert ref("log")["entries"][-1]["text"] == "meanwhile"
