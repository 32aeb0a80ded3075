"""What `set` and `add` make of a referee's words."""

import pytest

from tests.referee import words_in
from tests.scenarios import battle, chit_battle, expedition, field, unit
from umpire.core.limits import UNITS


def test_old_losses_count_towards_neither_what_is_lost_nor_what_there_was(ref):
    ref.start(chit_battle())
    ref("set r1 strength 1")
    assert "Lost 3 of 8 strength" in words_in(ref.panel("status van"))
    ref("set r1 old-losses 2")
    assert "Lost 1 of 6 strength" in words_in(ref.panel("status van"))
    assert (ref.unit("r1")["old_losses"], ref.side("Red")["strength_lost"]) == (2, 1)
    assert "old-losses 2" in words_in(ref.panel("status r1"))
    assert "from 0 to 3" in ref.refused("set r1 old losses 4")
    ref("set r1 old-losses none")
    assert ref.side("Red")["strength_lost"] == 3


def test_a_units_notes_are_the_referees_alone(ref):
    ref.start(battle())
    ref("set foot notes Will change sides at noon")
    assert ref.unit("foot")["notes"] == "Will change sides at noon"
    assert "notes Will change sides at noon" in words_in(ref.panel("status foot"))
    for command in ("log --players", "log --as red", "screen --as red", "screen"):
        assert "change sides" not in str(ref(command))
    ref("set foot notes none")
    assert ref.unit("foot")["notes"] == ""


def test_a_count_adds_units_numbered_on_from_the_scenarios(ref):
    ref.start(field(["2 x Cavalry"], []))
    ref("add unit Cavalry --count 2 --side red --at A1-B1")
    added = [ref.unit(it) for it in ("r-cav3", "r-cav4")]
    assert [(it["name"], it["type"], it["at"]) for it in added] == [
        ("Cavalry 3", "cavalry", "A1"),
        ("Cavalry 4", "cavalry", "B1"),
    ]
    assert "2 areas for 3 units" in ref.refused("add unit Foot --count 3 --side red --at A1-B1")


def test_a_count_may_not_pass_the_limit_on_units(ref):
    ref.start(battle())
    assert "limit" in ref.refused(f"add unit Horde --count {UNITS - 5} --side red")


def test_a_count_written_in_the_name_is_one_units_name(ref):
    ref.start(battle())
    ref("add unit 2 x Cavalry --side red")
    assert ref.unit("2-x-cavalry")["name"] == "2 x Cavalry"


@pytest.mark.parametrize(("post", "holder"), [("red general", "rex"), ("van brigadier", "ann")])
def test_a_field_after_a_post_is_its_holders(ref, post, holder):
    ref.start(chit_battle(map={"size": "10x10"}))
    ref(f"set {post} at A10", f"set {post} full strength 9")
    assert (ref.unit(holder)["at"], ref.unit(holder)["full_strength"]) == ("A10", 9)


def test_a_commander_named_like_a_field_can_still_take_a_post(ref):
    ref.start(battle([unit("foot"), unit("one", "commander", name="Player One")]))
    ref("set red general Player One")
    assert ref("set red")["fields"]["general"] == "one"


@pytest.mark.parametrize(("words", "rounds"), [("mira wen", 1), ("mira wen 2", 2)])
def test_a_list_of_names_runs_on_until_a_number(ref, words, rounds):
    ref.start(expedition())
    ref(f"rest {rounds} --who mira,wen")
    meant = ref.position
    ref("undo", f"rest --who {words}")
    assert ref.position == meant


def test_a_mistyped_def_is_offered_as_it_is_written(ref):
    ref.write("name: A\nparty: {members: [{name: Ada, deff: d8}]}")
    assert 'Did you mean "def"?' in ref.refused("check scenario.yaml")


def test_the_referee_is_told_whose_each_briefing_is(ref):
    scenario = battle(briefing="A cold morning.")
    for side, orders in zip(scenario["sides"], ("Take the mill.", "Hold the ford."), strict=True):
        side["briefing"] = orders
    ref.start(scenario)
    ref("report --out story.md")
    story = (ref.folder / "story.md").read_text(encoding="utf-8")
    assert "For Red: Take the mill.\n\nFor Blue: Hold the ford." in story
    assert ref("screen --as red")["briefing"] == "A cold morning.\n\nTake the mill."
