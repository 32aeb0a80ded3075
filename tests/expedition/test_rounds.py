import pytest

from tests.referee import clock, events, words_in
from tests.scenarios import QUIET, expedition

EVERYONE = ["Mira", "Osric", "Wen"]
FIVE = [{"name": name} for name in ("Ada", "Bo", "Cy", "Di", "Ed")]


@pytest.fixture
def ref(ref):
    ref.start(expedition("outdoors", rations=99))
    return ref


@pytest.mark.parametrize(("kind", "rested_at"), [("fight", "09:06"), ("explore", "11:00")])
def test_five_rounds_in_a_row_tire_and_one_of_rest_cures(ref, kind, rested_at):
    ref(f"{kind} 4")
    assert ref.weary == []
    ref(kind)
    assert ref.weary == EVERYONE
    assert clock(ref("rest")) == (1, rested_at)
    ref(f"{kind} 4")
    assert ref.weary == []


def test_plain_time_is_neither_exertion_nor_rest(ref):
    ref("explore 4", "advance-time 3h")
    assert ref.weary == []
    ref("explore", "advance-time 3h")
    assert ref.weary == EVERYONE


def test_the_weary_drop_a_category_and_a_die_and_causes_do_not_stack(ref):
    ref("explore 5", "fight 5")
    osric = ref.party["members"][1]
    assert (osric["attack"], osric["defence"], osric["atk"]) == ("medium", "light", "d7")
    assert ref("skill-check --who osric")["rolls"][0]["sides"] == 5
    assert ref("roll d10 --who osric")["rolls"][0]["sides"] == 8
    assert ref("door force gate --who osric")["rolls"][0]["sides"] == 7
    assert "cannot show 6" in ref.refused("skill-check --who osric --dice 6,6")


def test_each_cause_has_its_own_cure(ref):
    ref("explore 5", "fight 5", "rest")
    assert ref.party["members"][0]["weary_from"] == ["exploring"]
    ref("travel --forced", "rest")
    assert ref.party["members"][0]["weary_from"] == ["forced march"]
    ref("sleep")
    assert ref.weary == []


@pytest.mark.parametrize(("rounds", "ends"), [(1, "09:20"), (20, "09:20"), (21, "09:40")])
def test_a_fight_is_rounded_up_to_whole_exploration_rounds(ref, rounds, ends):
    assert clock(ref(f"fight {rounds}", "fight --end")) == (1, ends)


def test_any_other_round_ends_a_fight_and_advance_time_does_not(ref):
    assert "reactions > declarations > first move" in words_in(ref.panel("fight"))
    assert clock(ref("advance-time")) == (1, "09:02")
    assert clock(ref("explore")) == (1, "09:40")
    assert "no fight" in ref.refused("fight --end")


def test_a_round_is_never_cut_short(ref):
    passed = ref("remind 30m Bell", "explore 4")
    assert (clock(passed), passed["resume"]) == ((1, "09:40"), "explore 2")
    assert events(passed, "reminder") == [("09:30", "reminder")]


@pytest.mark.parametrize("command", ["travel", "hunt", "mend", "explore --overland"])
def test_a_fourth_overland_round_without_sleep_leaves_everyone_weary(ref, command):
    assert clock(ref(command, command, command)) == (2, "03:00")
    assert ref.weary == []
    assert len(events(ref(command), "meal")) == 1
    assert ref.weary == EVERYONE


def test_days_of_travel_take_in_their_sleep(ref):
    assert clock(ref("travel 2d")) == (3, "09:00")
    assert (ref.weary, ref.party["rations"], ref.party["miles"]) == ([], 99 - 24, 28.8)


@pytest.mark.parametrize(
    ("options", "miles"), [("", 4.8), ("--forced", 7.2), ("--terrain marsh", 2.4)]
)
def test_the_slowest_half_move_sets_the_pace(ref, options, miles):
    ref(f"travel {options}")
    assert ref.party["miles"] == miles


@pytest.mark.parametrize(
    ("options", "chance"), [("", 1), ("--forced", 2), ("--forced --terrain forest", 3)]
)
def test_a_low_roll_brings_an_encounter_or_loses_the_way(ref, options, chance):
    ref.start(expedition("outdoors", rules={}))
    assert (
        events(ref(f"travel {options} --dice {chance + 1},{chance + 1}"), "encounter", "lost") == []
    )
    assert len(events(ref(f"travel {options} --dice {chance},{chance}"), "encounter", "lost")) == 2
    assert ref.party["lost"]


def test_what_is_met_is_rolled_on_the_scenarios_list(ref):
    met = ["Rats", {"name": "Eagles", "where": "outdoors"}, {"name": "Ghouls", "number": "1d4+1"}]
    ref.start(expedition(rules={}, encounters=met))
    passed = ref("explore 3 --dice 1,2,3")
    assert "Ghouls (4)" in passed["events"][-1]["text"]
    assert passed["resume"] == "explore 2"


def test_hunting_brings_2d6_rations_two_times_in_six_and_in_time_for_the_meal(ref):
    ref("set party rations 0")
    assert len(events(ref("hunt --dice 3"), "missed-meal")) == 3
    ref("hunt --dice 2,4,5")
    assert ref.party["rations"] == 9 - 3


def test_whoever_stands_two_watches_is_weary_and_empty_hours_are_reported(ref):
    assert "3 hours unguarded" in words_in(ref.panel("sleep"))
    assert ref.weary == []
    assert "2 hours unguarded: watches 2 and 6" in words_in(
        ref.panel("sleep --watch wen,nobody,mira wen osric")
    )
    assert ref.weary == ["Wen"]
    ref("sleep")
    assert ref.weary == []


def test_a_meal_falls_six_hours_after_the_last_and_an_overland_round_closes_with_one(ref):
    assert events(ref("advance-time 1h", "travel"), "meal") == [("16:00", "meal")]
    assert events(ref("advance-time 13h"), "meal") == [("22:00", "meal"), ("04:00", "meal")]


def test_when_food_runs_short_each_missed_meal_is_named(ref):
    ref.start(expedition("outdoors", FIVE, rations=12))
    missed = [e["text"].split()[0] for e in ref("travel 3")["events"] if e["kind"] == "missed-meal"]
    assert (missed, ref.party["rations"]) == (["Cy", "Di", "Ed"], 0)
    missed = [
        e["text"].split()[0]
        for e in ref("set party rations 3", "sleep")["events"]
        if e["kind"] == "missed-meal"
    ]
    assert missed == ["Ada", "Bo"]


def test_twenty_rations_for_five_are_one_days_food(ref):
    ref.start(expedition("outdoors", FIVE, rations=20))
    assert "20 rations, 1 day;" in ref.panel("status")


def test_four_missed_meals_make_a_character_weary_until_he_eats(ref):
    ref("set party rations 0", "advance-time 18h")
    assert ref.weary == []
    ref("advance-time 6h", "sleep")
    assert ref.weary == EVERYONE
    ref("set party rations +1", "advance-time 6h")
    assert ref.weary == ["Osric", "Wen"]


def test_ten_minute_rounds_are_a_house_rule(ref):
    ref.start(expedition(rules=QUIET | {"rounds": {"exploration": "10m"}}))
    assert clock(ref("explore 2")) == (1, "09:20")
