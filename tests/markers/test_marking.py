"""Putting a marker on, taking it off, and its ending by itself."""

import pytest

from tests.markers.marked import lines, markers
from tests.referee import events, words_in
from tests.scenarios import A_WHOLE_TURN, battle

# Who bears it


@pytest.mark.parametrize(
    ("who", "bearers"),
    [
        ("r1", {"r1"}),
        ("r1,b2", {"r1", "b2"}),
        ("r1, b2", {"r1", "b2"}),
        ("r1,r1", {"r1"}),
        ("Old Tertio", {"ann", "r1", "r2"}),
        ("wing,gun", {"bob", "r3", "gun"}),
        ("red", {"rex", "ann", "bob", "r1", "r2", "r3", "gun", "mg", "gallop", "cart"}),
    ],
)
def test_who_may_be_a_unit_a_brigade_a_side_or_several(ref, armies, who, bearers):
    ref(f"mark {who} pin")
    assert markers(ref) == {each: {"pin": 1} for each in bearers}
    ref(f"unmark {who} pin")
    assert markers(ref) == {}


def test_a_marker_on_everyone_reaches_a_reinforcement_and_lifts_from_one_unit(ref, armies):
    ref("mark everyone pin", "advance-time", "unmark r1 pin")
    assert {"b3", "r2"} <= set(markers(ref))
    assert "r1" not in markers(ref)


def test_one_unknown_name_among_several_marks_nobody(ref, armies):
    assert "zebra" in ref.refused("mark r1,zebra pin")
    assert "party" in ref.refused("mark party pin")


def test_a_stack_counts_each_one_and_comes_off_one_at_a_time(ref, armies):
    ref("mark r1 pin", "mark r1 pin", "mark van pin")
    assert ref("odds fire r1 b1")["chance"] == "0"
    assert markers(ref)["r1"] == {"pin": 3}
    ref("unmark r1 pin")
    assert ref("odds fire r1 b1")["chance"] == "1/6"
    ref("unmark r1 pin --all")
    assert "r1" not in markers(ref)
    assert markers(ref)["r2"] == {"pin": 1}
    ref.refused("unmark r1 pin")


def test_one_that_does_not_stack_counts_once_however_it_comes(ref, armies):
    ref("mark r1 disordered", "mark r1,van,red,everyone disordered")
    assert ref("odds fire r1 b1")["chance"] == "1/3"


def test_undo_and_amend_take_back_a_marking_of_several(ref, armies):
    ref("mark r1,r2 pin", "amend mark b1 pin")
    assert markers(ref) == {"b1": {"pin": 1}}
    ref("undo")
    assert markers(ref) == {}


def test_set_corrects_a_units_markers(ref, armies):
    ref("mark r1 disordered", "set r1 markers none", "set r1 markers pin,pin")
    assert markers(ref) == {"r1": {"pin": 2}}


def test_a_destroyed_unit_cannot_be_marked(ref, armies):
    ref("set r1 strength 0")
    assert "destroyed" in ref.refused("mark r1 pin")


# Made on the spot


@pytest.mark.parametrize("name", ["low on ammo", "Ünter 混乱", "[bold]x[/]<b>&", "no"])
def test_any_name_makes_a_marker_and_stays_text(ref, armies, name):
    ref(f"mark r1 {name} --fire -2")
    assert lines(ref("odds fire r1 b1"))[name] == -2
    assert name in words_in(ref.panel("screen"))
    ref("report --out story.html")
    assert b"<b>&" not in ref.files()["story.html"]
    ref(f"unmark r1 {name}")
    assert markers(ref) == {}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("disorderd", "disordered"),
        ("disorder", "disordered"),
        ("pinned", "pin"),
    ],
)
def test_a_name_close_to_a_known_one_brings_a_warning(ref, armies, typed, meant):
    assert f'"{meant}"' in " ".join(ref(f"mark r1 {typed}")["warnings"])


