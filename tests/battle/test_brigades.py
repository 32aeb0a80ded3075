"""A brigade has losses of its own, and may break."""

import pytest

from tests.referee import events
from tests.scenarios import battle, chit_battle, unit

BREAKS = {"brigade_breaks_at_one_in": 2}


def broken(ref, who="r2"):
    return {"name": "broken", "count": 1} in ref.unit(who)["markers"]


def test_status_gives_each_brigades_units_and_losses_without_its_brigadier(ref):
    ref.start(chit_battle())
    ref("set r1 strength 0", "set r2 strength 3", "set ann strength 1")
    van = ref.status["brigades"][0]
    assert (van["id"], van["units"], van["strength_lost"]) == ("van", ["r1", "r2"], 5)
    assert not broken(ref)


@pytest.mark.parametrize("width", [40, 80])
def test_status_of_a_brigade_shows_its_units_alone(ref, width):
    ref.start(chit_battle())
    panel = ref.panel("status old tertio", width)
    assert [name in panel for name in ("R1", "R2", "R3")] == [True, True, False]
    assert max(map(len, panel.splitlines())) <= width


def test_it_breaks_on_losing_its_share_rounded_up(ref):
    ref.start(chit_battle([unit("r1", strength=5), unit("r2")], rules=BREAKS))
    ref("set r1 strength 1")
    assert not broken(ref)
    ref("fire b1 r2 --dice 6,1")
    assert (broken(ref), broken(ref, "r3")) == (True, False)
    ref("undo")
    assert not broken(ref)


def test_broken_does_what_the_scenario_says(ref):
    ref.start(chit_battle(rules=BREAKS, markers={"broken": {"forbids": ["melee"]}}))
    ref("set r1 strength 0")
    assert "broken" in ref.refused("melee r2 b1")


def test_a_correction_mends_it_and_the_referee_may_rally_it(ref):
    ref.start(chit_battle(rules=BREAKS))
    ref("set r1 strength 0", "set r1 strength 4")
    assert not broken(ref)
    ref("set r1 strength 0", "unmark van broken", "advance-time")
    assert not broken(ref)


def test_units_yet_to_arrive_do_not_prop_it_up(ref):
    ref.start(chit_battle(rules=BREAKS))
    ref("set b1 strength 0")
    assert broken(ref, "b2")


@pytest.mark.parametrize("lifts", [True, False])
def test_reinforcements_lift_exhaustion_unless_the_rules_say_not(ref, lifts):
    red = [unit("foot"), unit("late", strength=20, arrives=2)]
    ref.start(battle(red, rules={"exhaustion_lifts": lifts}))
    assert events(ref("set foot strength 2"), "exhaustion")
    ref("advance-time")
    assert ref.side("Red")["exhausted"] != lifts


def test_a_reinforcement_does_not_rally_it_but_its_strength_coming_back_does(ref):
    ref.start(chit_battle([unit("r1"), unit("r2"), unit("late", arrives=2)], rules=BREAKS))
    ref("set r1 strength 0", "set late arrives now", "note Still shaken")
    assert broken(ref)
    ref("set r1 strength 1")
    assert not broken(ref)
