"""Pools of dice and saves, and the pack that uses them."""

from fractions import Fraction

import pytest
from icepool import d6

from tests.referee import words_in
from tests.scenarios import battle, field, unit
from tests.tables.club import markers, result


def pools(red=None, blue=None, **more):
    red = [*(red or [unit("foot")]), unit("host", strength=40)]
    blue = [*(blue or [unit("foe")]), unit("spare", strength=40)]
    return battle(red, blue, **{"house_rules": "pools-and-saves"} | more)


def faces(answer):
    return sum(len(roll["faces"]) for roll in answer["rolls"])


def strengths(ref):
    return ref.unit("foot")["strength"], ref.unit("foe")["strength"]


def test_infantry_shoots_three_dice_hitting_and_saving_on_four(ref):
    ref.start(pools())
    assert faces(ref("fire foot foe --dice 3,4,6,3,4")) == 5
    assert (ref.unit("foe")["strength"], ref.unit("foe")["choices_owed"]) == (3, 0)


def test_in_melee_come_both_pools_then_the_defenders_saves_then_the_attackers(ref):
    ref.start(pools())
    fought = ref("melee foot foe --dice 4,5,6,3,2,1,4,4,3,3,3,3,1,3,4,6,2")
    assert (fought["attacker"]["hits"], fought["defender"]["hits"]) == (3, 2)
    assert strengths(ref) == (3, 2)


def test_a_defender_that_is_destroyed_still_strikes_back(ref):
    ref.start(pools([unit("foot", melee_dice=1)], [unit("foe", melee_dice=1, strength=1)]))
    ref("melee foot foe --dice 6,6,1,1")
    assert strengths(ref) == (3, 0)


def test_every_hit_rolls_its_save_though_the_unit_is_already_lost(ref):
    ref.start(pools([unit("foot", melee_dice=3)], [unit("foe", melee_dice=1, strength=1)]))
    ref("melee foot foe --dice 6,6,6,6,1,1,1,6")
    assert strengths(ref) == (4, 0)


def test_a_save_is_the_targets_and_without_one_the_hit_table_is_used(ref):
    ref.start(battle([unit("foot", fire_dice=2, save=2)], [unit("foe", quality="elite")]))
    ref("fire foot foe --dice 6,6,2,3")
    assert (ref.unit("foe")["strength"], ref.unit("foe")["choices_owed"]) == (3, 1)
    ref("fire foe foot --dice 6,2")
    assert (ref.unit("foot")["strength"], ref.unit("foot")["choices_owed"]) == (4, 0)


def test_modifiers_reach_every_die_of_a_pool_and_no_save(ref):
    ref.start(pools())
    ref("fire foot foe --mod 2 --dice 1,2,2,3,3")
    assert ref.unit("foe")["strength"] == 2


def test_a_melee_bonus_is_its_owners_in_attack_and_defence_and_not_for_fire(ref):
    ref.start(battle([unit("foot", melee=2)]))
    for command, role in (("melee foot foe", "attacker"), ("melee foe foot", "defender")):
        fought = ref(f"{command} --dice 1,1")
        assert fought[role]["modifier"] == 2
        assert fought["attacker"]["modifier"] + fought["defender"]["modifier"] == 2
    assert faces(ref("fire foot foe --dice 3")) == 1


def test_a_weapons_dice_may_be_the_firers_strength_as_it_stands(ref):
    ref.start(battle(rules={"weapons": {"rifle": {"dice": "strength"}}}))
    assert faces(ref("fire foot spare --mod -9")) == 4
    assert faces(ref("set foot strength 3", "fire foot spare --mod -9")) == 3
    assert len(ref("odds fire foot spare")["outcomes"]) == 4


def test_a_units_own_numbers_win_over_its_types_and_can_be_set(ref):
    ref.start(pools([unit("foot", fire_dice=5)]))
    assert faces(ref("fire foot foe --mod -9")) == 5
    assert faces(ref("set foot fire-dice 2", "fire foot foe --mod -9")) == 2
    ref("set foe save 6", "fire foot foe --dice 6,6,5,6")
    assert ref.unit("foe")["strength"] == 3
    assert faces(ref("set foot melee-dice 2", "melee foot foe --mod -9 --defender-mod -9")) == 8


def test_a_units_own_cost_is_what_its_loss_counts_for(ref):
    ref.start(battle(blue=[unit("foe", cost=77), unit("spare", strength=40)]))
    ref("set foe strength 0")
    assert "against 77" in words_in(ref.panel("end"))


def test_a_unit_with_no_melee_dice_does_not_strike_back(ref):
    ref.start(pools([unit("foot", melee_dice=2)], [unit("foe", melee_dice=0)]))
    assert faces(ref("melee foot foe --dice 6,1,1")) == 3
    assert strengths(ref) == (4, 3)


