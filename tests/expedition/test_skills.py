import pytest

from tests.referee import clock, events, words_in
from tests.scenarios import expedition

# The published table, by columns: for each number of figures, the hits for rolls of 2 to 12.
COLUMNS = {
    1: [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3],
    2: [0, 0, 0, 1, 1, 1, 2, 3, 3, 4, 5],
    3: [0, 0, 1, 2, 2, 2, 2, 4, 5, 6, 8],
    4: [0, 0, 1, 2, 2, 3, 3, 5, 6, 8, 10],
    5: [0, 1, 1, 2, 3, 3, 4, 6, 8, 10, 13],
    6: [1, 1, 2, 3, 3, 4, 5, 8, 9, 12, 15],
    7: [1, 1, 2, 3, 4, 4, 6, 9, 11, 14, 18],
    8: [1, 1, 2, 3, 4, 5, 6, 10, 13, 16, 20],
    9: [1, 2, 3, 4, 5, 6, 7, 11, 14, 18, 23],
    10: [1, 2, 3, 4, 5, 6, 8, 13, 16, 20, 25],
    11: [1, 2, 3, 4, 6, 7, 9, 14, 18, 22, 28],
    12: [2, 2, 4, 5, 6, 7, 10, 16, 19, 24, 30],
}


def hits(ref, figures, total):
    return ref(f"skill-check --figures {figures} --total {total}")["hits"]


@pytest.mark.parametrize("figures", COLUMNS)
def test_the_table_holds_cell_by_cell(ref, figures):
    assert [hits(ref, figures, total) for total in range(2, 13)] == COLUMNS[figures]


def test_rolls_and_figures_beyond_the_table(ref):
    assert (hits(ref, 12, 1), hits(ref, 1, 17), hits(ref, 15, 9)) == (2, 3, 16 + 4)
    assert ref.files() == {}


@pytest.mark.parametrize(("figures", "needs"), [(1, 10), (2, 8), (3, 5)])
def test_a_wall_of_rating_two_needs_a_ten_an_eight_or_a_five(ref, figures, needs):
    results = [
        ref(f"skill-check wall --rating 2 --figures {figures} --total {n}")["success"]
        for n in range(2, 13)
    ]
    assert results == [total >= needs for total in range(2, 13)]


def test_the_panel_picks_out_the_cell(ref):
    assert " 9 1 3 [4] 5 " in words_in(ref.panel("skill-check --figures 3 --dice 4,5"))


def test_with_no_rating_there_is_no_verdict_and_other_dice_may_be_used(ref):
    checked = ref("skill-check --using 3d4 --mod 1 --dice 4,4,1")
    assert (checked["total"], checked["hits"], checked["success"]) == (10, 2, None)


def test_a_rating_that_cannot_be_reached_is_said_to_be_so(ref):
    assert "No roll can reach" in ref.panel("skill-check --rating 4")
    assert "No roll can reach" not in ref.panel("skill-check --rating 3 --total 2")


@pytest.fixture
def party(ref):
    ref.start(expedition())
    ref("light wen lantern")
    return ref


def test_a_name_keeps_a_cumulative_check_until_it_succeeds(party):
    first = party("skill-check dig --cumulative --rating 4 --total 10")
    second, third = party("skill-check Dig --total 6"), party("skill-check dig --total 7")
    assert [(c["progress"], c["success"]) for c in (first, second, third)] == [
        (2, False),
        (3, False),
        (4, True),
    ]
    assert party("skill-check dig --total 6")["progress"] == 1


def test_a_simultaneous_check_adds_nothing_up(party):
    assert not party(*["skill-check wall --rating 2 --total 6"] * 2)["success"]


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("--who mira", 1),
        ("--who mira --skill climb", 2),
        ("--who wen --skill climbing", 1),
        ("--who mira --skill climbing --helper wen --helper osric", 4),
        ("--who wen --tool rope", 2),
    ],
)
def test_skill_help_and_tools_give_figures(party, words, figures):
    assert party(f"skill-check {words}")["figures"] == figures


def test_a_members_name_is_not_a_task(party):
    assert "--who mira" in party.refused("skill-check Mira")
    assert "twice" in party.refused("skill-check --who mira --helper mira")


def test_an_opposed_roll_must_beat_the_d6(party):
    assert not party("skill-check --opposed --who osric --dice 4,4")["success"]
    assert party("skill-check --opposed --who osric --dice 7,6")["success"]


def test_the_first_try_at_forcing_a_door_is_free(party):
    assert clock(party("door force cellar --who osric --dice 3,3")) == (1, "09:00")
    forced = party("door force cellar --who osric --dice 4,3")
    assert (clock(forced), forced["state"]) == ((1, "09:20"), "open")
    assert "already open" in party.refused("door force cellar")


@pytest.mark.parametrize(
    ("words", "lacks"),
    [
        ("door break gate --who mira", "axe"),
        ("door break gate --metal --who wen", "warhammer"),
        ("door pick gate --who wen", "lockpicks"),
        ("disarm needle --who osric", "traps"),
    ],
)
def test_each_task_has_its_needs(party, words, lacks):
    assert lacks in party.refused(f"{words} --rating 2")
    assert events(party(f"{words} --rating 2 --overrule"), "ruling")


def test_breaking_adds_up_a_round_a_try_and_each_try_is_noisier(ref):
    ref.start(expedition(rules={}))
    assert events(ref("door break gate --who wen --rating 5 --dice 5,5,3"), "encounter") == []
    ref("explore --dice 6")
    second = ref("door break gate --who wen --dice 5,5,3")
    assert (second["roll"]["progress"], events(second, "encounter")) == (
        4,
        [("10:00", "encounter")],
    )
    assert ref("door break gate --who wen --dice 3,3,6")["state"] == "open"


def test_picking_is_simultaneous_and_takes_a_round(party):
    assert party(*["door pick chest --rating 2 --dice 3,4"] * 2)["state"] == "shut"
    picked = party("door pick chest --dice 4,4")
    assert (picked["state"], clock(picked)) == ("open", (1, "10:00"))


@pytest.mark.parametrize(
    ("dice", "state"), [("4,4", "disarmed"), ("3,4", "armed"), ("2,2", "sprung")]
)
def test_a_trap_is_disarmed_left_or_sprung(party, dice, state):
    assert party(f"disarm needle --who mira --rating 2 --dice {dice}")["state"] == state


def test_a_scenarios_doors_and_traps_are_known_by_any_word(ref):
    doors = [
        {"name": "the crypt gate", "lock": 3},
        {"name": "the iron gate", "metal": True, "rating": 9},
    ]
    ref.start(expedition("outdoors", doors=doors, traps=[{"name": "the pit", "rating": 4}]))
    assert [ref(words)["roll"]["rating"] for words in ("door pick crypt", "disarm pit")] == [3, 4]
    assert "could be" in ref.refused("door force gate")
    assert "warhammer" in ref.refused("door break iron --who wen")
