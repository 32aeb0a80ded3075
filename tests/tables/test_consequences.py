"""What follows from a result, tests that fall due, secrets, and taking a test back."""

import pytest

from tests.referee import words_in
from tests.scenarios import battle, expedition, unit
from tests.tables.club import MORALE, club, markers, result


def owed(answer):
    return " ".join(each for each in answer["due"] if "`test " in each)


def due_on(*occasions, **more):
    red = [unit("foot"), unit("mg", "machine-gun"), unit("host", strength=40)]
    return club(battle(red), morale=MORALE | {"due": list(occasions)} | more)


def always(then):
    return {"dice": "d6", "results": {"1-6": {"text": "So be it", "then": then}}}


def test_a_step_falls_on_whoever_was_tested_and_nobody_else(ref):
    ref.start(club())
    ref("test morale mg foot foe --dice 2,2,3,4,4,4")
    assert [ref.unit(each)["strength"] for each in ("mg", "foot", "foe")] == [0, 4, 4]
    assert (markers(ref, "foot"), markers(ref, "foe")) == ({"disordered": 1}, {})
    assert "disordered" in ref.refused("move foot")


def test_a_list_of_steps_may_roll_dice_and_name_others(ref):
    steps = [{"lose": "d3"}, {"mark": "pin", "who": "blue"}, {"score": 2, "who": "blue"}]
    ref.start(club(fate=always(steps)))
    ref("test fate foot --dice 1,3")
    assert (ref.unit("foot")["strength"], ref.side("Blue")["score"]) == (1, 2)
    assert (markers(ref, "foe"), markers(ref, "foot")) == ({"pin": 1}, {})


def test_a_chosen_step_stays_due_until_somebody_is_chosen(ref):
    ref.start(club(fate=always({"lose": 1, "who": "chosen"})))
    assert "`choose`" in " ".join(ref("test fate foot", "note later")["due"])
    assert "`choose`" not in " ".join(ref("choose foe")["due"])
    assert (ref.unit("foot")["strength"], ref.unit("foe")["strength"]) == (4, 3)


def test_a_step_with_nobody_to_fall_on_says_so(ref):
    ref.start(club())
    assert "nobody" in ref.panel("test morale --dice 1,1").lower()
    assert ref.unit("foot")["strength"] == 4


def test_a_result_may_call_for_another_test_of_the_same_unit(ref):
    ref.start(club(fate=always([{"lose": 1}, {"test": "morale"}])))
    ref("test fate foot --dice 1,4,4")  # 8, less 1 for the point just lost
    assert markers(ref, "foot") == {"disordered": 1}


@pytest.mark.parametrize(
    "second",
    [
        "weather",
        "fate",
    ],
)
def test_the_panel_shows_the_test_that_a_result_called_for(ref, second):
    fate = [{"text": "Roll again", "then": {"test": second}}, "Hail", "Sun"]
    ref.start(club(fate=fate, weather=["Fog", "Hail", "Sun"]))
    assert "2: Hail" in words_in(ref.panel("test fate foot --dice 1,2"))


def test_the_steps_of_a_table_inside_are_taken_too(ref):
    ref.start(club(fate=always({"lose": 1}), omen=["[[fate]]", "Nothing"]))
    ref("test omen foot --dice 1,1")
    assert ref.unit("foot")["strength"] == 3


def test_a_table_can_feed_a_party(ref):
    ref.start(expedition() | {"tables": {"forage": always({"rations": "d6"})}})
    ref("test forage mira --dice 1,5")
    assert ref.party["rations"] == 24 + 5


def test_a_loss_makes_a_test_owed_until_it_is_taken(ref):
    ref.start(due_on("loss"))
    assert owed(ref("fire foe foot --dice 1")) == ""
    assert "foot" in owed(ref("fire foe foot --dice 6,1"))
    assert "foot" in owed(ref("test morale mg --dice 6,6", "test gems foot", "advance-time"))
    answer = ref("test morale --dice 6,6")
    assert (result(answer)["who"], owed(answer)) == ("foot", "")


def test_a_retreat_is_no_loss_but_standing_is(ref):
    ref.start(due_on("loss"))
    assert owed(ref("fire foe foot --dice 6,6", "retreat foot")) == ""
    assert "foot" in owed(ref("fire foe foot --dice 6,6", "stand foot"))


def test_half_strength_falls_due_once_as_it_is_reached(ref):
    ref.start(due_on("half-strength"))
    hit = "fire foe foot --dice 6,1"
    assert owed(ref(hit)) == ""
    assert "foot" in owed(ref(hit))
    assert owed(ref("test morale --dice 6,6", hit)) == ""


@pytest.mark.parametrize(
    ("dice", "losers"),
    [("6,1,1", ["foe"]), ("1,6,1", ["foot"]), ("1,1", []), ("6,6,1,1", [])],
)
def test_only_the_loser_of_a_melee_owes_for_it(ref, dice, losers):
    ref.start(due_on("lost-melee"))
    said = owed(ref(f"melee foot foe --dice {dice}"))
    assert [each for each in ("foot", "foe") if each in said] == losers


def test_two_occasions_at_once_are_one_test_and_the_destroyed_owe_none(ref):
    ref.start(due_on("loss", "half-strength", "lost-melee"))
    ref("melee foe mg --dice 6,1,1")
    assert owed(ref("test morale mg --dice 6,6")) == ""
    assert owed(ref("melee foe mg --dice 6,1,1")) == ""


