import pytest

from tests.scenarios import battle, expedition, field, unit
from umpire.core.errors import Ambiguous, Unknown
from umpire.core.names import choose

NAMES = [
    "Dan",
    "Daniel",
    "MG1",
    "MG10",
    "1er Régiment d’Infanterie",
    "Łódź Rifles",
    "Søren",
    "Großherzog",
    "Dacre's Horse",
    "Red artillery",
    "Red horse artillery",
    "近衛",
]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("dan", "Dan"),
        ("DANI", "Daniel"),
        ("mg1", "MG1"),
        ("mg 10", "MG10"),
        ("1er regiment d'infanterie", "1er Régiment d’Infanterie"),
        ("infanterie", "1er Régiment d’Infanterie"),
        ("lodz", "Łódź Rifles"),
        ("rifles", "Łódź Rifles"),
        ("soren", "Søren"),
        ("grossherzog", "Großherzog"),
        ("dacres horse", "Dacre's Horse"),
        ("r art", "Red artillery"),
        ("red horse", "Red horse artillery"),
        ("近衛", "近衛"),
    ],
)
def test_an_exact_match_wins_and_then_a_unique_beginning_or_word(typed, found):
    assert choose(typed, NAMES, "name") == found


def test_several_that_fit_are_listed():
    with pytest.raises(Ambiguous, match="Dan, Daniel and Dacre's Horse"):
        choose("da", NAMES, "name")


@pytest.mark.parametrize("typed", ["", " ", "zzz", "'"])
def test_nothing_is_found_by_guessing(typed):
    with pytest.raises(Unknown):
        choose(typed, NAMES, "name")


def test_a_mistyped_name_or_command_gets_a_suggestion(ref):
    ref.start(battle())
    assert 'Did you mean "foot"' in ref.refused("fire fooot foe")
    assert 'Did you mean "fire"' in ref.refused("fier foot foe", 2)
    assert 'Did you mean "break"' in ref.refused("door brake gate", 2)


def test_an_ambiguous_member_changes_nothing(ref):
    ref.start(expedition(members=[{"name": "Dan"}, {"name": "Daniel"}]))
    assert "Dan (dan) and Daniel (daniel)" in ref.refused("light da")
    ref("light dan")
    assert ref.party["lights"][0]["holder"] == "Dan"


def test_a_name_that_two_units_share_belongs_to_neither(ref):
    ref.start(battle([{"name": "Guards"}], [{"name": "Guards"}]))
    assert "red-guards" in ref.refused("set guards strength 1")
    ref("set blue guards strength 1")
    assert [ref.unit(f"{side}-guards")["strength"] for side in ("red", "blue")] == [4, 1]


def test_names_of_several_words_need_no_quotes(ref):
    ref.start(battle([{"name": "Old Guard"}, {"name": "Young Guard"}], [{"name": "Black Watch"}]))
    fired = ref("fire young guard black watch")
    assert (fired["firer"], fired["target"]) == ("young-guard", "Black Watch")


def test_an_id_wins_over_an_area_and_check_warns_of_it(ref):
    ref.start(field([unit("mg", "machine-gun", "A1")], [unit("a3", at="C1")]))
    assert ref("fire mg A3")["area"] == "C1"
    assert "also an area" in ref.type("check scenario.yaml").err


def test_ordinary_phrasing_is_understood(ref):
    ref.start(
        field([unit("mg", "machine-gun", "A1"), unit("foot")], [unit("foe", at="A3")])
        | expedition()
    )
    assert ref("fire mg at foe")["target"] == "Foe"
    ref("move foot to C3 north", "light torch wen", "give wen torch to mira")
    assert (ref.unit("foot")["at"], ref.unit("foot")["facing"]) == ("C3", "north")
    assert ref.party["lights"][0]["holder"] == "Mira"
    assert "--dice 5,2,6" in ref.refused("fire foot foe 5,2,6")
    assert 'Did you mean "fire"' in ref.refused("shoot mg foe", 2)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("bty 20", "Bty 200"), ("b 20", "Bty 200"), ("20", "Bty 200"), ("c1", "c10"), ("12", "1/2")],
)
def test_part_of_a_number_matches_nothing(typed, name):
    with pytest.raises(Unknown):
        choose(typed, [name], "name")


def test_a_whole_number_matches(ref):
    assert choose("9", ["9e de Ligne", "95e de Ligne"], "name") == "9e de Ligne"
    ref.start(battle([{"name": "Bty 200"}]))
    assert ref.refused("set bty 20 strength 1")
    ref("set b 200 strength 1")
    assert ref.unit("bty-200")["strength"] == 1
