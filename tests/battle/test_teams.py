"""Allies are friends in every rule, and win or lose together."""

import pytest

from tests.referee import words_in
from tests.scenarios import battle, unit


def allies(**more):
    """Red and Green against Blue."""
    sides = [
        {
            "name": "Red",
            "team": "Entente",
            "player": "Ann",
            "general": {"id": "rex"},
            "units": [unit("foot", at="C2", facing="north")],
        },
        {
            "name": "Green",
            "team": "Entente",
            "player": "Bo",
            "general": {"id": "gil"},
            "brigades": [
                {
                    "name": "Wing",
                    "player": "Cy",
                    "units": [unit("pal", at="D2", facing="north"), unit("scout", player="Di")],
                }
            ],
        },
        {"name": "Blue", "units": [unit("foe", at="C4", facing="south", strength=9)]},
    ]
    return battle(sides=sides, map={"size": "8x8"}, **more)


def test_allies_support_each_other_and_share_a_general(ref):
    ref.start(allies())
    assert ref("fire foot foe --support pal --dice 1")["modifier"] == 2
    ref.refused("fire foe foot --support pal")
    ref("set gil at C1")
    assert ref("fire foot foe --dice 1")["modifier"] == 2


def test_allies_are_warned_off_each_other(ref):
    ref.start(allies())
    assert "friends" in " ".join(ref("fire foot scout --dice 1")["warnings"])
    assert "enemy" in ref.refused("melee foot pal")
    assert "held by" not in " ".join(ref("move foot D2")["warnings"])


def test_a_unit_may_retreat_on_to_an_ally(ref):
    ref.start(allies())
    ref("fire foe foot --dice 6,6", "retreat foot D2")
    assert ref.unit("foot")["at"] == "D2"


def test_allies_do_not_contest_an_objective(ref):
    ref.start(allies(objectives=[{"name": "Mill", "at": "C4", "points": 1}]))
    ref("move foot C4", "move pal C4", "move foe C5")
    assert ref("end")["result"]["leader"] == "Entente"


def test_a_teams_points_and_losses_are_added_up(ref):
    ref.start(allies())
    assert (
        ref("score red 2", "score green 2", "score blue 3", "end")["result"]["leader"] == "Entente"
    )
    ref("undo 4", "set foot strength 2", "set pal strength 2", "set foe strength 3")
    assert ref("end")["result"]["leader"] == "Blue"  # 10 and 10 points, against 13


def test_the_battle_goes_on_until_only_one_team_is_left(ref):
    ref.start(allies())
    ref("set foot strength 0")
    assert not ref.status["over"]
    ref("set foe strength 0")
    assert ref.status["result"]["leader"] == "Entente"


@pytest.mark.parametrize("named", ["entente", "green"])
def test_naming_a_winner_names_the_whole_team(ref, named):
    ref.start(allies())
    assert ref(f"end --winner {named}")["result"]["leader"] == "Entente"


def test_a_side_can_change_teams(ref):
    ref.start(allies())
    ref("set green team none", "melee foot pal --dice 1,1", "set blue team ENTENTE")
    assert "enemy" in ref.refused("melee foot foe")


@pytest.mark.parametrize(
    ("chit", "player"),
    [("foot", "Ann"), ("gil", "Bo"), ("pal", "Cy"), ("scout", "Di"), ("foe", None)],
)
def test_a_chit_names_the_nearest_player(ref, chit, player):
    ref.start(allies(activation="chits"))
    assert ref(f"draw {chit}")["player"] == player


def test_a_card_names_its_player(ref):
    ref.start(allies())
    assert "Ann" in words_in(ref.panel("draw red 1", 40))


def test_a_melee_between_allies_is_refused_as_such(ref):
    ref.start(allies())
    assert "allies" in ref.refused("melee foot pal")


def test_a_report_without_teams_shows_no_trace_of_them(ref):
    ref.start(battle())
    ref("score red 1", "end")
    assert "Team" not in ref.panel("report")


def test_a_teams_name_means_each_of_its_sides(ref):
    ref.start(allies())
    ref("mark entente soaked --fire -1")
    assert [bool(ref.unit(each)["markers"]) for each in ("foot", "pal", "foe")] == [
        True,
        True,
        False,
    ]
    ref("unmark ent soaked")
    assert not ref.unit("pal")["markers"]


def test_a_team_scores_its_points_once(ref):
    ref.start(
        allies(deadlines=[{"name": "Noon", "after": "1h", "then": {"score": 2, "who": "Entente"}}])
    )
    ref("score entente 3", "advance-time 1h --through")
    assert [ref.side(each)["score"] for each in ("Red", "Green", "Blue")] == [5, 0, 0]
