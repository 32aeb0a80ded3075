import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.referee import clock, events, words_in
from tests.scenarios import QUIET, chit_battle, expedition

DUE = ("light-out", "darkness", "meal", "missed-meal", "deadline", "reminder", "encounter")


def lights(ref):
    return [(it["holder"], it["kind"], it["minutes_left"], it["lit"]) for it in ref.party["lights"]]


def test_the_day_changes_at_midnight(ref):
    ref.start(expedition(start="23:50"))
    assert clock(ref("explore")) == (2, "00:10")


def test_a_jump_skips_nothing_and_equals_many_small_steps(ref, other):
    for each in (ref, other):
        each.start(expedition())
        each("light mira torch", "remind 10:30 Bell")
    assert events(ref("advance-time 6h --through"), *DUE) == [
        ("10:00", "light-out"),
        ("10:00", "darkness"),
        ("10:30", "reminder"),
        ("15:00", "meal"),
    ]
    other(*["advance-time 20m --through"] * 18)
    assert ref.position == other.position


@pytest.mark.long
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.integers(1, 500), min_size=2, max_size=6), st.booleans())
def test_however_time_is_cut_up_it_ends_the_same(ref, other, steps, with_battle):
    scenario = expedition(rules={}, rations=4, party={"auto_light": True})
    for each in (ref, other):
        each.start(chit_battle(hours=5, variable_end=True) | scenario if with_battle else scenario)
        each("light wen lantern", "remind 45m Drip --every 50m")
    small = [
        event for step in steps for event in other(f"advance-time {step}m --through")["events"]
    ]
    assert ref(f"advance-time {sum(steps)}m --through")["events"] == small
    assert ref.position == other.position


@pytest.mark.parametrize(
    ("before", "dice", "stop", "resume"),
    [
        ("remind 09:50 Bell", "6,6", "09:50", "advance-time 2h10m"),
        ("add deadline 45m Flood", "6,6", "09:45", "advance-time 2h15m"),
        ("light mira torch", "6,6,6", "10:00", "advance-time 2h"),
        ("light mira lantern", "6,1", "09:40", "advance-time 2h20m"),
    ],
)
def test_an_advance_stops_where_the_referee_is_needed(ref, before, dice, stop, resume):
    ref.start(expedition(rules={}))
    passed = ref(before, f"advance-time 3h --dice {dice}")
    assert (clock(passed), passed["resume"]) == ((1, stop), resume)
    assert clock(ref(f"{resume} --through")) == (1, "12:00")


def test_one_undo_takes_a_whole_advance_back(ref):
    ref.start(expedition(deadlines=[{"name": "Tide", "at": "day 1 12:00"}]))
    ref("explore 5", "light mira")
    before = ref.position
    assert len(events(ref("advance-time 6h --through"), *DUE)) == 4
    ref("undo")
    assert ref.position == before


def test_a_reminder_may_repeat(ref):
    ref.start(expedition())
    ref("remind 1h Bell --every 90m")
    assert [time for time, _ in events(ref("advance-time 4h --through"), "reminder")] == [
        "10:00",
        "11:30",
        "13:00",
    ]


@pytest.mark.parametrize(
    ("when", "at"),
    [
        ("20 min", "day 1 09:20"),
        ("2pm", "day 1 14:00"),
        ("0800", "day 2 08:00"),
        ("day 3 06:00", "day 3 06:00"),
        ("2 rounds", "day 1 09:40"),
    ],
)
def test_a_reminder_takes_a_span_or_a_time(ref, when, at):
    ref.start(expedition())
    ref(f"remind {when} 3 guards pass")
    assert [(each["at"], each["text"]) for each in ref.status["agenda"]] == [(at, "3 guards pass")]


def test_plain_time_brings_encounter_checks_only_underground(ref):
    ref.start(expedition(rules={}))
    assert [
        len(ref(f"advance-time {span} --through")["rolls"]) for span in ("10m", "10m", "1h")
    ] == [0, 1, 3]
    assert ref("set party place outdoors", "advance-time 1h")["rolls"] == []


