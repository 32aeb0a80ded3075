"""Drives that ignore case, lack locks, hold writes back or keep files private."""

import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import FileLock, Timeout

from tests.scenarios import battle
from umpire.storage.saves import paths

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, and no fcntl")


@pytest.fixture
def ref(ref):
    ref.start(battle())
    ref("note one")
    return ref


def notes(ref, game):
    answer = ref.type(f"log --game {game}")
    assert answer.err == ""
    return [entry["text"] for entry in ref(f"log --game {game}")["entries"][1:]]


def ignores_case(ref):
    return (ref.folder / "SCENARIO.YAML").exists()


def respell(ref, old, new):
    """Where case matters, a rename does what another spelling does elsewhere."""
    if not ignores_case(ref):
        (ref.folder / old).rename(ref.folder / new)


def test_a_games_name_in_capitals_finds_the_same_journal(ref):
    respell(ref, "umpire-game.json", "UMPIRE-GAME.JSON")
    respell(ref, "umpire-game.journal.jsonl", "UMPIRE-GAME.journal.jsonl")
    ref("note two --game UMPIRE-GAME.JSON")
    assert notes(ref, "UMPIRE-GAME.JSON") == ["one", "two"]
    assert len([name for name in ref.files() if "journal" in name]) == 1


@pytest.mark.parametrize("game", ["umpire-game.JSON", "umpire-game.json"])
def test_a_journal_that_was_begun_under_capitals_is_found_by_either_spelling(ref, game):
    respell(ref, "umpire-game.json", game)
    ref.journal.rename(ref.folder / f"{game}.journal")
    ref(f"note two --game {game}")
    assert (notes(ref, game), ref.journal.exists()) == (["one", "two"], False)


@pytest.mark.parametrize("behind", ["umpire-game.json.journal", "umpire-game.journal.jsonl"])
def test_of_two_journals_the_one_in_step_is_used_and_the_other_left(ref, behind):
    older = ref.journal.read_bytes()
    ref("note two")
    shutil.copy(ref.journal, ref.folder / "umpire-game.json.journal")
    ref.write(older, behind)
    assert notes(ref, "umpire-game.json") == ["one", "two"]
    ref("start-battle", "note three")
    assert notes(ref, "umpire-game-1.json") == ["one", "two"]
    assert (notes(ref, "umpire-game.json"), ref.files()[behind]) == (["three"], older)


@pytest.mark.parametrize("games", [["a.json", "a.JSON"], ["a.JSON", "a.json"]])
def test_where_case_matters_two_spellings_are_two_games(ref, games):
    if ignores_case(ref):
        pytest.skip("this drive ignores case")
    for game in games:
        ref(f"start-battle --game {game}", f"note {game} --game {game}")
    assert [notes(ref, game) for game in games] == [[game] for game in games]


def failing_with(name):
    def fail(*_):
        raise OSError(getattr(errno, name), name)

    return fail


@posix_only
@pytest.mark.parametrize("answer", ["ENOTSUP", "ENOLCK", "ENOSYS"])
def test_a_drive_without_locks_saves_and_still_keeps_writers_apart(ref, monkeypatch, answer):
    monkeypatch.setattr("fcntl.flock", failing_with(answer))
    ref.write("mine", "umpire-game.json.in-use")
    names = set(ref.files())
    ref("note two")
    assert (notes(ref, "umpire-game.json"), set(ref.files())) == (["one", "two"], names)
    monkeypatch.setattr(paths, "LOCK_WAIT_SECONDS", 0.05)
    with paths.GamePaths(ref.game).lock(), ThreadPoolExecutor(1) as elsewhere:
        said = elsewhere.submit(ref.refused, "note three").result()
    assert "delete umpire-game.json.in-use-1" in said


def test_the_lock_keeps_out_filelock_which_earlier_releases_take(ref):
    earlier = FileLock(f"{ref.game}.lock", timeout=0)
    with paths.GamePaths(ref.game).lock(), pytest.raises(Timeout):
        earlier.acquire()
    with earlier:
        assert earlier.is_locked


@posix_only
def test_any_other_failure_to_lock_is_a_refusal(ref, monkeypatch):
    monkeypatch.setattr("fcntl.flock", failing_with("EIO"))
    assert "EIO" in ref.refused("note two")


def test_a_drive_that_cannot_sync_still_saves(ref, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing_with("ENOTSUP"))
    ref("note two")
    assert notes(ref, "umpire-game.json") == ["one", "two"]


@posix_only
@pytest.mark.parametrize("call", ["fcntl.fcntl", "os.fsync"])
def test_on_macos_a_save_is_flushed_from_the_drives_cache_if_it_can_be(ref, monkeypatch, call):
    synced = []
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", failing_with("ENOTSUP"))
    monkeypatch.setattr(call, lambda file, *how: synced.append((os.fstat(file).st_ino, *how)))
    ref("note two")
    how = [51] if call == "fcntl.fcntl" else []
    assert synced == [(path.stat().st_ino, *how) for path in (ref.game, ref.journal, ref.folder)]


def modes(ref):
    found = (path for path in ref.folder.glob("umpire-game*") if path.suffix != ".lock")
    return {path.name: path.stat().st_mode & 0o777 for path in found}


@posix_only
def test_a_private_game_stays_private_with_its_journal_and_every_copy(ref):
    ref.game.chmod(0o600)
    ref("draw")
    ref.game.write_bytes(b"{")
    ref("draw")
    ref.game.unlink()
    ref("undo")
    ref.journal.unlink()
    ref("note two", "start-battle", "draw")
    assert list(modes(ref).values()) == [0o600] * 5


@posix_only
def test_a_shared_game_stays_shared_and_a_private_report_private(ref):
    ref("report --out story.md")
    for path, mode in [(ref.game, 0o664), (ref.journal, 0o660), (ref.folder / "story.md", 0o600)]:
        path.chmod(mode)
    ref("draw", "report --out story.md")
    assert modes(ref) == {ref.game.name: 0o664, ref.journal.name: 0o660}
    assert (ref.folder / "story.md").stat().st_mode & 0o777 == 0o600
