"""Which of a table's modifiers apply by themselves, and which wait for `--with`."""

import pytest

from tests.referee import words_in
from tests.scenarios import battle, expedition, field, unit
from tests.tables.club import club, markers, result

WORDS = ["elite", "poor", "cavalry", "infantry", "small", "disordered", "hill", "woods", "cover"]


def nerve(**modifiers):
    return {"dice": "d6", "modifiers": modifiers, "results": {"3 or less": "Runs", "4+": "Stays"}}


def modifier(ref, words):
    rolled = result(ref(f"test nerve {words} --dice 3"))
    assert rolled["total"] == 3 + rolled["modifier"]
    return rolled["modifier"]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, {"infantry"}),
        ({"quality": "elite", "size": "small"}, {"elite", "small", "infantry"}),
        ({"quality": "poor", "type": "cavalry"}, {"poor", "cavalry"}),
        ({"at": "B2"}, {"infantry", "hill"}),
        ({"at": "C3"}, {"infantry", "woods", "cover"}),
        ({"at": "C4"}, {"infantry"}),
    ],
)
def test_a_modifier_applies_when_it_names_the_subject_and_not_otherwise(ref, fields, expected):
    ground = field([unit("foot", **fields)], [], hill=["B2"], woods=["C3"])
    ref.start(club(ground, nerve=nerve(**{word: n for n, word in enumerate(WORDS, 1)})))
    rolled = result(ref("test nerve foot"))
    assert {each["reason"] for each in rolled["modifiers"]} == expected
    assert rolled["modifier"] == sum(WORDS.index(word) + 1 for word in expected)


def test_general_is_ones_own_general_close_by(ref):
    red = [unit("near", at="E5"), unit("far", at="E8")]
    ground = field(red, [unit("foe", at="E4")], general={"at": "E5"})
    ref.start(club(ground, nerve=nerve(general=1)))
    assert [modifier(ref, who) for who in ("near", "far", "foe", "rex")] == [1, 0, 0, 0]
    ref("set rex strength 0")
    assert modifier(ref, "near") == 0


def test_losses_count_for_each_point_that_is_still_lost(ref):
    ref.start(club(nerve=nerve(losses=-2)))
    assert modifier(ref, "foot") == 0
    ref("set foot strength 1")
    assert (modifier(ref, "foot"), modifier(ref, "mg")) == (-6, 0)
    ref("set foot strength 3")
    assert modifier(ref, "foot") == -2


def test_a_stacking_marker_counts_for_each_and_another_once(ref):
    ref.start(club(nerve=nerve(pin=-1, disordered=-10)))
    ref(*["mark foot pin", "mark foot disordered"] * 2)
    assert (modifier(ref, "foot"), modifier(ref, "mg")) == (-12, 0)
    ref("unmark foot disordered")
    assert modifier(ref, "foot") == -2


def test_a_sides_marker_counts_for_its_units_until_it_ends(ref):
    ref.start(club(nerve=nerve(disordered=-1)))
    ref("mark red disordered")
    assert (modifier(ref, "foot"), modifier(ref, "foe")) == (-1, 0)
    ref("advance-time")
    assert modifier(ref, "foot") == 0


def test_a_marker_for_one_use_is_spent_only_by_a_table_that_names_it(ref):
    ref.start(club(nerve=nerve(inspired=2)))
    ref("mark foot inspired --for use", "test morale foot --dice 6,6", "odds test nerve foot")
    assert markers(ref, "foot") == {"inspired": 1}
    assert [modifier(ref, "foot"), modifier(ref, "foot")] == [2, 0]


def test_a_members_condition_is_a_marker_but_its_check_is_not_for_tables(ref):
    ref.start(club(expedition(), nerve=nerve(cursed=-1)))
    ref("mark mira cursed --check -3 --steps -1")
    assert (modifier(ref, "mira"), modifier(ref, "wen")) == (-1, 0)


def test_any_other_modifier_needs_with_and_the_panel_offers_it(ref):
    ref.start(club(nerve=nerve(flanked=-2, general=1, elite=5, **{"Under Fire": -1})))
    panel = words_in(ref.panel("test nerve foot"))
    assert "--with flanked" in panel
    assert "--with general" in panel  # with no map, Umpire cannot tell
    assert "--with elite" not in panel
    assert modifier(ref, "foot") == 0
    assert modifier(ref, "foot --with flank --with general --mod 4") == 3
    assert modifier(ref, 'foot --with "under fire"') == -1
    assert "flanked" in ref.refused("test nerve foot --with uphill")


def test_naming_a_modifier_that_applies_anyway_does_not_double_it(ref):
    ref.start(club(battle([unit("guard", quality="elite")]), nerve=nerve(elite=1)))
    assert modifier(ref, "guard --with elite") == 1


def test_each_of_several_has_its_own_modifiers(ref):
    ref.start(club(battle([unit("guard", quality="elite"), unit("mob", quality="poor")])))
    results = ref("test morale red --with flanked --dice 5,4,5,4")["results"]
    assert [(it["total"], it["text"]) for it in results] == [(8, "Holds"), (6, "Shaken")]
