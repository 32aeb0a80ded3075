"""The brigandine and old-school packs, and the settings that they are made of."""

import pytest

from tests.expedition.fighting import said
from tests.referee import clock, events
from tests.scenarios import battle, expedition

BY_THE_BOOK = ["longsword", "staff", "Dane axe", "maul", "flail", "billhook", "guisarme"]


@pytest.fixture
def old(ref):
    ref.start(expedition(rules={}, house_rules="old-school", encounters=["Rats"]))
    ref("light wen lantern")
    return ref


@pytest.mark.parametrize("weapon", BY_THE_BOOK)
def test_the_books_further_two_handed_weapons_warn_and_the_pack_refuses_them(ref, weapon):
    ref.start(
        expedition(
            members=[{"name": "Ada", "holding": [weapon]}, {"name": "Bo", "holding": ["sword"]}]
        )
    )
    assert "both hands" in ref("light ada")["warnings"][0]
    assert ref("light bo")["warnings"] == []
    ref("douse ada", "load-rules brigandine")
    assert "too few hands" in ref.refused("light ada")


def test_opposed_rolls_explode_only_by_the_pack(ref):
    ref.start(expedition())
    roll = "skill-check --opposed --who mira --dice "
    assert "Left over" in ref.refused(roll + "6,6,6")
    ref("load-rules brigandine")
    assert [ref(roll + it)["success"] for it in ("6,6,6,2,3", "6,6,2", "6,5", "6,6,6,2,6")] == [
        True,
        False,
        True,
        False,
    ]
    # 15 of the 36 pairs win outright, and a pair of sixes wins once in 7.
    assert ref("odds skill-check --opposed --who mira")["chance"] == "53/126"
    assert len(ref("skill-check --opposed --using 2d6 --dice 6,6,1")["rolls"]) == 2


def test_a_bonus_to_an_opposed_roll_is_steps_only_by_the_pack(ref):
    ref.start(expedition())
    roll = "door force gate --who osric --helper wen --mod 1 --dice 1,5"
    assert ref(roll)["roll"]["using"] == "d8+2"
    assert ref("load-rules brigandine", roll)["roll"]["using"] == "d12"
    assert ref("skill-check --mod 1")["using"] == "2d6+1"


def test_a_turn_is_a_ten_minute_round(old):
    assert old("remind 6 turns Bless ends", "mark mira slow --for 2 turns")["warnings"] == []
    passed = old("advance-time 7 turns --through --dice 6,6,6")
    assert clock(passed) == (1, "10:10")
    assert events(passed, "marker-ends", "reminder") == [
        ("09:20", "marker-ends"),
        ("10:00", "reminder"),
    ]


def test_a_battle_keeps_its_own_turns(ref):
    ref.start(battle(house_rules="old-school"))
    assert clock(ref("advance-time 1 turn")) == (1, "12:00")


def test_six_combat_rounds_make_a_minute_and_tire_nobody(old):
    assert [clock(old(it))[1] for it in ("fight 5", "fight", "fight 53", "fight")] == [
        "09:00",
        "09:01",
        "09:09",
        "09:10",
    ]
    assert (old.weary, old.party["lights"][0]["minutes_left"]) == ([], 230)
    assert clock(old("fight", "fight --end")) == (1, "09:20")


@pytest.mark.parametrize("passing", ["fight", "advance-time"])
@pytest.mark.parametrize(("before", "lasts"), [(1, 1), (2, 3), (4, 2), (5, 8)])
def test_markers_and_reminders_count_short_rounds(old, before, lasts, passing):
    old(f"fight {before}", f"mark mira slow --for {lasts} rounds", f"remind {lasts} rounds Now")
    ended = [len(events(old(passing), "marker-ends", "reminder")) for _ in range(lasts)]
    assert ended == [0] * (lasts - 1) + [2]


def test_a_check_comes_every_second_round_however_it_is_spent(old):
    rounds = ("explore", "rest", "advance-time 10m", "enter hall", "advance-time 40m --through")
    checks = [[it["purpose"] for it in old(each)["rolls"]].count("encounter") for each in rounds]
    assert checks == [0, 1, 0, 1, 2]


def test_each_encounter_has_surprise_distance_and_reaction(old):
    met = old("explore 2 --dice 1,2,3,3,4,6,6")
    assert old.party["encounters"][0]["notes"] == [
        "The party is surprised.",
        "They are not surprised.",
        "70 feet off.",
        "They want to help.",
    ]
    assert "70 feet" in said(met)
    assert "feet" not in old.panel("log --players")


def test_one_ration_feeds_one_for_a_day(old):
    old("advance-time 2d --through")
    assert old.party["rations"] == 24 - 2 * 3
