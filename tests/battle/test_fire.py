import pytest

from tests.referee import events, words_in
from tests.scenarios import battle, field, unit

GUN = unit("mg", "machine-gun", "E1", "north")
MISS = "--dice 1,1,1"


@pytest.mark.parametrize(("mod", "lowest"), [(-1, 6), (0, 5), (1, 4), (2, 3)])
def test_each_modified_five_is_a_hit(ref, mod, lowest):
    ref.start(battle())
    for face in range(1, 7):
        assert ref(f"fire mg foe --mod {mod} --dice {face},1,{face}")["hits"] == 2 * (
            face >= lowest
        )
        ref("undo")


def test_a_switch_allows_one_hit_at_most(ref):
    ref.start(battle(rules={"weapons": {"machine-gun": {"max_hits": 1}}}))
    assert ref("fire mg foe --dice 6,6,6,1")["hits"] == 1


@pytest.mark.parametrize(("quality", "loses_up_to"), [("elite", 2), ("average", 3), ("poor", 4)])
def test_the_hit_table_holds_cell_by_cell(ref, quality, loses_up_to):
    ref.start(battle(blue=[unit("foe", quality=quality)]))
    for face in range(1, 7):
        ref(f"fire mg foe --dice 5,1,1,{face}")
        foe = ref.unit("foe")
        assert (foe["strength"], foe["choices_owed"]) == ((3, 0) if face <= loses_up_to else (4, 1))
        ref("undo")


def test_the_panel_explains_every_die_and_modifier(ref):
    ref.start(field([GUN], [unit("foe", at="E4")], general={"at": "D1"}, woods=["E4"]))
    panel = words_in(ref.panel("fire mg foe --dice 5,2,6,2,5"))
    for part in (
        "2 HITS",
        "range 3",
        "(typed) 5 2 6",
        "+1 Rex close by",
        "-1 target in woods",
        "average: 1-3 loses 1, 4-6 retreats or loses 1",
        "now ●●●○",
        "Choice owed by foe: `retreat` or `stand`",
    ):
        assert part in panel


def test_a_machine_gun_fires_once_a_turn_and_never_also_moves(ref):
    ref.start(battle())
    ref(f"fire mg foe {MISS}")
    assert "already fired" in ref.refused("fire mg foe")
    assert "has fired this turn" in ref.refused("move mg --facing east")
    ref("advance-time", "move mg --facing east")
    assert "has moved this turn" in ref.refused("fire mg foe")
    assert events(ref("fire mg foe --overrule"), "ruling")


@pytest.mark.parametrize(
    ("between", "modifier"),
    [
        (["advance-time"], 1),
        (["advance-time 2 turns"], 0),
        (["move foe", "advance-time"], 0),
        (["advance-time", "move foe --facing west"], 0),
        (["retreat foe", "advance-time"], 0),
        (["stand foe", "advance-time"], 1),
    ],
)
def test_the_same_target_must_have_stood_still_since_last_turn(ref, between, modifier):
    ref.start(battle())
    ref("fire mg foe --dice 5,1,1,6", *between)
    assert ref(f"fire mg foe {MISS}")["modifier"] == modifier


def test_a_miss_marks_the_same_target_but_dawn_clears_it(ref):
    ref.start(battle(start="16:00"))
    assert ref(f"fire mg foe {MISS}", "advance-time", f"fire mg foe {MISS}")["modifier"] == 1
    assert ref("advance-time", f"fire mg foe {MISS}")["modifier"] == 0


@pytest.mark.parametrize(("at", "modifier"), [("E1", 1), ("D1", 1), ("D2", 0), ("C1", 0)])
def test_a_general_counts_in_the_guns_area_or_across_an_edge(ref, at, modifier):
    ref.start(field([GUN], [unit("foe", at="E4")], general={"at": at}))
    assert ref(f"fire mg foe {MISS}")["modifier"] == modifier


def test_two_commanders_and_two_kinds_of_cover_each_count_once(ref):
    red = [GUN, unit("aide", "commander", "F1")]
    ref.start(
        field(red, [unit("foe", at="E4")], general={"at": "D1"}, town=["E4"], fortification=["E4"])
    )
    assert [each["value"] for each in ref(f"fire mg foe {MISS}")["modifiers"]] == [1, -1]