@pytest.mark.parametrize(
    ("kind", "out", "radius"),
    [("torch", "10:00", 30), ("candle", "10:00", 5), ("lantern", "13:00", 30)],
)
def test_each_light_burns_for_its_time(ref, kind, out, radius):
    ref.start(expedition())
    ref(f"light wen {kind}")
    assert (ref.party["dark"], ref.party["lights"][0]["radius_feet"]) == (False, radius)
    assert events(ref("advance-time 5h"), "light-out") == [(out, "light-out")]
    assert ref.party["dark"]


def test_a_lantern_uses_oil_and_is_not_used_up(ref):
    ref.start(expedition())
    ref("light wen lantern", "advance-time 4h", "light wen lantern", "advance-time 4h")
    assert "no oil" in ref.refused("light wen lantern")
    assert ref.party["supplies"]["lantern"] == 1


def test_a_light_needs_a_hand(ref):
    ref.start(expedition())
    assert "pollaxe" in ref.refused("light osric")
    ref("light mira")
    assert "hands" in ref.refused("light mira candle")
    assert "hands" in ref.refused("give mira osric")
    assert "hands" in ref.refused("set mira holding longbow")
    ref("set osric holding none", "give mira osric")
    assert lights(ref) == [("Osric", "torch", 60, True)]


def test_a_doused_light_keeps_what_it_has_and_a_correction_is_not_lost(ref):
    ref.start(expedition())
    ref("light mira", "explore", "douse mira", "explore")
    assert lights(ref) == [("Mira", "torch", 40, False)]
    ref("set mira light 55m", "light mira")
    assert (lights(ref), ref.party["supplies"]["torch"]) == ([("Mira", "torch", 55, True)], 5)


def test_a_dropped_light_burns_on_until_the_party_leaves_it(ref):
    ref.start(expedition())
    ref("light mira", "drop mira", "fight 2")
    assert (lights(ref), ref.party["dark"]) == ([(None, "torch", 58, True)], False)
    ref("take wen", "drop wen", "explore")
    assert (lights(ref), ref.party["dark"]) == ([], True)


def test_a_switch_lights_the_next_one(ref):
    ref.start(expedition(party={"auto_light": True}))
    passed = ref("light mira", "advance-time 2h30")
    assert (clock(passed), events(passed, "darkness")) == ((1, "11:30"), [])
    assert (lights(ref), ref.party["supplies"]["torch"]) == ([("Mira", "torch", 30, True)], 3)


def test_a_scenario_may_add_a_permanent_light(ref):
    rules = QUIET | {"lights": {"Glow Stone": {"burns": "permanent"}}}
    ref.start(expedition(rules=rules, party={"supplies": {"glow stone": 1}}))
    ref("light wen", "advance-time 30d")
    assert lights(ref) == [("Wen", "glow-stone", None, True)]


def test_darkness_depends_on_place_and_hour(ref):
    ref.start(expedition("outdoors"))
    assert not ref.party["dark"]
    assert clock(ref("light wen", "advance-time --until 21:00")) == (1, "21:00")
    assert "barely light to walk by" in words_in(ref.panel("status"))
    ref("set party place underground")
    assert "cannot fight back" in ref("explore")["warnings"][0]


def test_the_reminders_about_light_are_shown_once(ref):
    ref.start(expedition())
    assert [
        len(events(ref(f"light {words}"), "light-note"))
        for words in ("wen candle", "wen torch", "mira torch")
    ] == [2, 1, 0]


def test_status_looks_ahead(ref):
    ref.start(expedition(deadlines=[{"name": "Tide", "at": "15:00"}]))
    ref("light mira", "explore 2")
    panel = words_in(ref.panel("status"))
    for part in (
        "out at 10:00",
        "after 3 more exploration rounds",
        "runs short day 3 15:00",
        "in 5h20m: Tide",
    ):
        assert part in panel
