"""Ways in which a secret could get out sideways. Each is two games that must look the same."""

import pytest

from tests.fog.routes import ROOM, WHOLE_VIEW, assert_alike, differences
from tests.fog.views import foggy, heard, known, screen, with_side
from tests.scenarios import unit

MILL = {"id": "mill", "name": "Mill", "at": "L12", "each_turn": 1, "held_by": "Blue"}
EITHER_WAY = pytest.mark.parametrize("fog", [True, False], ids=["fog", "hidden"])


def ghost(at="L11", **more):
    return unit("ghost", at=at, hidden=True, **more)


def front(*more_red, blue=(), **more):
    """Foot and Foe face each other, three areas apart."""
    return foggy([unit("foot", at="A1"), *more_red], [unit("foe", at="A4"), *blue], **more)


@pytest.fixture
def alike(ref, other):
    """A command in a list is for the first game alone."""

    def check(one, two, *commands, viewers=("Blue", ROOM)):
        ref.start(one)
        other.start(two or one)
        for command in commands:
            if isinstance(command, list):
                ref(*command)
            else:
                ref(command)
                other(command)
        for viewer in viewers:
            assert_alike(ref, other, viewer, WHOLE_VIEW)

    return check


def test_totals_leave_out_hidden_units(alike):
    two = front(ghost(strength=9), fog=False)
    alike(front(ghost(), fog=False), two, ["set ghost strength 1"], "score blue 1", "end")


def test_a_hidden_unit_that_acts_is_not_counted_off_the_card(alike):
    alike(front(ghost(), fog=False, activation="cards"), None, "draw red 2", ["move ghost L10"])


def test_an_enemy_in_sight_keeps_his_exact_strength(alike):
    one, two = (front(unit("big", at="B4", strength=n)) for n in (8, 12))
    alike(one, two, "fire foe big --dice 6,1", "melee big foe --dice 1,6,1", "end --winner blue")


@EITHER_WAY
def test_banked_points_do_not_tell_of_an_objective_taken_unseen(alike, fog):
    scenario = front(ghost(), fog=fog, objectives=[MILL])
    alike(scenario, None, ["move ghost L12"], "advance-time 2 turns")


@EITHER_WAY
def test_the_verdict_does_not_tell_of_what_happened_unseen(alike, fog):
    scenario = front(ghost(), fog=fog, objectives=[MILL | {"points": 1}])
    alike(scenario, None, ["move ghost L12", "set ghost strength 1"], "score blue 9", "end")


def test_the_verdict_names_the_true_winner(ref):
    ref.start(front(ghost(), fog=False, objectives=[MILL | {"points": 1}]))
    ref("move ghost L12", "end")
    assert screen(ref, "Blue")["result"]["verdict"] == "Victory goes to Red"


@EITHER_WAY
def test_a_side_that_comes_late_does_not_know_what_was_taken_unseen(alike, fog):
    scenario = with_side(front(ghost(), fog=fog, objectives=[MILL]), "Late", [unit("x", arrives=2)])
    scenario["sides"][2]["general"]["arrives"] = 2
    alike(scenario, None, ["move ghost L12"], "advance-time", viewers=["Late"])


def test_a_side_that_changes_its_team_learns_nothing_by_it(alike):
    scenario = with_side(front(ghost(), objectives=[MILL]), "Green", [unit("x")], team="Blue")
    alike(scenario, None, ["move ghost L12"], "set green team none", viewers=["Green"])


def test_a_message_does_not_move_the_dice_of_another(alike):
    send = "Come --delay '1d100 minutes'"
    secrets = [f"send rex foot {send}", "roll d6 --secret"]
    alike(front(), None, secrets, f"send bey foe {send}", "advance-time --through")


def test_an_enemy_test_does_not_move_the_dice_of_a_later_hit(ref, other):
    for each in (ref, other):
        each.start(front(tables={"omens": ["Good", "Bad"]}))
        each("set foe fire-dice 9")
    ref("test omens foot")
    assert ref("fire foe foot --mod 9")["rolls"] == other("fire foe foot --mod 9")["rolls"]


@EITHER_WAY
def test_a_hit_on_an_unseen_unit_does_not_move_the_open_dice(alike, fog):
    one, two = (front(ghost(at), fog=fog) for at in ("A6", "L11"))
    alike(one, two, "fire foe A6 --mod 9", "fire foe foot", "fire foot foe")


