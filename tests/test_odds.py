from fractions import Fraction
from itertools import product

import pytest
from icepool import d, d6

from tests.expedition.test_skills import COLUMNS
from tests.scenarios import battle, chit_battle, expedition, unit


def hits_die(sides, figures):
    return (2 @ d(sides)).map(lambda total: COLUMNS[figures][min(total, 12) - 2])


@pytest.mark.parametrize(
    ("mod", "chance"), [(-1, "91/216"), (0, "19/27"), (1, "7/8"), (2, "26/27")]
)
def test_the_chance_of_a_hit_is_as_published(ref, mod, chance):
    ref.start(battle())
    assert ref(f"odds fire mg foe --mod {mod}")["chance"] == chance


@pytest.mark.parametrize("mod", [-2, -1, 0, 2, 4])
@pytest.mark.parametrize(
    ("quality", "loses", "strength"), [("elite", 2, 1), ("average", 3, 2), ("poor", 4, 3)]
)
def test_a_burst_and_its_effects_agree_with_icepool(ref, mod, quality, loses, strength):
    ref.start(battle(blue=[unit("foe", quality=quality, strength=strength)]))
    odds = ref(f"odds fire mg foe --mod {mod}")
    hits = 3 @ (d6 + mod >= 5)
    losses = hits @ (d6 <= loses)
    assert [Fraction(each["chance"]) for each in odds["outcomes"]] == list(hits.probabilities())
    (danger,) = odds["dangers"]
    assert Fraction(danger["destroyed"]) == losses.probability(">=", strength)
    assert Fraction(danger["destroyed_if_it_stands"]) == hits.probability(">=", strength)
    assert Fraction(danger["expected_loss"]) == losses.clip(0, strength).mean()


def test_the_odds_of_melee_are_what_comes_of_throwing_every_pair_of_dice(ref):
    ref.start(battle())
    flags, outcomes = "foot foe --flank --general", []
    for pair in product("123456", repeat=2):
        fought = ref(f"melee {flags} --dice {','.join(pair)}")
        outcomes.append((fought["attacker"]["hits"], fought["defender"]["hits"]))
        ref("undo")
    odds = ref(f"odds melee {flags}")
    expected = [Fraction(outcomes.count(each), 36) for each in ((1, 0), (1, 1), (0, 1), (0, 0))]
    assert [Fraction(each["chance"]) for each in odds["outcomes"]] == expected
    assert Fraction(odds["chance"]) == (d6 + 2 >= 5).probability(True)


@pytest.mark.parametrize(("figures", "rating"), [(1, 2), (2, 2), (3, 2), (7, 9), (1, 4)])
def test_a_skill_check_agrees_with_icepool_and_needs_no_game(ref, figures, rating):
    odds = ref(f"odds skill-check --figures {figures} --rating {rating}")
    assert Fraction(odds["chance"]) == hits_die(6, figures).probability(">=", rating)


def test_the_odds_are_for_this_position(ref):
    ref.start(expedition())
    ref("explore 5")
    assert Fraction(ref("odds door pick chest --rating 2")["chance"]) == hits_die(5, 2).probability(
        ">=", 2
    )
    assert Fraction(ref("odds door force gate --who osric")["chance"]) == (d(7) > d6).probability(
        True
    )


def test_the_expected_rounds_to_break_a_door_agree_with_icepool(ref):
    ref.start(expedition())
    ref("door break gate --who wen --rating 8 --total 10")
    odds = ref("odds door break gate --who wen --helper osric")
    assert Fraction(odds["expected_rounds"]) == hits_die(6, 2).mean_time_to_sum(6)


def test_the_next_draw_leaves_out_a_spent_side(ref):
    ref.start(chit_battle())
    assert ref("odds draw event")["chance"] == "1/6"
    assert ref("set blue activations 3", "odds draw red")["chance"] == "10/13"


def test_odds_change_nothing_and_refuse_what_the_roll_would(ref):
    ref.start(battle())
    ref("fire mg foe --dice 1,1,1")
    assert "already fired" in ref.refused("odds fire mg foe")
    before = ref.files()
    assert ref("-- odds fire foot foe")["chance"] == "1/2"
    assert "█" in ref.panel("odds fire mg foe --overrule")
    assert ref.files() == before


def test_the_odds_of_a_card_allow_for_those_that_are_out_and_for_the_joker(ref):
    ref.start(battle([unit(f"u{n}") for n in range(6)]))
    ref("draw red 4", "draw blue 1", "draw red 4", "draw blue 1", "draw blue 2")
    # Four cards and the joker are left, so only the joker can bring a 4: 1/5 of 1/3.
    assert ref("odds draw red 4")["chance"] == "1/15"


def test_an_exact_answer_of_thousands_of_digits_is_still_given(ref):
    odds = ref("odds skill-check --cumulative --rating 1000 --using 8d6 --mod -19")
    assert len(odds["expected_rounds"].partition("/")[2]) > 4300  # past Python's limit for an int
