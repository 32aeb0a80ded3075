"""Where a marker shows, and where a secret one does not."""

import pytest

from tests.markers.marked import MARKERS, face_to_face, markers
from tests.referee import words_in
from tests.scenarios import chit_battle


def test_it_shows_in_status_on_the_map_and_on_the_screen(ref):
    ref.start(face_to_face())
    for view in ("status", "map", "screen"):
        assert "marker" not in ref.panel(view).lower()
    ref("mark foot disordered", "mark everyone prone")
    for view in ("status", "map", "screen"):
        panel = ref.panel(view, 40)
        assert ("disordered" in panel, "prone" in panel) == (True, True), view
        assert max(map(len, panel.splitlines())) <= 40


@pytest.mark.parametrize("place", ["top", "rules"])
def test_rules_and_print_show_a_scenarios_own_markers(ref, place):
    given = {"markers": MARKERS}
    ref.start(chit_battle(**(given if place == "top" else {"rules": given})))
    ref("print --out kit.html")
    for text in (ref.panel("rules"), ref.files()["kit.html"].decode()):
        assert [name for name in MARKERS if name not in text] == []


def players_views(ref):
    ref("report --players --out story.html")
    views = ["screen", "screen --json", "log --players --json", "map --players --json"]
    views += ["screen --as red --json", "log --as red --json", "report --as blue"]
    return [*map(ref.panel, views), ref.files()["story.html"]]


@pytest.mark.parametrize(
    ("secret", "afterwards"),
    [
        ("mark foot,blue cursed --fire -1 --secret", []),
        ("mark everyone cursed --fire -1 --for use --secret", ["fire foot foe --dice 1"]),
        ("mark red,foe cursed --for 1h --secret", ["advance-time"]),
        ("mark foot cursed --move -1 --for activation --secret", ["move foot C3"]),
        ("mark foot pin --secret", ["mark foot pin"]),
        ("mark foot cursed --secret", ["set foot markers none"]),
    ],
)
def test_a_secret_marker_changes_nothing_that_the_players_see(ref, other, secret, afterwards):
    ref.start(face_to_face())
    other.start(face_to_face())
    other(secret)
    assert markers(other) != markers(ref)
    for command in afterwards:
        ref(command)
        other(command)
    assert players_views(other) == players_views(ref)


@pytest.mark.parametrize(
    ("effect", "afterwards"),
    [
        ("--forbids move", "move foot C3 --overrule"),
        ("--max-range 1", "fire foot foe --dice 1 --overrule"),
        ("--fire -1", "mark foot cursed"),
        ("--fire -1", "unmark foot cursed"),
        ("--fire -1", "set foot strength 0"),
    ],
)
def test_no_ruling_renewal_or_removal_names_a_secret_marker(ref, effect, afterwards):
    ref.start(face_to_face())
    ref(f"mark foot cursed {effect} --secret", afterwards)
    assert "cursed" not in str(players_views(ref))


@pytest.mark.parametrize("command", ["skill-check --who mira", "door force gate --who mira"])
def test_a_members_secret_marker_is_not_named_to_the_players(ref, party, command):
    ref("mark mira cursed --check -1 --steps -1 --secret", command, "print --out kit.html")
    for view in ("screen", "log --players", "report --players"):
        assert "cursed" not in ref.panel(view) + ref.panel(f"{view} --json")
    assert b"cursed" not in ref.files()["kit.html"]


def test_a_groups_marker_says_whom_it_has_left_but_not_one_who_is_hidden(ref, armies):
    ref("hide r3", "mark red prone", "unmark r2 prone", "unmark r3 prone")
    assert "prone: Red but for R2 and R3" in words_in(ref.panel("screen --as red"))
    assert "prone: Red but for R2" in words_in(ref.panel("screen"))
    assert "and R3" not in words_in(ref.panel("screen"))
