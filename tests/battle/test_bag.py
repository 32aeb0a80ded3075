"""The bag, and stop chits in a bag or a cup."""

from collections import Counter
from fractions import Fraction

import pytest

from tests.referee import clock, words_in
from tests.scenarios import A_WHOLE_TURN, battle, chit_battle, unit


def bag(stops=0, **more):
    """Three tokens for Red, and two for Blue."""
    red = [unit("r1"), unit("r2"), unit("r3")]
    blue = [unit("b1"), unit("b2", strength=40), unit("late", arrives=2)]
    return battle(red, blue, activation="bag", rules={"chits": {"stop_chits": stops}}, **more)


def inside(ref):
    return Counter(chit["side"] or chit["kind"] for chit in ref.status["cup"]["inside"])


def test_the_bag_holds_a_token_for_each_unit_on_the_table_but_the_commanders(ref):
    ref.start(bag())
    assert inside(ref) == {"Red": 3, "Blue": 2}
    ref("advance-time")
    assert inside(ref) == {"Red": 3, "Blue": 3}
    ref("add unit Fresh --side red")
    assert inside(ref) == {"Red": 4, "Blue": 3}


@pytest.mark.parametrize("deed", ["move r2", "fire r2 b1 --dice 1", "melee r2 b1 --dice 1,1"])
def test_the_first_to_act_uses_the_token(ref, deed):
    ref.start(bag())
    assert ref("draw red")["may_act"] == ["r1", "r2", "r3"]
    assert ref(deed)["warnings"] == []
    assert ref("draw blue")["may_act"] == ["b1", "b2"]  # to be attacked is not to act
    assert ref("draw red")["may_act"] == ["r1", "r3"]


def test_one_unit_may_move_and_fire_on_a_token_but_a_second_is_warned(ref):
    ref.start(bag())
    assert ref("draw red", "move r1", "fire r1 b1 --dice 1")["warnings"] == []
    assert ref("move r2")["warnings"]
    assert ref("draw red", "move r1")["warnings"]


def test_a_unit_that_acted_without_a_token_has_acted_all_the_same(ref):
    ref.start(bag(1))
    ref("fire r1 b1 --dice 1")
    assert ref("draw red")["may_act"] == ["r2", "r3"]
    assert "r1" not in ref("draw stop")["never_acted"]


def test_a_commander_needs_no_token_and_uses_none(ref):
    ref.start(bag())
    assert ref("draw red", "move rex")["warnings"] == []
    assert ref("move r1")["warnings"] == []


def test_an_empty_bag_ends_the_turn_and_the_next_draw_fills_it(ref):
    ref.start(bag())
    draws = [ref("draw") for _ in range(5)]
    assert Counter(each["chit"]["side"] for each in draws) == {"Red": 3, "Blue": 2}
    assert [each["turn_complete"] for each in draws] == [False] * 4 + [True]
    opened = ref("draw blue")
    assert (opened["turn_opened"], clock(opened)) == (True, (1, "10:30"))
    assert opened["may_act"] == ["b1", "b2", "late"]


def test_a_lost_units_token_leaves_unless_it_was_used(ref):
    ref.start(bag())
    ref("draw red", "move r1", "set r1 strength 0")
    assert inside(ref)["Red"] == 2
    ref("set r2 strength 0")
    assert inside(ref)["Red"] == 1
    ref("undo")
    assert inside(ref)["Red"] == 2
    ref("redo", "advance-time")
    assert inside(ref)["Red"] == 1


def test_losing_the_last_unit_that_has_a_token_ends_the_turn(ref):
    ref.start(bag())
    ref("draw blue", "move b2", "draw red", "draw red", "draw red", "set b1 strength 0")
    assert ref("draw")["turn_opened"]


def test_a_real_token_that_cannot_be_in_the_bag_is_refused_unless_overruled(ref):
    ref.start(bag())
    ref("draw blue", "draw blue")
    assert "--overrule" in ref.refused("draw blue")
    assert ref("draw blue --overrule")["chit"]["side"] == "Blue"
    assert inside(ref) == {"Red": 3}
    ref.refused("draw green")
    ref.refused("draw stop")


def test_undo_puts_a_token_back_and_amend_changes_it(ref):
    ref.start(bag())
    ref("draw red", "amend draw blue")
    assert inside(ref) == {"Red": 3, "Blue": 1}
    ref("draw red", "move r1", "undo 2")
    assert ref("draw red")["may_act"] == ["r1", "r2", "r3"]


