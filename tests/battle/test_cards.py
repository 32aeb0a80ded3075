from fractions import Fraction

import pytest

from tests.referee import clock
from tests.scenarios import battle, unit


def army(number, ability="average"):
    return battle([unit(f"u{n}") for n in range(number)], general={"ability": ability})


def deck(ref):
    outcomes = ref("odds draw")["outcomes"]
    return {int(o["label"][4:]): Fraction(o["chance"]) * 2 for o in outcomes if "Red" in o["label"]}


@pytest.mark.parametrize(
    ("units", "ability", "cards"),
    [
        (6, "average", [2, 3, 4]),
        (7, "average", [3, 4, 5]),
        (6, "good", [3, 4, 5]),
        (6, "poor", [1, 2, 3]),
    ],
)
def test_the_deck_is_built_round_half_the_army(ref, units, ability, cards):
    ref.start(army(units, ability))
    assert deck(ref) == dict.fromkeys(cards, Fraction(1, 3))


def test_no_card_is_below_one_and_the_deck_follows_the_losses(ref):
    ref.start(army(3))
    ref("set u0 strength 0")
    assert deck(ref) == {1: Fraction(2, 3), 2: Fraction(1, 3)}


def test_a_turn_is_one_card_each_and_the_clock_waits_for_the_next_draw(ref):
    ref.start(battle())
    first, second, third = ref("draw"), ref("draw"), ref("draw")
    assert {first["card"]["side"], second["card"]["side"]} == {"Red", "Blue"}
    assert (first["turn_complete"], second["turn_complete"]) == (False, True)
    assert (clock(second), clock(third), third["card"]) == ((1, "10:00"), (1, "12:00"), None)


def test_either_side_may_be_first_and_no_card_comes_thrice_between_jokers(ref):
    ref.start(army(6))
    firsts, run, jokers = set(), [], 0
    for _ in range(30):
        draws = [ref("draw"), ref("draw")]
        ref("draw")
        firsts.add(draws[0]["card"]["side"])
        red = next(each for each in draws if each["card"]["side"] == "Red")
        run = [*([] if red["jokers"] else run), red["card"]["units"]]
        jokers += red["jokers"]
        assert max(map(run.count, run)) <= 2
    assert firsts == {"Red", "Blue"}
    assert jokers > 0


def test_real_cards_are_recorded(ref):
    ref.start(army(6))
    assert ref("draw red joker")["card"] is None
    assert ref("draw red 4")["card"] == {"side": "Red", "units": 4}
    assert "has had its card" in ref.refused("draw red 3")
    assert "holds no 9" in ref.refused("draw blue 9")
    assert ref("draw blue 9 --overrule")["turn_complete"]
    opened = ref("draw red 2")
    assert (opened["clock"]["turn"], opened["card"]["units"]) == (2, 2)


def test_umpire_replaces_a_real_joker_from_the_same_deck(ref):
    ref.start(army(6))
    ref("draw blue joker")
    assert ref("odds draw blue")["chance"] == "1"


def test_guns_fire_free_before_the_cards_and_others_need_an_activation(ref):
    ref.start(battle([unit("mg", "machine-gun"), unit("gun", "artillery"), unit("a"), unit("b")]))
    assert "gun and mg" in ref.status["due"][0]
    assert ref("fire gun foe --dice 1")["warnings"] == []
    ref("draw red 1")
    assert ref("move a")["warnings"] == []
    assert ref("fire a foe --dice 1")["warnings"] == []
    assert "before the cards" in ref("draw blue 1", "fire mg foe --dice 1,1,1")["warnings"][0]
    assert ref("undo 2", "move b")["warnings"] == ["B acts without an activation."]


def test_a_club_needs_no_file_and_none_of_our_turn_sequences(ref):
    ref("start-battle --sides Red,Blue --activation none --dice 1")
    ref.write({"unit_types": {"tank": {"strength": 5, "weapon": "field"}}}, "club.yaml")
    ref(
        "load-rules club.yaml",
        "add unit Big Willie --side red --type tank",
        "add unit Foe --side blue",
    )
    fired = ref("fire willie foe --dice 3,1")
    assert (fired["hits"], fired["warnings"], ref.unit("big-willie")["strength"]) == (1, [], 5)
    assert "advance-time" in ref.refused("draw")
