import pytest

from tests.referee import clock, events, words_in
from tests.scenarios import A_WHOLE_TURN, battle, chit_battle, unit

TYPES = {
    "infantry": (4, 20),
    "cavalry": (3, 24),
    "machine-gun": (2, 24),
    "artillery": (2, 24),
    "horse-artillery": (2, 28),
    "transport": (1, 4),
}
SIZES = {"tiny": (-2, 40), "small": (-1, 75), "standard": (0, 100), "large": (1, 125)}


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize("size", SIZES)
def test_type_and_size_give_strength_and_cost(ref, kind, size):
    (strength, cost), (more, percent) = TYPES[kind], SIZES[size]
    preview = ref(f"check {ref.write(battle([unit('it', kind, size=size)]))}")
    strengths = {each["id"]: each["strength"] for each in preview["units"]}
    assert (strengths["it"], strengths["rex"]) == (max(1, strength + more), 6)
    assert preview["points"]["Red"] == cost * percent / 100


def test_a_third_rounded_up_exhausts_a_side_and_commanders_do_not_count(ref):
    ref.start(battle([unit("a"), unit("b"), unit("mg", "machine-gun")]))  # 10, so 4
    ref("set rex strength 0", "set a strength 1")
    assert not ref.side("Red")["exhausted"]
    assert events(ref("set b strength -1"), "exhaustion")
    assert "only defend" in ref.refused("melee b foe")
    assert ref("melee foe b --dice 1,1")["defender"]["unit"] == "b"


def test_a_card_battle_ends_when_both_are_exhausted_and_a_correction_reopens_it(ref):
    ref.start(battle([unit("a")], [unit("foe")]))
    assert events(ref("set a strength 2", "set foe strength 1"), "battle-end")
    assert "over" in ref.refused("draw")
    ref("set foe strength 4")
    assert not ref.status["over"]


def test_a_chit_battle_outlasts_exhaustion_but_not_the_loss_of_an_army(ref):
    ref.start(chit_battle())
    ref(*(f"set {each} strength 0" for each in ("r1", "r2", "b1", "b2")))
    assert [ref.status["over"], ref.side("Red")["exhausted"], ref.side("Blue")["exhausted"]] == [
        False,
        True,
        True,
    ]
    assert ref("set b3 strength 0")["result"]["leader"] == "Red"


def test_a_chit_battle_ends_when_its_hours_are_up(ref):
    ref.start(chit_battle(hours=1))
    ref("advance-time", *A_WHOLE_TURN)
    assert not ref.status["over"]
    assert events(ref("draw"), "battle-end") == [("11:00", "battle-end")]


def test_no_advance_runs_past_the_end(ref):
    ref.start(chit_battle())
    assert clock(ref("advance-time 2d --through")) == (1, "13:00")


def test_the_variable_ending_is_checked_from_the_last_planned_turn(ref):
    ref.start(chit_battle(hours=1, variable_end=True))
    assert ref("advance-time")["rolls"] == []
    assert ref("advance-time --dice 3")["clock"]["turn"] == 3
    assert events(ref("advance-time --dice 4"), "battle-end")


def test_a_battle_of_days_ends_at_nightfall(ref):
    ref.start(battle(days=2))
    assert events(ref("advance-time 9d"), "battle-end") == [("18:00", "battle-end")]
    assert clock(ref.status) == (2, "18:00")


def test_the_closing_panel_gives_losses_and_the_leader(ref):
    ref.start(battle())
    ref("set mg strength 0", "set foe strength 3")
    panel = words_in(ref.panel("end"))
    assert "The lead goes to Blue" in panel
    assert "Red 2 24 Blue 1 5" in panel
    assert ref("end --winner red")["result"]["leader"] == "Red"


def test_the_referee_may_play_on(ref):
    ref.start(chit_battle(hours=0.5))
    ref("advance-time")
    assert ref("fire r1 b1 --overrule")["firer"] == "r1"
    ref("set battle over no", "advance-time 3 turns")
    assert not ref.status["over"]


def test_playing_past_exhaustion_does_not_set_aside_the_loss_of_an_army(ref):
    ref.start(battle([unit("a")], [unit("foe")]))
    ref("set a strength 1", "set foe strength 1", "set battle over no")
    assert events(ref("set foe strength 0"), "battle-end")


def test_a_choice_is_still_due_after_the_end_and_counts_in_the_result(ref):
    ref.start(battle())
    due = ref("fire mg foe --dice 6,1,1,6", "end")["due"]
    assert due[0] == "Choice owed by foe: `retreat` or `stand`."
    assert ref("stand", "status")["result"]["leader"] == "Red"


def test_planned_hours_may_end_a_card_battle_in_the_middle_of_a_period(ref):
    ref.start(battle(hours=3))
    assert events(ref("advance-time 2 turns"), "battle-end") == [("13:00", "battle-end")]


def test_with_chits_night_is_one_turn_unless_the_battle_is_fought_in_it(ref):
    ref.start(chit_battle(start="19:30", hours=None, days=2))
    assert sum(chit.startswith("event") for chit in ref.cup()) == 15  # 14.5 hours of daylight
    assert clock(ref("advance-time 2 turns")) == (2, "06:00")
    ref.start(chit_battle(start="19:30"))
    assert clock(ref("advance-time 2 turns")) == (1, "20:30")
