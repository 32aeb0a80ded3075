"""Small things that would mislead a referee, or tell the players too much."""

import pytest

from tests.referee import words_in
from tests.scenarios import battle, chit_battle, field, unit


def what_players_see(ref):
    views = ["screen", "log --players", "report --players"]
    return words_in(" ".join(ref.panel(view) + ref.panel(f"{view} --json") for view in views))


def warned(answer):
    return " ".join(answer["warnings"])


def test_a_deadline_made_secret_later_warns_that_it_has_been_seen(ref):
    ref.start(battle())
    assert "seen" in warned(ref("add deadline 15:00 The dam bursts", "set deadline-1 secret yes"))
    ref("advance-time --until 15:00")
    assert "15:00 Deadline" in words_in(ref.panel("log"))
    assert "15:00 Deadline" not in what_players_see(ref)


@pytest.mark.parametrize("activation", ["cards", "chits"])
def test_a_side_that_is_wholly_yet_to_arrive_is_unknown_until_it_comes(ref, activation):
    scenario = battle(activation=activation)
    late = {"general": {"name": "Blücher", "arrives": 3}, "units": [unit("landwehr", arrives=3)]}
    scenario["sides"].append({"name": "Prussia", **late})
    ref.start(scenario)
    ref("draw", "draw", "draw")
    assert "prussia" not in (what_players_see(ref) + ref.panel("log")).lower()
    ref("advance-time 2 turns --through")
    assert "Prussia" in what_players_see(ref)


def test_a_ruling_does_not_name_a_reinforcement_to_the_players(ref):
    ref("start-battle sandhill-wells --seed 1", "fire riders mg --support cousins --overrule")
    assert "cousins" not in what_players_see(ref).lower()
    assert "Cousins" in ref.panel("log")


def test_of_twins_a_shot_takes_the_enemy_and_elsewhere_it_says_which(ref):
    ref.start(battle())
    ref("add unit Militia --side red", "add unit Militia --side blue")
    ref("fire foot militia --dice 6,1")
    twins = [each for each in ref.status["units"] if each["name"] == "Militia"]
    assert [(each["side"], each["strength"]) for each in twins] == [("Red", 4), ("Blue", 3)]
    assert "Red" in warned(ref("move militia"))
    assert "Red" in warned(ref("mark militia shaken"))
    log = words_in(ref.panel("log"))
    assert ("at Militia (Blue)" in log, "Militia (Red) moves" in log) == (True, True)


def test_the_chits_of_twins_tell_them_apart(ref):
    ref.start(battle(["Militia"], ["Militia"], activation="chits"))
    chits = [chit["name"] for chit in ref.status["cup"]["inside"] if "Militia" in chit["name"]]
    assert sorted(chits) == ["Militia (Blue)", "Militia (Red)"]


def test_drawing_a_side_asks_which_of_its_chits(ref):
    ref.start(chit_battle())
    assert "Which chit" in ref.refused("draw red")
    assert ref("draw red artillery")["chit"]["kind"] == "artillery"


def test_a_machine_gun_that_has_fired_is_left_off_the_card(ref):
    ref.start(battle())
    assert warned(ref("fire mg foe --dice 1,1,1")) == ""
    assert "mg" not in str(ref("draw red 1")["may_act"])
    assert "mg" in str(ref("undo 2", "draw red 1")["may_act"])
    assert "phase is over" in warned(ref("fire mg foe --dice 1,1,1"))


@pytest.mark.parametrize(("at", "warns"), [("C3", True), ("C4", False)])
def test_a_reinforcement_that_arrives_on_an_enemy_brings_a_warning(ref, at, warns):
    ref.start(field([unit("foot", at="C3")], [unit("late", at=at, arrives=2)]))
    assert ("Foot" in warned(ref("advance-time"))) == warns


def test_a_unit_cut_off_from_its_brigade_is_told_the_real_reason(ref):
    van = [unit("r1", at="A1"), unit("r2", at="A2"), unit("stray", at="H8")]
    ref.start(chit_battle(van, {"at": "B1"}, map={"size": "8x8"}))
    assert warned(ref("draw van", "move r1 B1")) == ""
    warning = warned(ref("move stray H7"))
    assert ("brigade" in warning, "without an activation" in warning) == (True, False)


def test_the_limit_on_units_is_the_one_stated(ref):
    def armies(units):
        return ref.write(battle([f"U{number}" for number in range(units - 1)], ["Foe"]))

    assert len(ref(f"check {armies(997)}")["units"]) == 999
    assert "1,001 units and commanders, and the limit is 1,000" in ref.refused(
        f"check {armies(999)}"
    )


def test_a_unit_named_only_by_a_type_brings_a_warning(ref):
    assert "type: cavalry" in warned(ref(f"check {ref.write(battle(['Cavalry']))}"))
    assert warned(ref(f"check {ref.write(battle(['Guards']))}")) == ""


@pytest.mark.parametrize(
    ("words", "origin"),
    [
        ("commander 6", "house ruling"),
        ("120 degrees", "borrowed"),
        ("ten minutes' rest an hour", "house ruling"),
    ],
)
def test_rules_gives_each_its_true_origin(ref, words, origin):
    rows = [words_in(line) for line in ref.panel("rules", 200).splitlines()]
    assert next(row for row in rows if words in row).startswith(origin)