def test_a_token_says_whose_go_it_is(ref):
    scenario = bag()
    scenario["sides"][0]["player"] = "Ada"
    ref.start(scenario)
    assert (ref("draw red")["player"], ref("draw blue")["player"]) == ("Ada", None)


def test_a_bag_has_event_chits_only_for_events_of_its_own(ref):
    ref.start(bag(hours=2))
    assert "event" not in inside(ref)
    ref.start(bag(hours=2, events=[{"name": "Rain"}, {"name": "Hail"}]), "--replace")
    assert inside(ref)["event"] == 2


def test_a_step_puts_a_token_in_for_this_turn_alone(ref):
    ref.start(bag(tables={"luck": [{"text": "Dash", "then": {"activations": 1}}, "Nothing"]}))
    ref("test luck rex --dice 1")
    assert inside(ref)["Red"] == 4
    ref("advance-time")
    assert inside(ref)["Red"] == 3


def test_the_odds_of_a_draw_are_the_shares_of_what_is_left(ref):
    ref.start(bag(2))
    odds = ref("draw red", "draw stop", "odds draw")
    assert sorted(Fraction(each["chance"]) * 5 for each in odds["outcomes"]) == [1, 2, 2]


def test_the_last_stop_chit_ends_the_turn_and_says_who_never_acted(ref):
    ref.start(bag(2))
    first = ref("draw red", "move r1", "draw stop")
    assert (first["chit"]["kind"], first["turn_complete"], first["may_act"]) == ("stop", False, [])
    panel = words_in(ref.panel("draw stop"))
    assert "Never acted R2 (r2), R3 (r3), B1 (b1) and B2 (b2)" in panel
    assert ref("draw red")["turn_opened"]
    assert inside(ref) == {"Red": 2, "Blue": 3, "stop": 2}


def test_a_bag_with_only_stop_chits_left_is_as_good_as_empty(ref):
    ref.start(bag(2))
    assert ref(*["draw red"] * 3, *["draw blue"] * 2)["turn_complete"]


def test_a_stop_chit_ends_the_activation_before_it(ref):
    ref.start(bag(2))
    assert ref("draw red", "draw stop", "move r1")["warnings"]


def test_stop_chits_work_in_a_cup_and_use_no_activation(ref):
    ref.start(chit_battle(rules={"chits": {"stop_chits": 2}}))
    assert inside(ref)["stop"] == 2
    assert ref("draw stop", *A_WHOLE_TURN)["turn_complete"]
    last = ref("draw van", "move r1", "draw stop", "draw stop")
    assert (last["turn_complete"], last["clock"]["turn"]) == (True, 2)
    assert {"r3", "b1"} <= set(last["never_acted"])
    assert not {"r1", "rex"} & set(last["never_acted"])


def test_a_stop_on_the_last_turn_ends_the_battle(ref):
    ref.start(bag(1, hours=1))
    ref("draw stop")
    assert not ref.status["over"]
    ref("draw stop", "draw")
    assert ref.status["over"]


def test_a_cup_has_no_stop_chits_unless_they_are_asked_for(ref):
    ref.start(chit_battle())
    assert "stop" not in inside(ref)


def test_a_bag_is_called_a_bag(ref):
    ref.start(bag())
    ref("draw blue", "draw blue")
    said = ref.panel("status") + ref.panel("check scenario.yaml") + ref.refused("draw blue")
    assert "the cup" not in said


def test_a_token_lets_nobody_act_once_all_have_unless_a_step_put_it_in(ref):
    ref.start(bag(tables={"zeal": [{"text": "Zeal", "then": {"activations": 1, "who": "blue"}}]}))
    assert ref("draw blue", "move b1,b2", "draw blue")["may_act"] == []
    assert ref("test zeal", "draw blue")["may_act"] == ["b1", "b2"]


@pytest.mark.parametrize(("activation", "draw"), [("bag", "draw red"), ("cards", "draw red m")])
def test_a_marker_that_ends_on_activation_does_not_keep_its_unit_from_one(ref, activation, draw):
    stun = {"stun": {"forbids": ["act"], "lasts": "activation"}, "rout": {"forbids": ["act"]}}
    ref.start(bag(markers=stun) | {"activation": activation})
    assert ref("mark r1 stun", "mark r2 rout", draw)["may_act"] == ["r1", "r3"]
    assert ref("move r1")["warnings"] == []
    assert ref.unit("r1")["markers"] == []


def test_a_bag_with_events_and_no_planned_length_has_event_chits(ref):
    ref.start(bag(events=["Rain"]))
    assert inside(ref)["event"] > 0
