"""Events, deadlines and tables' results apply themselves."""

import pytest

from tests.markers.marked import choice_is_due, losses, markers, said
from tests.referee import events
from tests.scenarios import chit_battle, expedition, field, unit

PIN = {"pin": {"fire": -1, "stacks": True}}


def with_event(then, **more):
    return chit_battle(events=[{"name": "Boom", "then": then}], markers=PIN, **more)


# Steps


@pytest.mark.parametrize(
    ("then", "lost"),
    [
        ({"lose": 1, "who": "r2"}, {"r1": 1, "r2": 1}),
        ({"lose": 1, "who": "Old Tertio"}, {"r1": 2, "r2": 1}),
        ({"lose": 1, "who": "Blue"}, {"r1": 1, "b1": 1, "b2": 1}),  # b3 has yet to come
        ({"lose": 9, "who": "r2"}, {"r1": 1, "r2": 4}),
        ({"destroy": True, "who": "r3"}, {"r1": 1, "r3": 3}),
        ({"regain": 3, "who": "r1"}, {}),
        ({"lose": 1, "who": "everyone", "only": "cavalry"}, {"r1": 1, "r3": 1}),
        ({"lose": 1, "who": "random", "of": "wing"}, {"r1": 1, "r3": 1}),
        ([{"regain": 1, "who": "r1"}, {"lose": 2, "who": "b1"}], {"b1": 2}),
    ],
)
def test_strength_is_lost_and_regained(ref, then, lost):
    ref.start(with_event(then))
    ref("set r1 strength 3", "draw event")
    assert losses(ref) == lost


def test_an_amount_may_be_dice(ref):
    ref.start(with_event({"lose": "d3", "who": "r1"}))
    ref("draw event --dice 2")
    assert losses(ref) == {"r1": 2}


def test_mark_and_unmark_with_a_span_of_the_steps_own(ref):
    then = [{"unmark": "pin", "who": "r1"}, {"mark": "pin", "who": "r2", "for": "45m"}]
    ref.start(with_event(then))
    ref("mark r1 pin", "draw event")
    assert markers(ref) == {"r2": {"pin": 1}}
    assert events(ref("advance-time 1h --through"), "marker-ends") == [("10:45", "marker-ends")]


@pytest.mark.parametrize(("more", "left"), [(2, 6), (-1, 3), (-9, 0)])
def test_activations_change_for_one_side_and_one_turn(ref, more, left):
    ref.start(with_event({"activations": more, "who": "Red"}))
    ref("draw event")
    assert [side["activations_left"] for side in ref.status["sides"]] == [left, 3]
    ref("advance-time")
    assert ref.side("Red")["activations_left"] == 4


def test_score_and_arrive(ref):
    ref.start(with_event([{"score": 3, "who": "Blue"}, {"arrive": "b3"}]))
    assert "b3" not in ref.cup()
    ref("draw event")
    assert ("b3" in ref.cup(), ref.side("Blue")["score"]) == (True, 3)
    assert "B3" not in said(ref("advance-time"))


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_retreat_goes_straight_back(ref, grid):
    deadline = {"name": "Panic", "at": "10:30", "then": {"retreat": 2, "who": "foot"}}
    ref.start(field([unit("foot", at="C5", facing="north")], [], grid) | {"deadlines": [deadline]})
    ref("advance-time")
    assert (ref.unit("foot")["at"], losses(ref)) == ("C3", {})


def test_a_deadline_acts_on_a_party_each_time_that_it_falls(ref):
    then = [{"rations": -5}, {"mark": "pin", "who": "party"}]
    rats = {"name": "Rats", "at": "10:00", "every": "1h", "then": then}
    ref.start(expedition("outdoors", deadlines=[rats], markers=PIN))
    ref("advance-time 2h --through")
    assert (ref.party["rations"], markers(ref)["wen"]) == (14, {"pin": 2})


def test_a_tables_step_falls_on_whoever_was_tested(ref):
    morale = {
        "dice": "d6",
        "results": {"1-3": {"text": "Runs", "then": {"lose": 1}}, "4+": "Holds"},
    }
    ref.start(with_event({"test": "morale", "who": "van"}, tables={"morale": morale}))
    ref("draw event --dice 6,1")
    assert losses(ref) == {"r2": 1}


# Whom it falls on


@pytest.mark.parametrize(("who", "victim"), [("last-to-fire", "r2"), ("last-to-move", "b2")])
def test_the_last_to_fire_or_move(ref, who, victim):
    ref.start(with_event({"lose": 1, "who": who}))
    assert "nobody" in said(ref("draw event"))
    ref("move r1", "fire b1 r1 --dice 1", "fire r2 b1 --dice 1", "move b2")
    ref("fire r3 b1 --dice 1", "undo", "odds fire r1 b1", "draw event")
    assert losses(ref) == {victim: 1}


def test_random_picks_one_unit_that_is_on_the_table(ref):
    ref.start(with_event({"lose": 1, "who": "random", "of": "Blue"}))
    ref("set b1 strength 0", "draw event", "draw event", "draw event")
    assert losses(ref) == {"b1": 4, "b2": 3}


