"""Objectives and victory points decide a battle."""

import pytest

from tests.referee import clock, words_in
from tests.scenarios import battle, field, unit


def mill(grid="square", **objective):
    red = [unit("foot", at="C2", facing="north"), unit("mass", strength=40)]
    blue = [unit("foe", at="C5", facing="south")]
    given = {"name": "The Mill", "at": "C3", "points": 3} | objective
    return field(red, blue, grid, general={"at": "B3"}) | {"objectives": [given]}


def holder(ref):
    return ref.status["objectives"][0]["held_by"]


def scores(ref):
    return [side["score"] for side in ref.status["sides"]]


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_it_belongs_to_the_side_that_last_stood_there(ref, grid):
    ref.start(mill(grid))
    assert (holder(ref), scores(ref)) == (None, [0, 0])
    ref("move foot C3", "move foot C2")
    assert (holder(ref), scores(ref)) == ("Red", [3, 0])
    ref("move foe C3")
    assert (holder(ref), scores(ref)) == ("Blue", [0, 3])
    ref("amend move foe C4")
    assert holder(ref) == "Red"


@pytest.mark.parametrize("leaving", ["move foot C2", "set foot strength 0", "remove foot"])
def test_it_is_not_taken_while_an_enemy_is_there(ref, leaving):
    ref.start(mill())
    ref("move foot C3", "move foe C3")
    assert holder(ref) == "Red"
    ref(leaving)
    assert holder(ref) == "Blue"


def test_commanders_neither_take_nor_contest_it(ref):
    ref.start(mill())
    ref("move rex C3")
    assert holder(ref) is None
    ref("move foe C3")
    assert holder(ref) == "Blue"


def test_it_is_taken_by_deploying_on_it_or_retreating_on_to_it(ref):
    ref.start(mill(at="C2"))
    assert holder(ref) == "Red"
    ref.start(mill(at="C6"), "--replace")
    ref("fire foot foe --dice 6,6", "retreat foe")
    assert holder(ref) == "Blue"


def test_a_reinforcement_takes_it_only_on_arriving(ref):
    scenario = mill()
    scenario["sides"][1]["units"].append(unit("late", at="C3", arrives=2))
    ref.start(scenario)
    assert holder(ref) is None
    ref("advance-time")
    assert holder(ref) == "Blue"


def test_each_turn_is_banked_and_points_are_not(ref):
    ref.start(mill(each_turn=1))
    ref("move foot C3", "move foot C2", "advance-time 2 turns", "move foe C3")
    assert scores(ref) == [2, 3]
    ref("advance-time")
    assert scores(ref) == [2, 4]


@pytest.mark.parametrize("ending", [{"hours": 4}, {"activation": "chits", "hours": 1}])
def test_the_last_turn_is_banked_before_the_verdict(ref, ending):
    ref.start(mill(points=0, each_turn=1, held_by="Blue") | ending)
    ref("score red 1", "advance-time 2 turns --through")
    assert (scores(ref), ref.status["result"]["leader"]) == ([1, 2], "Blue")


def test_with_no_position_the_referee_says_who_holds_it(ref):
    ref.start(battle(objectives=[{"name": "Wells", "points": 2}]))
    ref("set wells held-by red")
    assert scores(ref) == [2, 0]
    ref("set wells held-by nobody")
    assert scores(ref) == [0, 0]
    ref.refused("set wells held-by green")


def test_the_referees_word_stands_against_a_unit_that_is_there(ref):
    ref.start(mill(at="C2"))
    ref("set mill held-by blue", "advance-time")
    assert holder(ref) == "Blue"


def test_one_can_be_added_and_removed_in_play(ref):
    ref.start(mill())
    ref("add objective Old Ford --at C5 --points 2")
    assert scores(ref) == [0, 2]
    ref("remove old ford")
    assert scores(ref) == [0, 0]


def test_score_adds_and_takes_away_and_logs_why(ref):
    ref.start(battle())
    ref("score red 5 took the colours", "score red -2", "score blue 1", "amend score blue 4")
    assert scores(ref) == [3, 4]
    assert "took the colours" in words_in(ref.panel("log --players"))


@pytest.mark.parametrize(
    ("commands", "leader"),
    [
        (["set foot strength 3"], "Blue"),
        (["set foot strength 3", "score red 1"], "Red"),
        (["set foot strength 3", "score red 1", "score blue 1"], "Blue"),
        (["score red 1", "score blue 1"], None),
        (["score red -1"], "Blue"),
    ],
)
def test_the_most_points_lead_and_losses_break_a_tie(ref, commands, leader):
    ref.start(battle())
    assert ref(*commands, "end")["result"]["leader"] == leader


def test_a_side_wiped_out_loses_whatever_its_points(ref):
    ref.start(battle([unit("foot")]))
    ref("score red 9", "set foot strength 0")
    assert ref.status["result"]["leader"] == "Blue"


def test_a_score_after_the_end_changes_the_verdict(ref):
    ref.start(battle())
    ref("score red 1", "end", "score blue 2")
    assert ref.status["result"]["leader"] == "Blue"


@pytest.mark.parametrize("width", [40, 80])
def test_it_shows_everywhere_by_its_own_name(ref, width):
    ref.start(mill(name="[b]Mühle"))
    ref("move foot C3")
    for command in ("map", "status", "screen", "end"):
        panel = ref.panel(command, width)
        assert "[b]Mühle" in panel, command
        assert max(map(len, panel.splitlines())) <= width
    assert "Mühle" in ref.panel("report --players")


def test_a_battle_without_points_shows_no_trace_of_them(ref):
    ref.start(battle())
    for command in ("status", "screen", "end", "report"):
        panel = ref.panel(command).lower()
        assert ("score" in panel, "victory point" in panel) == (False, False)


@pytest.mark.parametrize(
    ("slip", "named"),
    [({"held_by": "Rde"}, '"red"'), ({"at": "Z99"}, "z99"), ({"pionts": 1}, '"points"')],
)
def test_check_finds_a_slip_in_an_objective(ref, slip, named):
    fault = ref.refused(f"check {ref.write(mill(**slip))}").lower()
    assert ("line" in fault, named in fault) == (True, True)


@pytest.mark.parametrize(("moves", "leader"), [([], "Hillmen"), (["move lancers E7"], "Column")])
def test_sandhill_wells_goes_to_whoever_holds_the_village_at_the_second_nightfall(
    ref, moves, leader
):
    ref("start-battle sandhill-wells --seed 1", *moves)
    ref(f"set {'marines' if leader == 'Column' else 'guard'} strength 1")  # the winner loses more
    assert clock(ref("advance-time 3d --through")) == (2, "18:00")
    assert ref.status["result"]["leader"] == leader


@pytest.mark.parametrize(("taker", "leader"), [("9e", "Republic"), ("jag", "Empire")])
def test_kessel_bridge_goes_to_whoever_holds_the_bridge_when_time_runs_out(ref, taker, leader):
    ref("start-battle kessel-bridge --seed 1", f"move {taker} E4", f"set {taker} strength 1")
    ref("advance-time 3h --through")
    assert ref.status["result"]["leader"] == leader


@pytest.mark.parametrize(("at", "held_by"), [("C5", "Blue"), ("C4", "Red")])
def test_an_enemy_who_starts_on_it_takes_it_from_its_holder(ref, at, held_by):
    ref.start(mill(at=at, held_by="Red"))
    assert holder(ref) == held_by
