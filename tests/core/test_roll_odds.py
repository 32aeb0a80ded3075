"""`odds roll`, against icepool and against the roll itself."""

import shlex
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import Die, d

from tests.referee import words_in
from tests.scenarios import battle
from umpire.core.dice import Dice, DicePosition
from umpire.core.expression import parse_expression

D6, FUDGE = d(6), Die([-1, 0, 1])


def odds(ref, text):
    return ref(f"odds roll {shlex.quote(text)}")


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("2d6+1", lambda: 2 @ D6 + 1),
        ("40d6", lambda: 40 @ D6),
        ("d8-2d4", lambda: d(8) - 2 @ d(4)),
        ("3d6x10", lambda: (3 @ D6) * 10),
        ("(d6-4)/2", lambda: (D6 - 4) // 2),
        ("20-d6xd4/d2", lambda: 20 - D6 * d(4) // d(2)),
        ("4d6dl1", lambda: D6.highest(4, 3)),
        ("2d20kl1", lambda: d(20).lowest(2, 1)),
        ("-7d10kl4", lambda: -d(10).lowest(7, 4)),
        ("3d6!", lambda: 3 @ D6.explode(depth=20)),
        ("3d4!kh2", lambda: d(4).explode(depth=20).highest(3, 2)),
        ("2d6r1", lambda: 2 @ D6.reroll([1], depth=1)),
        ("4d6r<3kh3", lambda: D6.reroll([1, 2], depth=1).highest(4, 3)),
        ("4dF", lambda: 4 @ FUDGE),
        ("10d6=6", lambda: 10 @ (D6 == 6)),
        ("5d6kh3<=4", lambda: D6.pool(5).highest(3).expand().map(_under_five, star=True)),
        ("2d66", lambda: 2 @ (10 * D6 + D6)),
        ("d666", lambda: 100 * D6 + 10 * D6 + D6),
    ],
)
def test_every_total_has_the_chance_that_icepool_gives(ref, text, oracle):
    given = {int(each["label"]): Fraction(each["chance"]) for each in odds(ref, text)["outcomes"]}
    die = oracle()
    assert given == {total: die.probability(total) for total in die}
    expression = parse_expression(text)
    assert (expression.lowest, expression.highest) == (min(given), max(given))


def _under_five(*faces):
    return sum(face < 5 for face in faces)


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("2d6>=7", "7/12"),
        ("d20+5>=12", "7/10"),
        ("d6!>=8", "5/36"),
        ("(d6!s5)>=2", "1/18"),
        ("2d6>12", "0"),
        ("2d6>=5", "5/9"),
        ("2d6", "1/6"),
    ],
)
def test_the_odds_lead_with_the_chance_that_was_asked_for(ref, text, chance):
    assert odds(ref, text)["chance"] == chance


@pytest.mark.parametrize("text", ["2d3+1", "(2d3kh1+1)x10-d3", "d3xd3/d3", "(2d3r1s3)x2"])
def test_rolling_every_fall_of_the_dice_gives_the_odds_of_naturals_and_totals(text):
    expression = parse_expression(text)
    rolled = Counter(
        expression.roll(Dice(DicePosition(seed=0), faces), "test")[1::-1]
        for faces in product((1, 2, 3), repeat=4)
    )
    ways = expression.ways_with_naturals()
    assert {pair: Fraction(n, sum(ways.values())) for pair, n in ways.items()} == {
        pair: Fraction(n, 81) for pair, n in rolled.items()
    }


@pytest.mark.parametrize(
    "text", ["d1", "3d6", "d20", "d666", "d1000", "100d6", "5d6!", "d100xd100", "d6x1000000-d20!"]
)
def test_the_chart_fits_one_screen(ref, text):
    ref.start(battle())
    lines = ref.panel(f"odds roll {text}").splitlines()
    assert len(lines) <= 22
    assert max(map(len, lines)) == 80


def test_totals_are_gathered_into_bands(ref):
    panel = words_in(ref.panel("odds roll d%"))
    assert "From 1 to 100, and 50.5 on average" in panel
    assert "71 to 80 10% 30%" in panel


def test_the_odds_of_exploding_dice_say_where_they_stop(ref):
    assert "cut off at 20 explosions" in ref.panel("odds roll d6!")
    assert "cut off" not in ref.panel("odds roll d6")


@pytest.mark.parametrize("text", ["1000d1000", "1000d6!", "500d20kh250", "d1000xd1000xd1000"])
def test_odds_that_would_be_slow_are_refused(ref, text):
    assert "limit of" in ref.refused(f"odds roll {text}")


def test_odds_roll_nothing_and_change_nothing(ref):
    ref.start(battle())
    before = ref.files()
    assert ref("odds roll 2d6 morale")["rolls"] == []
    assert ref.files() == before
    assert "not been rolled" in ref.refused("odds roll 2d6 --dice 1,1", code=2)