def test_a_label_does_not_tell_of_an_unseen_twin(alike):
    twin = front(unit("twin", at="L12", name="Foot"), activation="chits")
    fight = ["fire foot foe --dice 1", "fire foe foot --dice 6,1", "melee foot foe --overrule"]
    alike(twin, front(activation="chits"), "draw foot", *fight)


def test_twins_are_still_told_apart_for_their_own_side(ref):
    ref.start(front(unit("twin", at="L12", name="Foot")))
    ref("fire foot foe --dice 1")
    assert heard(ref, "Red", "fire") == ["Foot (foot) fires at Foe and misses."]


@EITHER_WAY
def test_a_ruling_does_not_name_the_unseen_unit_that_called_for_it(alike, fog):
    one, two = (front(ghost(at), fog=fog) for at in ("A3", "L11"))
    alike(one, two, "fire foe A1 --overrule --dice 1")


@EITHER_WAY
@pytest.mark.parametrize("deed", ["move ghost L10", "send rex foot Run"])
def test_a_ruling_does_not_tell_that_something_was_done_unseen(alike, fog, deed):
    alike(front(ghost(), fog=fog), None, "end", [f"{deed} --overrule"])


def test_a_ruling_on_what_all_can_see_is_public(ref):
    ref.start(front(ghost(), fog=False))
    ref("melee foot foe --overrule")
    assert len(heard(ref, ROOM, "ruling")) == 1


def test_a_player_with_the_name_of_an_enemy_side_does_not_share_its_view(ref):
    ref.start(front(ghost(player="Blue")))
    assert "ghost" not in known(ref, "Blue")
    assert "blue-reserve" not in known(ref, "Blue (player)")


def test_shading_is_refused_to_a_player(ref):
    ref.start(front())
    ref.refused("map foe --as blue", code=2)


def test_a_thing_in_plain_sight_is_no_secret(ref, other):
    ref.start(front())
    other.start(front(unit("more", at="B1")))
    assert differences(ref, other, "Blue", WHOLE_VIEW)


@EITHER_WAY
def test_an_objective_does_not_tell_who_starts_on_it_unseen(alike, fog):
    free = [{"name": "Mill", "at": "L12"}]
    alike(*(front(ghost(at), fog=fog, objectives=free) for at in ("L12", "L11")))


@EITHER_WAY
def test_the_label_of_a_hidden_unit_does_not_tell_of_a_twin_among_the_enemy(alike, fog):
    own = [unit("spy", at="B4", hidden=True)]
    alike(*(front(ghost(name=it), blue=own, fog=fog) for it in ("Spy", "Ghost")))


def test_a_lost_contact_stays_when_its_unit_is_removed(alike):
    alike(front(unit("scout", at="B4")), None, "set scout at L12", ["remove scout"])


def test_the_removal_of_a_hidden_brigade_is_not_told(alike):
    scenario = front(fog=False)
    scenario["sides"][0]["brigades"] = [{"name": "Van", "hidden": True, "units": [unit("x")]}]
    alike(scenario, None, ["remove van"])


@pytest.mark.parametrize("correction", ["set mill held-by blue", "set blue score +1"])
def test_a_correction_does_not_tell_what_had_been_taken_unseen(alike, correction):
    scenario = front(ghost(), objectives=[MILL | {"points": 1}])
    alike(scenario, None, ["move ghost L12", "move ghost L11"], correction)


def test_a_ruling_on_a_test_does_not_name_a_reinforcement(ref):
    ref.start(front(unit("cousins", arrives=5), fog=False, tables={"nerve": ["Holds", "Runs"]}))
    ref("test nerve cousins --overrule")
    assert "Cousins" in ref.panel("log")
    assert "Cousins" not in ref.panel("log --players")


def test_a_twin_in_sight_is_told_apart_and_an_enemy_learns_nothing_by_it(ref, alike):
    seen, unseen = (front(blue=[unit("twin", at=at, name="Foot")]) for at in ("B4", "L12"))
    ref.start(seen)
    fired = ref("fire foot twin --dice 1 --overrule")["events"]
    assert "Foot (Red) fires at Foot (Blue) and misses." in [it["text"] for it in fired]
    assert heard(ref, "Red", "fire") == ["Foot (Red) fires at Foot and misses."]
    alike(unseen, front(blue=[unit("twin", at="L12")]), "move foot A2", viewers=("Red", ROOM))
