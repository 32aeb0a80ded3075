"""Encounters are rows of a table, and an expedition takes dice as `roll` does."""

import pytest

from tests.scenarios import expedition

ALWAYS = {"encounters": {"exploration": 6, "overland": 6}, "lost": 0}


def start(ref, encounters, place="underground", **more):
    ref.start(expedition(place, rules=ALWAYS, encounters=encounters, **more))


def meet(ref, dice, command="explore"):
    """The sides of each die after the check, and the encounter's event."""
    answer = ref(f"{command} --dice 1,{dice}")
    ref("undo")
    (event,) = (each for each in answer["events"] if each["kind"] == "encounter")
    return [roll["sides"] for roll in answer["rolls"][1:]], event


def met(ref, *faces):
    return [meet(ref, face)[1]["facts"]["met"] for face in faces]


@pytest.mark.parametrize(
    "encounters",
    [
        ["01-90 Nothing much", "91-00 Ghouls"],
        ["01–90: Nothing much", "91–100: Ghouls"],
        [{"name": "Nothing much", "roll": "01-90"}, {"name": "Ghouls", "roll": "91-00"}],
        [{"name": "Nothing much", "weight": 90}, {"name": "Ghouls", "weight": 10}],
        ["01-90 Nothing much", {"name": "Ghouls", "roll": "91-00"}],
        "crypt",
    ],
)
def test_ninety_in_a_hundred_is_never_one_face_of_a_d2(ref, encounters):
    start(
        ref, encounters, tables={"crypt": {"results": {"01-90": "Nothing much", "91-00": "Ghouls"}}}
    )
    assert meet(ref, 1)[0] == [100]
    assert met(ref, 90, 91, 100) == ["Nothing much", "Ghouls", "Ghouls"]


def test_a_plain_list_is_one_face_each_though_its_names_begin_with_numbers(ref):
    start(ref, ["2 goblins", "3 orcs", "7 rats"])
    assert meet(ref, 1)[0] == [3]
    assert met(ref, 1, 3) == ["2 goblins", "7 rats"]


@pytest.mark.parametrize(
    "names",
    [
        ["1-4 goblins", "2-12 rats", "1-6 orcs"],
        ["1-2 ogres", "5-20 rats"],
        ["3-5 wolves", "6-10 bandits"],
        ["1-4 goblins", "Rats"],
        ["Dust", "[[Ghouls]]"],
    ],
)
def test_how_many_there_are_is_not_taken_for_a_roll(ref, names):
    start(ref, names)
    assert meet(ref, 1)[0] == [len(names)]
    assert met(ref, 1, 2) == names[:2]


def test_a_plain_list_of_sixty_six_takes_one_die(ref):
    start(ref, [f"Beast {number}" for number in range(1, 67)])
    assert met(ref, 7, 66) == ["Beast 7", "Beast 66"]


def test_the_only_thing_that_is_met_keeps_its_whole_name(ref):
    start(ref, ["1-4 goblins"])
    assert "1-4 goblins" in ref.panel("explore --dice 1")


def test_a_list_in_which_only_some_lines_have_a_roll_brings_a_warning(ref):
    rows = ["01-90 Nothing much", "91-99 Rats", "Ghouls"]
    assert ref(f"check {ref.write(expedition(encounters=rows))}")["warnings"]


def test_a_gap_between_encounters_is_named(ref):
    rows = [{"name": "Rats", "roll": "1-2"}, {"name": "Bats", "roll": "5-6"}]
    assert "gap" in ref.refused(f"check {ref.write(expedition(encounters=rows))}")


def test_weights_are_counted_among_what_may_be_met_here(ref):
    wolves = {"name": "Wolves", "weight": 10, "where": ["outdoors"]}
    start(ref, [{"name": "Rats", "weight": 3}, wolves, "Bats"])
    assert meet(ref, 1)[0] == [4]
    assert met(ref, 3, 4) == ["Rats", "Bats"]


def test_an_encounter_table_nests_has_consequences_and_is_secret(ref):
    thieves = {"text": "[[d4]] thieves with [[arms]]", "then": {"rations": -2}}
    start(ref, "crypt", tables={"crypt": ["Dust", thieves], "arms": ["clubs", "slings"]})
    assert met(ref, "2,3,2") == ["3 thieves with slings"]
    ref("explore --dice 1,2,3,2")
    assert ref.party["rations"] == 22
    assert "thieves" not in ref.panel("log --players") + ref.panel("screen")


def test_dice_in_double_brackets_are_rolled_in_a_listed_encounter_too(ref):
    start(ref, ["1-5 Nothing", "6 [[d4]] ghouls"])
    assert met(ref, "6,3") == ["3 ghouls"]


@pytest.mark.parametrize(
    ("number", "faces", "expected"),
    [("2d6x10", "3,4", 70), ("d6!", "6,2", 8), ("(d6+2)/2", "5", 3), ("3d6dl1", "1,4,5", 9)],
)
def test_an_encounters_number_takes_any_dice(ref, number, faces, expected):
    start(ref, [{"name": "Rats", "number": number}])
    assert f"Rats ({expected})" in meet(ref, faces)[1]["text"]


@pytest.mark.parametrize(
    ("rations", "faces", "bag"), [("d6!x2", "6,1", 14), ("3d6dl1", "1,4,5", 9), ("d6-3", "1", 0)]
)
def test_hunting_takes_any_dice(ref, rations, faces, bag):
    rules = {"encounters": {"overland": 0}, "hunting": {"rations": rations}}
    ref.start(expedition("outdoors", rules=rules))
    ref(f"hunt --dice 1,{faces}")
    assert ref.party["rations"] == 24 + bag - 3


@pytest.mark.parametrize(
    ("using", "faces"), [("3d6dl1", "1,4,5"), ("d6!", "6,3"), ("(d6+d12)/2", "6,12"), ("d3x3", "3")]
)
def test_a_skill_check_takes_any_dice(ref, using, faces):
    ref.start(expedition())
    check = "skill-check --figures 3 --rating 4"
    assert ref(f'{check} --using "{using}" --dice {faces}')["hits"] == 4  # the table, for a 9
