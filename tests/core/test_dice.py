from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.scenarios import A_WHOLE_TURN, battle, chit_battle, expedition
from umpire.core.dice import Dice, DicePosition
from umpire.core.errors import Unreadable
from umpire.core.expression import parse_expression


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("2D6+1", "3,4", 8),
        ("2d6 + 1", "3,4", 8),
        ("1+2d6", "3,4", 8),
        ("-1+d6", "3", 2),
        ("d8-d4-1", "8,3", 4),
        ("d%", "100", 100),
        ("d66", "3,5", 35),
        ("4d6kh3", "1,6,2,5", 13),
        ("2d20kl1", "17,4", 4),
        ("'5d6>=5'", "5,1,6,4,5", 3),
        ("5d6s5", "5,1,6,4,5", 3),
        ("'3d6<3'", "1,2,3", 2),
        ("d8 --steps 1", "10", 10),
        ("2d6 --steps -1", "5,5", 10),
    ],
)
def test_an_expression_is_added_up(ref, expression, faces, total):
    assert ref(f"roll {expression} --dice {faces}")["total"] == total


def test_the_dice_chain_ends_at_d0_and_d30(ref):
    assert ref("roll d1 --steps -3")["total"] == 0
    assert ref("roll d20 --steps 5")["rolls"][0]["sides"] == 30


@pytest.mark.parametrize(
    "text", ["2x6", "'1 2d6'", "d", "0d6", "d0", "5", "2d6+", "2d6kh3", "d6d6", "''"]
)
def test_what_is_not_a_roll_is_refused(ref, text):
    assert ref.refused(f"roll {text}")


@pytest.mark.parametrize("text", ["9999999d6", "d9999999", "600d6+600d6", "d6+" + "9" * 5000])
def test_a_huge_roll_is_refused_and_the_limit_named(ref, text):
    assert "limit of" in ref.refused(f"roll {text}")


@given(st.text("0123456789dD%khls+-<>= ", max_size=12))
def test_whatever_is_read_as_a_roll_reads_the_same_when_printed(text):
    try:
        expression = parse_expression(text)
    except Unreadable:
        return
    assert parse_expression(str(expression)) == expression


@pytest.mark.parametrize(
    ("scenario", "before", "command", "faces"),
    [
        (battle(), [], "start-battle", "{}"),
        (battle(), [], "fire mg foe", "1,1,{}"),
        (battle(), [], "fire mg foe", "6,1,1,{}"),
        (battle(), [], "melee foot foe", "1,{}"),
        (battle(), [], "skill-check", "1,{}"),
        (battle(), [], "advance-time --until dawn --bad-weather", "{}"),
        (expedition(rules={}), [], "explore", "{}"),
        (expedition(rules={}), [], "advance-time", "{}"),
        (expedition(rules={}), [], "travel", "6,{}"),
        (expedition(), [], "hunt", "{}"),
        (expedition(), [], "door force gate --who mira", "1,{}"),
        (chit_battle(hours=0.5, variable_end=True), A_WHOLE_TURN, "draw", "{}"),
    ],
)
def test_every_roll_takes_real_dice_and_refuses_a_seven(ref, scenario, before, command, faces):
    ref.start(scenario)
    ref("status", *before)
    assert "cannot show 7" in ref.refused(f"{command} --dice {faces.format(7)}")
    last = ref(f"{command} --dice {faces.format(4)}")["rolls"][-1]
    assert (last["faces"][-1], last["sides"], last["source"]) == (4, 6, "typed")


def test_half_a_roll_and_faces_left_over_are_refused(ref):
    ref.start(battle())
    assert "3d6" in ref.refused("fire mg foe --dice 5,5")
    assert "Left over: 4" in ref.refused("fire mg foe --dice 1,1,1,4")
    assert "not a list of faces" in ref.refused("fire mg foe --dice 1,x")


def test_with_no_terminal_umpire_rolls_when_the_faces_run_out(ref):
    ref.start(battle())
    assert [roll["source"] for roll in ref("fire mg foe --dice 6,1,1")["rolls"]] == [
        "typed",
        "rolled",
    ]


@pytest.mark.long
def test_a_seed_rolls_the_same_in_separate_processes_and_in_one_shell(ref, other):
    lines = ["start-battle gallows-heath --seed 7", "draw", "roll 5d20", "fire c1 l1"]
    for line in lines:
        assert ref.process(line).returncode == 0
    other.process("shell", input="\n".join(lines).encode())
    assert ref.position == other.position


def test_seeded_dice_are_fair():
    faces = Counter(Dice(DicePosition(seed=3)).roll("test", 6, 6000))
    chi_squared = sum((faces[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 20.5  # exceeded once in a thousand times, with five degrees of freedom