def test_a_name_like_no_other_brings_none_and_case_does_not_matter(ref, armies):
    assert ref("mark r1 soaked --fire -1")["warnings"] == []
    ref("mark r2 PIN")
    assert markers(ref)["r2"] == {"pin": 1}


def test_a_flag_changes_a_known_marker_for_that_bearer_alone(ref, armies):
    ref("mark r1 disordered --fire -2", "mark r2 disordered")
    assert [lines(ref(f"odds fire {each} b1"))["disordered"] for each in ("r1", "r2")] == [-2, -1]


def test_a_flag_of_nought_takes_an_effect_away(ref, armies):
    ref("mark r1 disordered --fire 0")
    assert ref("odds fire r1 b1")["chance"] == "1/2"


def test_each_of_a_stack_counts_for_what_it_was_given(ref, armies):
    ref("mark r1 pin", "mark r1 pin --fire -2")
    assert ref("fire r1 b1 --dice 1")["modifier"] == 1 - 1 - 2


@pytest.mark.parametrize("flags", ["--for 0m", "--for 400d", "--for soon"])
def test_a_span_that_cannot_be_is_refused(ref, armies, flags):
    assert "span" in ref.refused(f"mark r1 pin {flags}").lower()


# How long it lasts


def test_turn_ends_with_the_turn_and_says_so(ref, armies):
    ref("mark r1 disordered", "mark r1 pin", *A_WHOLE_TURN)
    assert markers(ref)["r1"] == {"disordered": 1, "pin": 1}  # the last chit is still in play
    assert events(ref("draw r2"), "marker-ends") == [("10:30", "marker-ends")]
    assert markers(ref) == {"r1": {"pin": 1}}
    ref("undo")
    assert "disordered" in markers(ref)["r1"]


def test_a_span_ends_at_its_minute_and_marking_again_renews_it(ref, armies):
    ref("mark r1,r2 prone --for 20m", "advance-time 10m", "mark r2 prone --for 20m")
    assert events(ref("advance-time 9m"), "marker-ends") == []
    assert [time for time, _ in events(ref("advance-time 1h"), "marker-ends")] == ["10:20", "10:30"]


def test_activation_ends_when_its_bearer_is_next_activated(ref, armies):
    ref("mark r1,r3 winded", "draw r2", "advance-time")
    assert set(markers(ref)) == {"r1", "r3"}
    assert events(ref("draw van"), "marker-ends")
    assert set(markers(ref)) == {"r3"}


@pytest.mark.parametrize("activation", ["cards", "none"])
def test_activation_ends_without_chits_too(ref, activation):
    ref.start(battle(activation=activation))
    ref("mark foot dazed --forbids fire --for activation", "advance-time")
    if activation == "cards":
        ref("draw red 1")
    ref("move foot")
    assert markers(ref) == {}


def test_use_is_spent_only_by_a_roll_that_it_changes(ref, armies):
    ref("mark r1 aimed", "odds fire r1 b1", "move r1", "melee r1 b1 --dice 1,1", "advance-time")
    shot = ref("fire r1 b1 --dice 1")
    assert (lines(shot)["aimed"], len(events(shot, "marker-ends"))) == (1, 1)
    assert lines(ref("amend fire r1 b2"))["aimed"] == 1
    assert "aimed" not in lines(ref("fire r1 b1 --dice 1"))


def test_rounds_are_those_of_the_moment_and_it_says_which(ref, party):
    assert "exploration rounds" in words_in(ref.panel("mark mira blessed"))
    ref("fight", "mark wen blessed")
    assert events(ref("fight 6"), "marker-ends") == [("09:07", "marker-ends")]
    assert set(markers(ref)) == {"mira"}


def test_set_corrects_the_height_of_a_stack(ref, armies):
    ref("set r1 markers pin ×3")
    assert markers(ref) == {"r1": {"pin": 3}}
    ref("set r1 markers prone, pin x1")
    assert markers(ref) == {"r1": {"pin": 1, "prone": 1}}
    assert "does not stack" in ref.refused("set r1 markers prone x2")
