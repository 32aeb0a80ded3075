"""What a fight leaves to be dealt with: a light, a rest, foes who stand, and hits to heal."""

import pytest

from tests.expedition.fighting import due, said, skirmish, who
from tests.referee import words_in


def delve(ref, holding=()):
    members = [
        {"name": "Ada", "hits": 3, "light": "lantern"},
        {"name": "Bo", "hits": 9, "holding": ["sword", "shield"]},
        {"name": "Cy", "hits": 9, "holding": [*holding]},
    ]
    supplies = {"supplies": {"lantern": 1, "oil": 1}}
    ref.start(skirmish(members, place="underground", party=supplies))


@pytest.mark.parametrize("going", ["explore 2", "enter Crypt", "travel"])
def test_a_free_hand_picks_up_the_light_of_the_fallen(ref, going):
    delve(ref)
    assert "`take MEMBER`" in due(ref("hurt ada 3"))
    told = said(ref(going))
    assert "Cy picks up the lantern." in told
    assert "left behind" not in told


def test_take_is_due_once_no_foe_is_left(ref):
    delve(ref)
    assert "`take MEMBER`" in due(ref("add foe goblin", "fight", "hurt ada 3", "hurt goblin 2"))
    assert "take" not in due(ref("take cy"))


def test_with_no_hand_free_the_party_leaves_the_light_only_by_a_ruling(ref):
    delve(ref, ["bow"])
    ref("hurt ada 3")
    assert "`take MEMBER`" in ref.refused("explore")
    assert "is left behind" in said(ref("explore --overrule"))


def test_a_light_dropped_by_choice_is_still_left(ref):
    delve(ref)
    ref("hurt ada 3", "take cy", "drop cy")
    assert "Use `take MEMBER`" in ref.refused("enter Crypt")
    assert "is left behind" in said(ref("explore"))
    assert "Use `light MEMBER`" in ref.refused("enter Crypt")


@pytest.mark.parametrize("resting", ["camp", "sleep", "rest"])
def test_the_fallen_are_rested_with_the_others_and_not_healed(ref, resting):
    ref.start(skirmish())
    ref("explore 5", "hurt ada 3")
    assert ref.weary == ["Ada", "Bo", "Cy"]
    assert "Everyone is rested." in said(ref(resting))
    assert ref.weary == []
    assert who(ref, "ada")["down"]


@pytest.mark.parametrize("staying", ["camp", "sleep", "hunt", "downtime 1d"])
def test_nobody_settles_down_beside_a_foe(ref, staying):
    ref.start(skirmish())
    ref("add foe goblin 2", "fight")
    assert "still faces 2 goblins" in ref.refused(staying)
    assert "leaves 2 goblins behind" in said(ref(f"{staying} --overrule"))
    ref("undo", "hurt goblins 2", staying)


def test_too_few_names_are_told_how_to_cover_the_night(ref):
    ref.start(skirmish())
    (warning,) = ref("camp --watch ada,bo")["warnings"]
    assert "6 watches" in warning
    assert "`--watch ada,bo,ada,bo,ada,bo`" in warning
    covered = ref("camp --watch ada,bo,ada,bo,ada,bo")
    assert "unguarded" not in said(covered)
    assert not covered["warnings"]


def test_hurt_and_heal_roll_dice_for_each(ref):
    delve(ref)
    ref("hurt bo,cy d6+1 --dice 6,2")
    assert [who(ref, it)["hits"] for it in ("bo", "cy")] == [2, 6]
    ref("heal bo 2d4 --dice 1,3")
    assert who(ref, "bo")["hits"] == 6
    ref("heal bo d4-2 --dice 1")  # nothing, and not all
    assert who(ref, "bo")["hits"] == 6
    assert "cannot show 5" in ref.refused("heal bo d4 --dice 5")


def test_each_test_of_morale_says_where_its_own_dice_came_from(ref):
    ref.start(skirmish())
    ref("add foe goblin 2", "add foe ogre", "hurt goblin-1 2")
    goblins, ogre = words_in(ref.panel("morale --dice 4,4")).split("Ogre:")
    assert "[4 4] (typed)" in goblins
    assert "] (rolled)" in ogre


def test_several_attackers_are_told_to_take_turns(ref):
    ref.start(skirmish())
    ref("add foe goblin 2")
    assert "`attack goblin-1 ada`, then `attack goblin-2 ada`" in ref.refused("attack g1,g2 ada")
    assert "no member or foe" in ref.refused("attack g1,zed ada")


def test_status_gives_the_attack_that_a_fight_would_use(ref):
    ref.start(skirmish([{"name": "Ada", "hits": 3}, {"name": "Cy"}]))
    assert "Ada 3/3 5+5 d6 1LF - Cy 5+5 d6 - -" in words_in(ref.panel("status"))


def test_a_starting_light_that_is_only_gear_is_told_where_to_go(ref):
    members = [{"name": "Ada", "gear": ["lantern"], "light": "lantern"}]
    name = ref.write(skirmish(members, party={"supplies": {}}))
    assert "Add `lantern: 1, oil: 1` there" in words_in(ref.type(f"start {name}").err)


def test_one_who_falls_in_camp_stands_no_later_watch(ref):
    members = [{"name": "Ann", "hits": 3}, {"name": "Bo"}]
    venom = {"name": "Venom", "after": "10m", "then": {"lose": 3, "who": "Ann"}}
    ref.start({"name": "T", "start": "18:00", "party": {"members": members}, "deadlines": [venom]})
    told = ref("camp --watch bo,nobody,nobody,nobody,ann,ann --dice 1,5")["events"]
    assert any("watch 5, which nobody stands" in each["text"] for each in told)
    assert "watches" not in ref.party["members"][0]["weary_from"]