def test_a_burst_is_saved_by_each_unit_in_the_area_by_its_own_number(ref):
    blue = [unit("foe", at="E5", save=3), unit("mob", at="E5", save=6)]
    ref.start(field([unit("mg", "machine-gun", "E3", "north")], blue))
    ref("fire mg foe --dice 6,1,1,4,4")
    assert (ref.unit("foe")["strength"], ref.unit("mob")["strength"]) == (4, 3)


@pytest.mark.parametrize("fields", [{"fire_dice": 100}, {"melee_dice": -1}, {"save": "often"}])
def test_numbers_that_make_no_sense_are_refused_with_their_line(ref, fields):
    assert "line" in ref.refused(f"check {ref.write(battle([unit('foot', **fields)]))}")


def test_a_save_may_be_written_as_rule_books_do(ref):
    ref.start(battle(blue=[unit("foe", save="5+")]))
    ref("fire foot foe --dice 6,4")
    assert ref.unit("foe")["strength"] == 3


def test_amend_keeps_each_sides_saves_when_a_modifier_takes_away_a_hit(ref):
    ref.start(pools([unit("foot", melee_dice=2)], [unit("foe", melee_dice=1)]))
    ref("melee foot foe --dice 6,4,6,1,1,6", "amend melee foot foe --cover")
    assert strengths(ref) == (4, 3)


def test_a_melee_is_lost_by_the_points_that_it_cost_and_not_by_hits_that_were_saved(ref):
    ref.start(pools([unit("foot", melee_dice=2)], [unit("foe", melee_dice=1)]))
    ref("melee foot foe --dice 6,6,6,6,6,1")
    assert result(ref("test break"))["who"] == "foot"


def assert_danger(danger, hits, save, strength):
    losses = hits @ (d6 < save)
    assert Fraction(danger["destroyed"]) == losses.probability(">=", strength)
    assert danger["destroyed_if_it_stands"] == danger["destroyed"]
    assert Fraction(danger["expected_loss"]) == losses.clip(0, strength).mean()


@pytest.mark.parametrize(("dice", "mod", "save"), [(3, 0, 4), (7, -1, 2), (12, 2, 6), (2, -2, 5)])
def test_the_odds_of_fire_agree_with_icepool(ref, dice, mod, save):
    ref.start(pools([unit("foot", fire_dice=dice)], [unit("foe", save=save, strength=3)]))
    odds, hits = ref(f"odds fire foot foe --mod {mod}"), dice @ (d6 + mod >= 4)
    assert [Fraction(each["chance"]) for each in odds["outcomes"]] == [
        hits.probability(n) for n in range(dice + 1)
    ]
    assert_danger(*odds["dangers"], hits, save, 3)


def test_the_odds_of_melee_agree_with_icepool(ref):
    ref.start(pools([unit("foot", melee=1, save=3)], [unit("foe", melee_dice=5, strength=2)]))
    odds = ref("odds melee foot foe --flank")
    dealt, taken = 6 @ (d6 + 2 >= 4), 5 @ (d6 - 1 >= 4)
    dangers = {each["unit"]: each for each in odds["dangers"]}
    assert Fraction(odds["chance"]) == dealt.probability(">", 0)
    assert_danger(dangers["Foe"], dealt, 4, 2)
    assert_danger(dangers["Foot"], taken, 3, 4)


@pytest.mark.parametrize(
    "command",
    [
        "fire",
        "melee",
        "odds melee",
        "odds fire",
    ],
)
def test_a_big_handful_fits_the_screen(ref, command):
    numbers = {"fire_dice": 24, "melee_dice": 24, "strength": 30}
    ref.start(pools([unit("foot", **numbers)], [unit("foe", **numbers)]))
    assert len(ref.panel(f"{command} foot foe").splitlines()) < 24


def test_the_packs_break_test_falls_due_and_applies_itself(ref):
    ref.start(pools())
    ref("fire foot foe --dice 6,6,1,1,1")
    assert result(ref("test break --dice 4,4"))["text"] == "Wavers"
    assert markers(ref, "foe") == {"wavering": 1}
    ref("test break foe --dice 2,3")
    assert ref.unit("foe")["strength"] == 0


def test_the_packs_command_roll_halts_the_unit_chosen(ref):
    ref.start(pools())
    assert result(ref("test command rex --dice 4,4"))["text"] == "Obeyed"
    ref("test command rex --dice 4,5", "choose foot")
    assert "halted" in ref.refused("move foot")


def test_the_pack_can_be_loaded_into_a_game_and_taken_out_by_undo(ref):
    ref.start(battle())
    assert faces(ref("load-rules pools-and-saves", "fire foot foe --mod -9")) == 3
    assert faces(ref("undo 2", "fire foot foe --mod -9")) == 1