def test_a_chosen_step_stays_due_until_it_is_chosen(ref):
    ref.start(with_event({"lose": 1, "who": "chosen", "of": "Red"}))
    assert choice_is_due(ref("draw event", "advance-time 1h --through"))
    assert "B1" in ref.refused("choose b1")
    assert not choice_is_due(ref("choose r1"))
    ref("amend choose r2")
    assert losses(ref) == {"r2": 1}
    ref.refused("choose r1")
    assert choice_is_due(ref("undo"))
    ref("choose b1 --overrule")
    assert losses(ref) == {"b1": 1}


def test_a_choice_may_be_waived(ref):
    ref.start(with_event({"lose": 1, "who": "chosen"}))
    assert not choice_is_due(ref("draw event", "choose nobody"))
    assert losses(ref) == {}


def test_choosing_a_unit_with_nothing_to_regain_does_not_waste_the_choice(ref):
    ref.start(with_event({"regain": 1, "who": "chosen"}))
    ref("set r1 strength 2", "draw event")
    ref.type("choose r2")
    assert choice_is_due(ref.status)


def test_a_chosen_step_with_nobody_to_fall_on_says_so(ref):
    ref.start(with_event({"lose": 1, "who": "chosen", "of": "Blue", "only": "cavalry"}))
    answer = ref("draw event")
    assert ("nobody" in said(answer), choice_is_due(answer)) == (True, False)


def test_a_step_on_a_destroyed_unit_says_so_and_raises_nobody(ref):
    ref.start(with_event({"regain": 1, "who": "r1"}))
    assert "nobody" in said(ref("set r1 strength 0", "draw event"))
    assert losses(ref) == {"r1": 4}


def test_what_a_secret_deadline_does_never_gives_its_name_away(ref):
    then = [
        {"mark": {"name": "deafened", "fire": -1}, "who": "r1"},
        {"lose": 1, "who": "chosen"},
        {"score": 2, "who": "Red"},
        {"lose": 1, "who": "last-to-fire"},
    ]
    ref.start(chit_battle(deadlines=[{"name": "Sap", "at": "10:10", "secret": True, "then": then}]))
    ref("advance-time 10m")
    for command in ("status", "choose r2"):
        ref(command)
        for view in ("screen", "log --players", "report --players"):
            shown = ref.panel(view) + ref.panel(f"{view} --json")
            assert ("Sap" in shown, "deafened" in shown) == (False, False)
    assert losses(ref) == {"r2": 1}


# The whole chain


def test_one_undo_takes_back_an_event_with_all_that_followed(ref):
    rout = [{"text": "Routs", "then": [{"destroy": True}, {"score": 2, "who": "Red"}]}] * 2
    then = [
        {"mark": "pin", "who": "everyone"},
        {"activations": 1, "who": "Red"},
        {"arrive": "b3"},
        {"lose": 1, "who": "chosen"},
        {"test": "rout", "who": "b1"},
    ]
    ref.start(with_event(then, tables={"rout": rout}))
    before = ref.status
    ref("draw event")
    after = ref.status
    assert (losses(ref), ref.side("Red")["score"]) == ({"b1": 4}, 2)
    ref("undo")
    assert ref.status == before
    ref("redo")
    assert ref.status == after


def test_a_chain_is_refused_past_its_stated_limit(ref):
    again = {"1-5": {"text": "Again", "then": {"test": "loop"}}, "6": "Stop"}
    tables = {"loop": {"dice": "d6", "results": again}}
    ref.start(with_event({"test": "loop", "who": "r1"}, tables=tables))
    assert "limit of 30" in ref.refused(f"draw event --dice {'1,' * 40}6")
    assert len(ref(f"draw event --dice {'1,' * 10}6")["rolls"]) == 11


SLIPS = """\
name: Slips
activation: chits
sides:
  - {name: Red, units: [Guards]}
  - {name: Blue, units: [Militia]}
markers: {soaked: {fire: -1}}
tables:
  morale: [Runs, Holds]
"""
PLACES = {
    "event": "events:\n  - name: Rain\n    then:\n      - {}\n",
    "deadline": "deadlines:\n  - name: Rain\n    after: 1h\n    then: {}\n",
    "table": "  luck:\n    - Sun\n    - text: Rain\n      then: {}\n",
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("step", "meant"),
    [
        ("{mark: soked, who: Red}", "soaked"),
        ("{unmark: soked, who: Red}", "soaked"),
        ("{mrak: soaked, who: Red}", "mark"),
        ("{lose: 1, who: Gaurds}", "guards"),
        ("{lose: 1, who: last-to-fier}", "last-to-fire"),
        ("{lose: 1, who: random, only: infnatry}", "infantry"),
        ("{test: morael, who: Red}", "morale"),
    ],
)
def test_check_finds_a_slip_with_its_line_and_a_suggestion(ref, place, step, meant):
    fault = ref.refused(f"check {ref.write(SLIPS + PLACES[place].format(step))}")
    assert "line 12" in fault
    assert f'did you mean "{meant}"' in fault.lower()


def test_check_speaks_of_an_events_step_with_no_who(ref):
    answer = ref.type(f"check {ref.write(SLIPS + PLACES['event'].format('{mark: soaked}'))}")
    assert "line 12" in answer.err
    assert "`who`" in answer.err
