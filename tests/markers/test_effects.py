"""A marker changes the rolls that it should, and no others."""

import pytest

from tests.markers.marked import allowance, face_to_face, lines, markers
from tests.referee import events
from tests.scenarios import expedition


def test_a_marker_turns_a_hit_into_a_miss_for_its_bearer_alone(ref, armies):
    ref("mark r1 disordered")
    shot = ref("fire r1 b1 --dice 4")  # 4, and 1 for standing still, would hit
    assert (shot["hits"], lines(shot)["disordered"]) == (0, -1)
    assert ref("fire r2 b1 --dice 4,1")["hits"] == 1
    assert ref("fire b2 r1 --dice 4,1")["hits"] == 1


def test_a_marker_counts_in_melee_whether_its_bearer_attacks_or_defends(ref, armies):
    ref("mark r1 disordered")
    fight = ref("melee r1 b1 --dice 5,1")
    assert (lines(fight["attacker"]), lines(fight["defender"])) == ({"disordered": -1}, {})
    fight = ref("melee b1 r1 --dice 1,5")
    assert (lines(fight["attacker"]), lines(fight["defender"])) == ({}, {"disordered": -1})
    assert ref.unit("b1")["strength"] == 4


def test_fired_at_changes_the_dice_of_whoever_shoots_and_not_its_own(ref, armies):
    ref("mark b1 prone")
    assert ref("odds fire r1 b1")["chance"] == "1/6"
    assert ref("odds fire b1 r1")["chance"] == ref("odds fire r1 b2")["chance"] == "1/2"


@pytest.mark.parametrize(
    "command", ["fire r1 b1", "melee b1 r1", "odds fire r1 b1", "odds melee r1 b1"]
)
def test_it_is_a_named_line_in_each_panel_that_it_changes(ref, armies, command):
    ref("mark r1 disordered", "mark r1 winded")
    panel = ref.panel(command, 40)
    assert "disordered" in panel
    assert "winded" not in panel
    assert max(map(len, panel.splitlines())) <= 40


def test_the_odds_of_a_melee_name_the_defenders_marker_too(ref, armies):
    ref("mark b1 disordered")
    assert "disordered" in ref.panel("odds melee r1 b1")


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_max_range_caps_a_shot_and_never_lengthens_one(ref, grid):
    ref.start(face_to_face(grid))
    ref("mark foot dazzled")
    assert "dazzled" in ref.refused("fire foot foe")
    assert ref("fire foe foot --dice 1")["range"] == 2
    ref("set foot at C1", "set foe at C5", "mark foe keen --max-range 9")
    assert "range is 3" in ref.refused("fire foe foot")


def test_move_adds_areas_and_never_leaves_fewer_than_none(ref, armies):
    ref("mark r1 swift --move +2", "mark r2 bogged --move -5")
    assert [allowance(ref(f"move {each}")) for each in ("r1", "r2", "b1")] == [4, 0, 2]


@pytest.mark.parametrize("forbids", ["move", "fire", "melee", "act"])
def test_forbids_refuses_that_deed_alone_until_overruled(ref, armies, forbids):
    ref(f"mark r1 dazed --forbids {forbids}")
    for command in ("fire r1 b1 --dice 1", "melee r1 b1 --dice 1,1", "move r1"):
        if forbids in ("act", command.split()[0]):
            assert "dazed" in ref.refused(command)
            assert events(ref(f"{command} --overrule"), "ruling")
        else:
            assert not events(ref(command), "ruling")


def test_a_unit_that_may_not_act_still_defends_itself_and_retreats(ref, armies):
    ref("mark r1 dazed --forbids act")
    assert ref("melee b1 r1 --dice 1,6,1")["defender"]["hits"] == 1
    ref("fire b2 r1 --dice 6,6", "retreat r1")
    assert ref.unit("r1")["strength"] == 4


def test_a_draw_leaves_out_a_unit_that_may_not_act(ref, armies):
    ref("mark r1 dazed --forbids act")
    assert "r1" not in str(ref("draw van")["may_act"])


def test_a_chit_that_lets_nobody_act_names_the_marker_in_the_way(ref, armies):
    ref("mark r1 dazed --forbids act")
    assert "dazed" in ref.panel("draw r1")


def test_steps_and_check_change_a_members_roll(ref, party):
    ref("mark mira blessed", "mark wen lucky")
    assert ref("skill-check --who mira")["rolls"][0]["sides"] == 7
    assert ref("skill-check --who osric")["rolls"][0]["sides"] == 6
    assert "blessed" in ref.panel("odds skill-check --who mira --rating 2")
    assert "lucky" in ref.panel("skill-check --who wen")
    assert ref("skill-check --who wen --rating 2 --dice 4,4")["success"]  # one figure needs a 10
    assert not ref("skill-check --who osric --rating 2 --dice 4,4")["success"]


def test_a_marker_on_the_whole_party_counts_when_nobody_is_named(ref, party):
    ref("mark party lucky")
    assert ref("skill-check --rating 2 --dice 4,4")["success"]


def test_one_members_marker_does_not_count_when_nobody_is_named(ref, party):
    ref("mark wen lucky")
    assert not ref("skill-check --rating 2 --dice 4,4")["success"]


@pytest.mark.parametrize(("place", "counts"), [("outdoors", True), ("underground", False)])
def test_the_night_counts_out_of_doors_when_nobody_is_named(ref, place, counts):
    ref.start(expedition(place, rules={"night": {"check": -1}}))
    ref("advance-time --until 23:00 --through")
    assert ("night" in lines(ref("skill-check --dice 4,4"))) == counts


def test_conditions_are_markers(ref, party):
    ref("set wen conditions blessed", "mark wen poisoned")
    assert markers(ref) == {"wen": {"blessed": 1, "poisoned": 1}}
    assert ref.party["members"][2]["conditions"] == ["blessed", "poisoned"]
    assert ref("skill-check --who wen")["rolls"][0]["sides"] == 7
