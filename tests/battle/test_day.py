import pytest

from tests.referee import clock, events
from tests.scenarios import battle, chit_battle, expedition

EQUINOX = [
    "Dawn",
    "Early Morning",
    "Late Morning",
    "Noon",
    "Early Afternoon",
    "Late Afternoon",
    "Evening",
]
DAYS = {
    "winter": (8, ["Dawn", "Morning", "Noon", "Afternoon", "Evening"], 18),
    "spring": (6, EQUINOX, 20),
    "autumn": (6, EQUINOX, 20),
    "summer": (4, ["Early Dawn", "Late Dawn", *EQUINOX[1:-1], "Early Evening", "Late Evening"], 22),
}
TURNS_LATE = {"": [0, 0, 0, 1, 1, 2], "--encounter": [0, 1, 1, 2, 2, 2]}


@pytest.mark.parametrize("season", DAYS)
@pytest.mark.parametrize("kind", TURNS_LATE)
def test_one_die_sets_the_start(ref, season, kind):
    dawn, periods, _ = DAYS[season]
    for face, late in enumerate(TURNS_LATE[kind], 1):
        started = ref.start(battle(start=None), f"--season {season} {kind} --dice {face}")
        assert started["clock"] == {
            "day": 1,
            "time": f"{dawn + 2 * late:02}:00",
            "turn": 1,
            "period": periods[late],
        }


@pytest.mark.parametrize("season", DAYS)
def test_the_day_has_two_hour_turns_and_night_is_one(ref, season):
    dawn, periods, dusk = DAYS[season]
    seen = [ref.start(battle(season=season, start="dawn"))["clock"]]
    seen += [ref("advance-time")["clock"] for _ in range(len(periods) + 1)]
    assert [each["period"] for each in seen] == [*periods, "Night", periods[0]]
    assert [each["time"] for each in seen] == [
        f"{h:02}:00" for h in [*range(dawn, dusk + 1, 2), dawn]
    ]
    assert (seen[-1]["day"], seen[-1]["turn"]) == (2, len(periods) + 2)


def test_fall_is_autumn_and_spring_is_the_default(ref):
    assert ref.start(battle(season="Fall"))["season"] == "autumn"
    assert ref.start(battle(season=None))["season"] == "spring"


def test_a_fixed_start_and_an_expedition_roll_nothing(ref):
    assert ref.start(battle(start="13:00"))["rolls"] == []
    started = ref.start(expedition(start=None))
    assert (started["rolls"], clock(started)) == ([], (1, "06:00"))


def test_a_chit_battle_starts_by_two_hour_steps_and_plays_by_half_hours(ref):
    assert clock(ref.start(chit_battle(start=None), "--dice 6")) == (1, "10:00")
    assert clock(ref("advance-time 3 turns")) == (1, "11:30")


def test_until_dawn_does_the_sum_and_nightfall_does_not_stop_it(ref):
    ref.start(battle(start="13:00"))
    passed = ref("advance-time --until dawn")
    assert clock(passed) == (2, "08:00")
    assert events(passed, "nightfall", "dawn") == [("18:00", "nightfall"), ("08:00", "dawn")]


def test_the_night_panel_offers_dawn(ref):
    ref.start(battle(start="16:00"))
    assert "`advance-time --until dawn`" in ref.panel("advance-time")


@pytest.mark.parametrize("how", ["advance-time", "advance-time --until dawn"])
@pytest.mark.parametrize(("face", "time"), [(3, "08:00"), (4, "10:00"), (6, "12:00")])
def test_bad_weather_rolls_the_next_start_on_the_ordinary_row(ref, how, face, time):
    ref.start(battle(start="18:00", encounter=True))
    passed = ref(f"{how} --bad-weather --dice {face}")
    assert (clock(passed), passed["clock"]["turn"]) == ((2, time), 2)


def test_a_span_inside_a_turn_does_not_end_it(ref):
    ref.start(battle())
    assert ref("advance-time 1h30")["clock"]["turn"] == 1
    assert ref("advance-time")["clock"] == {"day": 1, "time": "12:00", "turn": 2, "period": "Noon"}
    assert clock(ref("advance-time --until day 2 09:00")) == (2, "09:00")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("20", "20m"),
        ("0m", "no time"),
        ("--until 'day 1 09:00'", "not in the future"),
        ("1000000d", "366 days"),
        ("--until 'day 9999 09:00'", "366 days"),
        ("2 rounds", "turns"),
    ],
)
def test_an_advance_that_makes_no_sense_is_refused(ref, words, said):
    ref.start(battle())
    assert said in ref.refused(f"advance-time {words}")
