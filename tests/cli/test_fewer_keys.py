"""What may be left out, and where it may not."""

import pytest

from tests.scenarios import battle, chit_battle, field, unit
from umpire.cli.shell.typing_in import words_of


def moved(ref):
    return [each["id"] for each in ref.status["units"] if each["moved"]]


@pytest.fixture
def chits(ref):
    ref.start(chit_battle(first=[unit("r1", name="Royal Guard"), unit("r2")]))
    return ref


@pytest.fixture
def mapped(ref):
    ref.start(field([unit("foot", at="C2"), unit("horse", at="E2")], [unit("foe", at="C5")]))
    return ref


def test_a_units_chit_says_who_fires_fights_and_moves(chits):
    assert chits("draw r1", "fire b1 --dice 1")["firer"] == "r1"
    assert chits("melee b2 --dice 1,1")["attacker"]["unit"] == "r1"
    chits("move")
    assert moved(chits) == ["r1"]


def test_so_does_a_units_last_command_until_the_next_draw(chits):
    chits("draw van")
    assert "TARGET" in chits.refused("fire b1", 2)
    assert chits("move r2", "odds fire b1")["question"].startswith("R2")
    assert chits("fire b1 --dice 6,6", "stand", "melee b1 --dice 1,1")["attacker"]["unit"] == "r2"
    chits("draw rex")
    assert "UNIT" in chits.refused("move", 2)


def test_a_target_of_several_words_needs_no_unit_and_both_may_still_be_named(chits):
    assert chits("draw b1", "fire royal guard --dice 1")["target"] == "Royal Guard"
    assert chits("fire b2 royal guard --dice 1")["firer"] == "b2"


def test_a_friends_name_alone_is_never_taken_for_the_target(chits):
    chits("draw r1")
    assert "TARGET" in chits.refused("fire r2", 2)


def test_amend_means_the_same_unit(chits):
    assert chits("draw r1", "fire b1 --dice 1", "amend fire b2")["firer"] == "r1"


def test_an_area_alone_moves_or_aims_the_unit_in_hand(mapped):
    mapped("move foot C3", "move to C4 north")
    assert (mapped.unit("foot")["at"], mapped.unit("foot")["facing"]) == ("C4", "north")
    assert mapped("fire C5 --dice 6,6")["effects"][0]["unit"] == "foe"
    mapped("retreat D5")
    assert mapped.unit("foe")["at"] == "D5"


def test_stand_and_retreat_need_no_name_only_while_one_choice_is_owed(chits):
    assert "No choice" in chits.refused("stand", 2)
    chits("fire r1 b1 --dice 6,6", "fire r2 b2 --dice 6,6")
    assert "b1 and b2" in chits.refused("retreat", 2)
    chits("retreat b2", "stand")
    assert [chits.unit(each)["strength"] for each in ("b1", "b2")] == [3, 4]


@pytest.mark.parametrize("who", ["r1,r2", "r1, r2", "royal guard, r2", "van", "old tertio", "all"])
def test_several_move_as_one_step(chits, who):
    assert chits("draw van", f"move {who}")["warnings"] == []
    assert moved(chits) == ["r1", "r2"]
    assert "TARGET" in chits.refused("fire b1", 2)
    chits("undo")
    assert moved(chits) == []


def test_all_means_those_whom_the_draw_lets_move_and_who_have_not(chits):
    assert "No draw" in chits.refused("move all", 2)
    assert [each["unit"] for each in chits("draw van", "move r1", "move all")["moves"]] == ["r2"]
    assert "nobody" in chits.refused("move all")


@pytest.mark.parametrize(
    ("words", "areas"), [("foot C3, horse E3", ["C3", "E3"]), ("foot,horse D2", ["D2", "D2"])]
)
def test_each_of_several_has_its_area_or_one_serves_all(mapped, words, areas):
    mapped(f"move {words}")
    assert [mapped.unit(each)["at"] for each in ("foot", "horse")] == areas


def test_one_refusal_refuses_them_all(mapped):
    assert "off the map" in mapped.refused("move foot C3, horse Z9")


@pytest.mark.parametrize(
    "dice", ["-d 52625", "-d 526,2,5", "--dice 52625", "-d 5 26 25", "-d52625"]
)
def test_the_faces_of_d6s_may_run_together(ref, dice):
    ref.start(battle())
    rolls = ref(f"fire mg foe {dice}")["rolls"]
    assert [roll["faces"] for roll in rolls] == [[5, 2, 6], [2], [5]]


def test_those_of_larger_dice_do_not(ref):
    assert ref("roll d20+2d6 -d 12,34")["total"] == 19
    assert "cannot show 57" in ref.refused("roll 2d6 -d 57")


@pytest.mark.parametrize(("card", "units"), [("m+1", 3), ("M", 2), ("m - 1", 1), ("M−1", 1)])
def test_a_card_is_recorded_as_it_is_printed(ref, card, units):
    ref.start(battle(red=[unit(f"r{n}") for n in range(4)]))
    assert ref(f"odds draw red {card}")["chance"] == "1/6"
    assert ref(f"draw red {card}")["card"] == {"side": "Red", "units": units}


def test_a_printed_card_still_works_after_a_loss_and_must_be_in_the_deck(ref):
    ref.start(battle(red=[unit(f"r{n}") for n in range(3)]))
    assert "holds no M+2" in ref.refused("draw red m+2")
    assert ref("set r0 strength 0", "draw red m+1")["card"]["units"] == 2


def test_the_shell_has_a_letter_for_each_answer_to_a_chit():
    assert [words_of(letter)[0] for letter in "xkb"] == ["melee", "stand", "retreat"]


def test_one_warning_serves_for_all_who_move_and_agrees_with_them(ref):
    ref.start(chit_battle(first=[unit("r1", name="Rifles"), unit("r2", name="Guard")]))
    assert ref("move r1,r2")["warnings"] == ["Rifles and Guard act without an activation."]
    assert "Rifles have already moved in this activation." in ref("move r1")["warnings"]
    assert "Guard has already moved in this activation." in ref("move r2")["warnings"]


def test_words_that_name_a_unit_and_a_target_are_never_taken_as_one_name(ref):
    blue = [unit("gun", name="Artillery"), unit("galloper", name="Horse Artillery")]
    ref.start(battle([unit("horse"), unit("foot")], blue))
    fired = ref("move foot", "fire horse artillery --dice 1")
    assert fired["firer"] == "horse"
    assert any("double quotes" in each for each in fired["warnings"])
    assert ref("move foot", "fire 'horse artillery' --dice 1")["firer"] == "foot"
