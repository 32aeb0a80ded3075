"""Whatever has a name that Umpire wants, and was not written by it, survives."""

import os

import pytest

from tests.referee import words_in
from tests.scenarios import battle

MINE = b"A week of my own work.\n"
DOCUMENTS = [("report", ".md"), ("report", ".html"), ("print", ".html"), ("schema", ".json")]
needs_links = pytest.mark.skipif(os.name == "nt", reason="Windows makes links only for an admin")


@pytest.fixture
def ref(ref):
    ref.start(battle())
    return ref


@pytest.mark.parametrize(("command", "ending"), DOCUMENTS)
def test_a_document_keeps_the_file_that_had_its_name(ref, command, ending):
    name, kept = f"notes{ending}", f"notes.kept-2{ending}"
    for each in (name, f"{name}.tmp", f"notes.kept-1{ending}"):
        ref.write(MINE + each.encode(), each)
    before = ref.files()
    assert ref(f"{command} --out {name}")["previous_file"] == kept
    after = ref.files()
    assert MINE not in after.pop(name)
    assert after == {kept if each == name else each: data for each, data in before.items()}


@pytest.mark.parametrize(("command", "ending"), DOCUMENTS)
def test_umpires_own_document_is_replaced_until_it_is_edited(ref, command, ending):
    name = f"story{ending}"
    again = f"{command} --out {name}"
    assert ref(again)["previous_file"] is None
    assert ref("set foe name Enemy", again)["previous_file"] is None
    ref.write(ref.files()[name].replace(b"\n", b"\r\n"), name)
    assert "kept" not in ref.panel(again)
    ours = ref.files()[name]
    for n, edited in enumerate([ours.replace(b"e", b"E", 1), ours + MINE, ours[:-30]], 1):
        ref.write(edited, name)
        assert f"kept as story.kept-{n}{ending}" in words_in(ref.panel(again))
        assert ref.files()[f"story.kept-{n}{ending}"] == edited


def test_a_document_never_takes_the_place_of_a_game_or_a_folder(ref):
    (ref.folder / "notes.md").mkdir()
    assert "saved game" in ref.refused("schema --out umpire-game.json")
    assert ".json" in ref.refused("schema --out scenario.yaml", 2)
    assert "not a file" in ref.refused("report --out notes.md")


def test_a_document_can_go_in_the_home_folder(ref, other, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(other.folder))
    assert (other.folder / "x.md").samefile(ref("report --out ~/x.md")["file"])


@needs_links
def test_a_document_is_written_through_a_link(ref, other):
    other.write(MINE, "real.md")
    (ref.folder / "link.md").symlink_to(other.folder / "real.md")
    ref("report --out link.md")
    assert (ref.folder / "link.md").is_symlink()
    assert (other.files()["real.kept-1.md"], other.files()["real.md"][:6]) == (MINE, b"# Test")


def test_no_working_file_or_copy_takes_a_name_that_is_in_use(ref):
    endings = ["lock", "tmp", "0.tmp", "1.tmp", "1-1.tmp", "2.tmp", "journal", "damaged-1"]
    names = [f"umpire-game.json.{ending}" for ending in [*endings, "damaged-2.tmp"]]
    names += ["umpire-game.journal.jsonl.tmp", "umpire-game-1.journal.jsonl", "umpire-game-2.json"]
    names += ["umpire-game-3.json.tmp", "umpire-game-3.journal.jsonl.tmp"]
    for name in names:
        ref.write(MINE, name)
    ref("draw")
    ref.game.write_bytes(b"{")
    assert ref("undo", "start-battle")["previous_game"] == "umpire-game-3.json"
    assert [name for name in names if ref.files().get(name) != MINE] == []


@needs_links
def test_a_link_with_a_working_files_name_is_left_alone(ref, other):
    names = ["umpire-game.json.1.tmp", "umpire-game.json.damaged-1", "umpire-game-1.journal.jsonl"]
    for name in names:
        (ref.folder / name).symlink_to(other.folder / name)
    ref.game.write_bytes(b"{")
    ref("draw", "start-battle")
    assert ([(ref.folder / name).is_symlink() for name in names], other.files()) == ([True] * 3, {})


@pytest.mark.parametrize("command", ["draw", "start-battle"])
def test_a_file_with_the_journals_name_is_kept(ref, command):
    ref.journal.write_bytes(MINE)
    assert "kept as umpire-game-1.journal.jsonl" in ref.type(command).err
    assert ref.files()["umpire-game-1.journal.jsonl"] == MINE


def test_no_game_is_started_where_something_else_has_the_journals_name(ref):
    ref.write(MINE, "diary.journal")
    (ref.folder / "club.journal").mkdir()
    assert "diary.journal is not a journal" in ref.refused("start-battle --game diary")
    assert "club.journal, which is not a file" in ref.refused("start-battle --game club")
