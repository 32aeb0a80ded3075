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
from umpire.core import limits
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

def halting_write(path, data, mode, permissions=None):
    write(path, data[: len(data) // 2], mode, permissions)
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


@pytest.mark.long
@pytest.mark.parametrize(
    ("command", "mishap"),
    [
        pytest.param("set foe strength 1", None, id="change"),
        pytest.param("amend set foe strength 1", None, id="amend"),
        pytest.param("undo", None, id="undo"),
        pytest.param("start-battle wolf-pass --seed 1", None, id="new_game"),
        pytest.param("set foe strength 1", "no journal", id="no_journal"),
        pytest.param("set foe strength 1", "damaged game", id="damaged_game"),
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
        argv = [sys.executable, "-c", DYING, str(step), "--json", *command.split()]
        env = {**os.environ, "PYTHONPATH": str(PROJECT)}
        done = subprocess.run(argv, input=b"", capture_output=True, env=env, cwd=ref.folder)
        code = done.returncode
        ref("note afterwards", "undo")
        seen.append([before, after].index(ref.position))
        ref.game.unlink()
        ref("status")
        assert ref.position == [before, after][seen[-1]], "the journal must rebuild it too"
        if code != 9:
            break
    assert (code, seen[0], seen[-1], seen) == (0, 0, 1, sorted(seen))


@pytest.mark.long
def test_kills_at_random_moments_lose_nothing_that_was_reported_done(tmp_path):
    assert soak(tmp_path / "soak", kills=5, seed=1).reported >= 5


def mishap_for(ref, mishap):
    """Leave the files in need of a repair."""
    if mishap == "no game":
        restore(ref, {})
    elif mishap == "no journal":
        ref.journal.unlink()
    elif mishap == "both damaged":
        ref.game.write_bytes(b"{")
        ref.journal.write_bytes(ref.journal.read_bytes() + b"scribble")
    elif mishap == "older copy":
        older = ref.game.read_bytes()
        ref("note later")
        ref.game.write_bytes(older)


def fail_at(patch, step, *, for_good=False):
    """The drive fails at the Nth sync or rename. Returns a list that then says so."""
    calls, failed, sync, replace = count(), [], files._sync, os.replace

    def failing(call, *args):
        if next(calls) == step or (failed and for_good):
            failed.append(call)
            raise OSError(errno.ENOSPC, "No space left on device")
        return call(*args)

    patch.setattr(files, "_sync", lambda *args: failing(sync, *args))
    patch.setattr(os, "replace", lambda *args: failing(replace, *args))
    return failed


def without_the_lock(saved):
    return {name: data for name, data in saved.items() if not name.endswith(".lock")}


@pytest.mark.long
@pytest.mark.parametrize("for_good", [False, True])
@pytest.mark.parametrize(
    ("command", "mishap"),
    [
        ("draw", None),
        ("undo", None),
        ("draw", "no journal"),
        ("draw", "both damaged"),
        ("draw", "older copy"),
        ("start-battle", None),
        ("start-battle", "no game"),
        ("start-battle", "no journal"),
        ("report --out notes.md", None),
        ("new mine.yaml", None),
    ],
)
def test_nothing_was_changed_is_true_wherever_the_drive_fails(
    ref, monkeypatch, command, mishap, for_good
):
    mishap_for(ref, mishap)
    ref.write("my notes", "notes.md")
    saved, refusals = without_the_lock(ref.files()), 0
    for step in count():
        restore(ref, saved)
        with monkeypatch.context() as patch:
            failed = fail_at(patch, step, for_good=for_good)
            answer = ref.type(command)
        now = without_the_lock(ref.files())
        if not failed:
            break
        if answer.code == 0 or "kept as" in answer.err:  # it was done, or the repair was
            assert now != saved
        elif "Nothing was changed" in answer.err:
            assert (now, "No space left" in answer.err) == (saved, True)
            refusals += 1
        else:
            assert (for_good, "stopped part-way" in answer.err) == (True, True)
            assert set(saved.values()) <= set(now.values()), "every file is still somewhere"
    assert answer.code == 0
    assert refusals or not for_good  # a repair that fails only once is made at the second try


@pytest.fixture
def held_open(monkeypatch):
    """Windows does not replace a file that is open. Elsewhere that refusal is imitated."""
    replace = os.replace

    def hold(path):
        def refusing(source, target):
            if path.name in (Path(source).name, Path(target).name):
                raise PermissionError(errno.EACCES, "Access is denied", source, None, target)
            replace(source, target)

        if os.name != "nt":
            monkeypatch.setattr(os, "replace", refusing)
        return path.open("rb")

    return hold


@pytest.mark.parametrize(
    ("command", "held"),
    [
        ("start-battle", "umpire-game.journal.jsonl"),
        ("start-battle", "umpire-game.json"),
        ("draw", "umpire-game.json"),
        ("report --out notes.md", "notes.md"),
    ],
)
def test_a_file_that_another_program_holds_open_is_named(ref, held_open, command, held):
    ref.write("my notes", "notes.md")
    with held_open(ref.folder / held):
        assert f"another program has {held} open" in ref.refused(command)


@pytest.mark.long
def test_a_game_too_big_to_open_again_is_refused_at_the_start(ref):
    text = "x" * limits.TEXT_LETTERS
    events = [
        f"{{name: e0, text: &t {text}}}",
        *(f"{{name: e{n}, text: *t}}" for n in range(1, 3400)),
    ]
    ref.write(f"name: Big\nsides: [{{name: A}}, {{name: B}}]\nevents: [{', '.join(events)}]\n")
    assert "32 MiB" in ref.refused("start-battle scenario.yaml")


def test_no_later_command_makes_a_game_too_big_to_open(ref, monkeypatch):
    monkeypatch.setattr(limits, "GAME_BYTES", ref.game.stat().st_size + 1000)
    assert "could not be opened again" in ref.refused(f"remind 1h {'x' * 2000}")
    ref("remind 1h short", "undo")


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
    open_descriptor = os.open

    def read_only(path, flags, *args, **options):
        if flags & (os.O_RDWR | os.O_WRONLY):
            raise PermissionError(errno.EACCES, "Permission denied")
        return open_descriptor(path, flags, *args, **options)

    for damaged in (False, True):
        if damaged:
            ref.game.write_bytes(b"{")
        with monkeypatch.context() as patch:
            patch.setattr(os, "open", read_only)
            assert ref.unit("foe")["strength"] == 3
            assert "Permission denied" in ref.refused("draw")


@pytest.mark.long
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
