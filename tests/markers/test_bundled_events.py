"""The events that come with Umpire apply themselves."""

import pytest

from tests.markers.marked import allowance, lines, losses, markers
from tests.referee import words_in
from tests.scenarios import chit_battle, field, unit

APPLIED = {"chits": {"apply_events": True}}

# Umpire's own dozen


@pytest.fixture
def dozen(ref):
    """Foot has fired, foe has moved and lost a point, and each has the other in range."""
    red, blue = [unit("foot", at="C2", facing="north")], [unit("foe", at="C6", facing="south")]
    scenario = field(red, blue) | {"activation": "chits", "hours": 3, "rules": APPLIED}
    scenario["sides"][1]["units"] = blue
    ref.start(scenario)
    ref("move foe C5", "fire foot foe --dice 6,1")


def chances(ref, deed="fire"):
    return [ref(f"odds {deed} {pair}")["chance"] for pair in ("foot foe", "foe foot")]


def test_a_downpour_spoils_every_shot_this_turn(ref, dozen):
    ref("draw event sudden downpour")
    assert chances(ref) == ["1/3", "1/6"]
    ref("advance-time")
    assert chances(ref) == ["1/2", "1/2"]


def test_mist_shortens_every_range(ref, dozen):
    ref("draw event drifting mist")
    assert "range is 2" in ref.refused("fire foot foe")
    ref("advance-time", "fire foot foe")


def test_an_order_astray_halts_one_unit(ref, dozen):
    ref("draw event order goes astray")
    assert sorted(ref.type(f"move {each}").code for each in ("foot", "foe")) == [0, 1]


def test_stragglers_return_to_a_unit_that_has_lost_strength(ref, dozen):
    assert losses(ref) == {"foe": 1}
    ref("draw event stragglers return")
    assert losses(ref) == {}


def test_low_ammunition_silences_the_last_to_shoot(ref, dozen):
    ref("draw event ammunition runs low", "fire foe foot --dice 1")
    assert "ammunition" in ref.refused("fire foot foe")


@pytest.mark.parametrize(("event", "areas"), [("a local guide", 3), ("treacherous ground", 1)])
def test_the_ground_changes_the_next_move_alone(ref, dozen, event, areas):
    ref(f"draw event {event}")
    assert [allowance(ref(f"move {each}")) for each in ("foot C3", "foe C6")] == [areas, 2]


def test_turning_on_the_spot_does_not_use_up_the_guide(ref, dozen):
    ref("draw event a local guide", "move foe --facing east")
    assert allowance(ref("move foot C3")) == 3


def test_a_speech_helps_one_unit_in_one_melee(ref, dozen):
    ref("draw event a rousing speech", "set foe at C3")
    for bonus in (1, 0):
        fight = ref("melee foot foe --dice 1,1")
        assert fight["attacker"]["modifier"] + fight["defender"]["modifier"] == bonus


def test_a_false_alarm_sends_one_unit_back(ref, dozen):
    ref("draw event false alarm")
    assert (ref.unit("foot")["at"], ref.unit("foe")["at"]) in [("C1", "C5"), ("C2", "C6")]


@pytest.mark.parametrize(
    ("event", "left"), [("a commander is thrown", [3, 4]), ("a captured dispatch", [4, 5])]
)
def test_one_side_loses_or_gains_an_activation(ref, dozen, event, left):
    ref(f"draw event {event}")
    assert sorted(side["activations_left"] for side in ref.status["sides"]) == left


def test_hotheads_go_further_and_shoot_worse(ref, dozen):
    ref("draw event hotheads")
    assert chances(ref) == ["1/2", "1/6"]
    assert allowance(ref("move foe C4")) == 3


def test_without_the_switch_an_event_is_only_remembered_until_the_turn_ends(ref):
    ref.start(chit_battle())
    ref("draw event sudden downpour")
    assert markers(ref) == {}
    assert "Sudden downpour" in words_in(ref.panel("status"))
    ref("advance-time")
    assert "Sudden downpour" not in words_in(ref.panel("status"))


def test_new_turns_the_switch_on(ref):
    ref("new mine.yaml")
    assert b"apply_events: yes" in ref.files()["mine.yaml"]


# Gallows Heath


@pytest.fixture
def heath(ref):
    ref("start-battle gallows-heath --seed 1")


def test_damp_match_spoils_muskets_and_not_guns(ref, heath):
    ref("draw event damp match")
    assert lines(ref("odds fire l1 c1"))["damp-match"] == -1
    assert "damp-match" not in lines(ref("odds fire c10 l1"))


def test_the_last_squadron_plunders_and_the_last_battery_blows_up(ref, heath):
    ref("move c5", "move c1", "fire c10 l1 --dice 1", "fire c2 l1 --dice 1")
    ref("draw event after the baggage", "draw event powder cart explodes")
    assert (markers(ref), losses(ref)) == ({"c5": {"plundering": 1}}, {"c10": 1})


def test_a_psalm_heals_the_league_and_the_king_heartens_the_crown_once(ref, heath):
    ref(
        "set l2 strength 2",
        "draw event a psalm goes up",
        "choose l2",
        "draw event the king is seen",
    )
    assert losses(ref) == {"l2": 1}
    fights = [ref(f"melee {each} l1 --dice 1,1") for each in ("c1", "c2")]
    assert [each["attacker"]["modifier"] for each in fights] == [1, 0]