@pytest.mark.parametrize(
    ("flags", "modifier"),
    [("", 0), ("--cover", -1), ("--general", 1), ("--same-target --general", 2), ("--mod -2", -2)],
)
def test_with_no_map_the_referees_word_decides(ref, flags, modifier):
    ref.start(battle())
    fired = ref(f"fire mg foe {flags} {MISS}")
    assert (fired["modifier"], fired["range"]) == (modifier, None)
    assert any("--no-sight" in each for each in fired["assumed"])


def test_the_referees_word_overrides_the_map(ref):
    ref.start(field([GUN], [unit("foe", at="E4")], general={"at": "D1"}, woods=["E3", "E4"]))
    assert "woods at E3" in ref.refused("fire mg foe")
    assert ref(f"fire mg foe --sight --no-cover --no-general {MISS}")["modifier"] == 0


@pytest.mark.parametrize(
    ("target", "reason"),
    [("E6", "range is 4"), ("H3", "5 areas"), ("G2", "arc"), ("Z9", "off the map")],
)
def test_a_refused_shot_names_the_rule(ref, target, reason):
    ref.start(field([GUN], []))
    assert reason in ref.refused(f"fire mg {target}")


def test_map_shades_exactly_what_can_be_fired_at(ref):
    ref.start(field([GUN], [], woods=["E3"]))
    # The lines to D4 and F4 only touch a corner of the woods.
    assert " ".join(ref("map mg")["can_fire_at"]) == "C3 D2 D3 D4 E2 E3 F2 F3 F4 G3"


def test_a_unit_with_no_place_or_facing_is_not_held_to_them(ref):
    ref.start(
        field([unit("mg", "machine-gun"), unit("two", "machine-gun", "J9")], [unit("foe", at="J6")])
    )
    assert (ref("fire mg foe")["range"], ref("fire two foe")["range"]) == (None, 3)


def test_every_unit_in_the_area_is_hit_friends_too(ref):
    ref.start(
        field([GUN, unit("pal", at="E3")], [unit("foe", at="E3"), unit("cart", "transport", "E3")])
    )
    fired = ref("fire mg E3 --dice 6,1,1,1,1,1")
    assert [ref.unit(each)["strength"] for each in ("pal", "foe", "cart")] == [3, 3, 0]
    assert "friends: Pal" in fired["warnings"][0]
    assert "destroyed" in ref.refused("fire pal cart")


@pytest.mark.parametrize(
    ("kind", "weapon", "reach"),
    [
        ("artillery", "heavy", 12),
        ("artillery", "medium", 10),
        ("artillery", None, 8),
        ("horse-artillery", None, 8),
        ("artillery", "mountain", 6),
        ("infantry", None, 3),
        ("infantry", "musket", 2),
        ("cavalry", None, 2),
    ],
)
def test_each_weapon_has_its_range(ref, kind, weapon, reach):
    ref.start(battle([unit("it", kind, "A1", weapon=weapon)], map={"size": "1x14"}))
    assert f"range is {reach}" in ref.refused(f"fire it A{reach + 2}")
    assert ref(f"fire it A{reach + 1}")["range"] == reach


def test_artillery_adds_two_in_sight_and_may_fire_without(ref):
    ref.start(
        field(
            [unit("gun", "artillery", "A1")],
            [unit("seen", at="E1"), unit("hid", at="A5")],
            woods=["A3"],
        )
    )
    assert ref("fire gun seen --dice 2")["modifier"] == 2
    assert ref("fire gun hid --dice 2")["modifier"] == 0
    assert ref("advance-time", "fire gun seen --dice 1")["modifier"] == 3


def test_small_arms_add_one_if_the_firer_has_not_moved(ref):
    ref.start(battle())
    assert ref("fire foot foe --dice 1")["modifier"] == 1
    assert ref("move foot", "fire foot foe --dice 1")["modifier"] == 0
    assert ref("advance-time", "fire foot foe --moved --dice 1")["modifier"] == 0