def test_a_loss_from_the_test_itself_does_not_call_for_it_again(ref):
    ref.start(due_on("loss", **always({"lose": 1})))
    assert owed(ref("fire foe foot --dice 6,1", "test morale")) == ""


def test_a_test_is_waived_for_one_or_for_all_and_undo_brings_it_back(ref):
    ref.start(due_on("loss"))
    ref(*(f"fire foe {each} --dice 6,1" for each in ("foot", "mg", "host")))
    answer = ref("test morale foot --waive")
    assert (answer["rolls"], "foot" in owed(answer), "mg" in owed(answer)) == ([], False, True)
    assert "owed" in ref.refused("test morale foot --waive")
    assert owed(ref("test morale --waive")) == ""
    assert "host" in owed(ref("undo"))


def test_an_owed_test_does_not_stop_play(ref):
    ref.start(due_on("loss"))
    assert "foot" in owed(ref("fire foe foot --dice 6,1", "fire foot foe --dice 1", "draw"))


PLAYERS_SEE = ["log --players", "screen", "report --players"]


def told_to_players(ref):
    return " ".join(ref.panel(form + each) for each in PLAYERS_SEE for form in ("", "--json "))


def test_a_secret_test_and_all_that_follows_is_kept_from_the_players(ref):
    omen = [{"text": "Treason: [[gems]]", "then": [{"mark": "pin"}, {"test": "gems"}]}, "Calm"]
    ref.start(club(omen=omen))
    answer = ref("test omen foot --secret --dice 1,1,1")
    assert {each["secret"] for each in answer["rolls"] + answer["events"]} == {True}
    assert "Treason: Jet" in ref.panel("log")
    told = told_to_players(ref)
    assert [word for word in ("Treason", "omen", "Jet", "pin") if word in told] == []
    ref("test omen foot --dice 1,1,1")
    assert "Treason: Jet" in told_to_players(ref)


def test_a_hidden_units_test_owed_or_taken_does_not_give_it_away(ref):
    ref.start(
        due_on("loss") | {"sides": battle(blue=[unit("lurk", hidden=True), unit("foe")])["sides"]}
    )
    assert "lurk" in owed(ref("set lurk strength 3"))
    assert "lurk" not in told_to_players(ref).lower()
    ref("test morale --dice 3,4")
    assert "lurk" not in told_to_players(ref).lower()


def test_undo_takes_back_every_roll_of_a_test_and_what_followed(ref):
    ref.start(due_on("loss"))
    ref("fire foe foot --dice 6,1")
    before = ref.status["units"]
    ref("test morale foot mg --dice 1,1,3,3")
    assert "foot" in owed(ref("undo"))
    assert ref.status["units"] == before
    ref("redo")
    assert (ref.unit("foot")["strength"], markers(ref, "mg")) == (0, {"disordered": 1})


def test_amend_keeps_the_dice_and_replaces_what_followed(ref):
    ref.start(club())
    ref("test morale foot --dice 2,2")
    amended = result(ref("amend test morale foot --with general"))
    assert (amended["total"], amended["text"]) == (5, "Shaken")
    assert (ref.unit("foot")["strength"], markers(ref, "foot")) == (4, {"disordered": 1})


def test_amend_keeps_each_units_own_dice_when_a_result_comes_to_need_fewer(ref):
    ref.start(club(fate={"dice": "d6", "results": {"1-3": "Loses [[d6]] men", "4+": "Holds"}}))
    ref("test fate foot mg --dice 3,1,6")
    results = ref("amend test fate foot mg --mod 1")["results"]
    assert [each["natural"] for each in results] == [3, 6]


def test_wrong_dice_change_nothing(ref):
    ref.start(club())
    ref.refused("test morale foot --dice 1,7")
    ref.refused("test morale foot --dice 1,1,1")


def test_a_unit_that_is_not_in_play_is_tested_only_by_overruling(ref):
    ref.start(club(battle([unit("foot"), unit("late", arrives=3)])))
    ref.refused("test morale late")
    assert result(ref("test morale late --overrule --dice 6,6"))["who"] == "late"


def test_broken_applies_by_itself_and_is_never_offered(ref):
    brigade = {"name": "Van", "units": [unit("foot"), unit("pal")]}
    sides = [{"name": "Red", "brigades": [brigade]}, {"name": "Blue", "units": [unit("foe")]}]
    nerve = {
        "dice": "d6",
        "modifiers": {"broken": -2},
        "results": {"3 or less": "Runs", "4+": "Stays"},
    }
    ref.start(club(battle(sides=sides, rules={"brigade_breaks_at_one_in": 2}), nerve=nerve))
    before = result(ref("test nerve foot --dice 5"))
    assert (before["total"], before["offered"]) == (5, [])
    assert result(ref("set pal strength 0", "test nerve foot --dice 5"))["total"] == 3


def test_taking_off_a_marker_that_is_not_there_is_no_failure(ref):
    step = {"unmark": "pin", "mark": "disordered"}
    ref.start(club(rally=[{"text": "Rallies", "then": step}, "Stays"]))
    kinds = [event["kind"] for event in ref("test rally foot --dice 1")["events"]]
    assert ("no-effect" in kinds, markers(ref, "foot")) == (False, {"disordered": 1})
