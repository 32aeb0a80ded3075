import json

import pytest

from tests.referee import clock, words_in
from tests.scenarios import battle, chit_battle, expedition, field, unit


def test_a_sign_means_a_change(ref):
    ref.start(chit_battle() | expedition())
    ref(
        "set party rations +6",
        "set red command-rating -1",
        "set r1 strength 1",
        "set party torches -2",
    )
    assert (ref.party["rations"], ref.side("Red")["command_rating"]) == (30, 3)
    assert (ref.unit("r1")["strength"], ref.party["supplies"]["torch"]) == (1, 4)
    assert "from 0 to" in ref.refused("set r1 strength -2")


def test_conditions_are_noted_and_taken_away(ref):
    ref.start(expedition())
    ref(
        "set osric condition poisoned",
        "set osric condition broken arm",
        "set osric condition -poisoned",
    )
    assert ref.party["members"][1]["conditions"] == ["broken arm"]
    assert "broken arm" in ref.panel("status")


def test_a_mistyped_field_or_option_is_refused(ref):
    ref.start(battle())
    assert 'Did you mean "strength"' in ref.refused("set foot strenght 1")
    assert "--secret" in ref.refused("note -1 to morale --secrte", 2)
    assert ref("note -1 to morale")["events"][0]["text"] == "-1 to morale"


@pytest.mark.long
def test_every_field_takes_back_the_value_that_it_shows(ref):
    ref.start(chit_battle(map={}) | expedition(deadlines=[{"name": "Tide", "at": "15:00"}]))
    ref(
        "light mira",
        "door break gate --rating 9",
        "skill-check dig --cumulative --rating 9",
        "fight",
    )
    before = ref.status
    for thing in (
        "game",
        "battle",
        "red",
        "van",
        "rex",
        "r1",
        "b3",
        "party",
        "mira",
        "gate",
        "dig",
        "deadline-1",
        "clock",
    ):
        for name, value in ref(f"set {thing}")["fields"].items():
            assert ref(f"set {thing} {name} '{value}'")["now"] == value, (thing, name)
    assert ref.status == before


def test_setting_the_clock_moves_nothing_but_its_hands(ref):
    ref.start(expedition())
    assert clock(ref("light mira", "set clock time 20:00")) == (1, "20:00")
    assert (ref.party["lights"][0]["minutes_left"], ref.party["rations"]) == (60, 24)


def test_members_join_and_leave(ref):
    ref.start(expedition())
    ref(
        "add member Old Tam --atk d4 --skill locks,traps", "light tam", "remove tam", "remove osric"
    )
    assert [member["name"] for member in ref.party["members"]] == ["Mira", "Wen"]
    assert ref.party["lights"][0]["holder"] is None
    assert "Two members" in ref.refused("add member mira")
    assert "single die" in ref.refused("add member Zed --atk 2d6")


def test_a_unit_that_is_removed_is_no_loss(ref):
    ref.start(chit_battle())
    ref("remove r1", "add unit Fresh --side red --brigade van --type cav")
    assert (ref.side("Red")["strength_lost"], "r1" in ref.cup()) == (0, False)
    assert ref("draw van")["may_act"] == ["r2", "fresh"]


def test_editing_a_file_alters_no_game_but_load_rules_does(ref):
    ref.write({"weapons": {"machine-gun": {"dice": 4}}}, "club.yaml")
    ref.start(battle(house_rules="club.yaml"))
    ref.write({"weapons": {"machine-gun": {"dice": 2}}}, "club.yaml")
    assert ref("odds fire mg foe")["chance"] == "65/81"
    assert ref("load-rules club.yaml", "odds fire mg foe")["chance"] == "5/9"
    assert ref("undo", "odds fire mg foe")["chance"] == "65/81"


def test_undo_says_what_it_undid_as_it_could_be_typed(ref):
    ref.start(battle())
    ref('--game umpire-game.json note "Dacre\'s men ran" --secret', "fire mg foe --dice 6,1,1,1")
    undone = [step["command"] for step in ref("undo 2")["undone"]]
    assert undone == ["fire mg foe --dice 6,1,1,1", 'note "Dacre\'s men ran" --secret']
    assert "nothing to undo" in ref.refused("undo")
    assert "redo 2" in ref.refused("redo 3")


def test_a_new_command_ends_the_redo_and_the_log_leaves_out_what_was_undone(ref):
    ref.start(battle())
    ref("note one", "note two", "undo", "note three")
    assert "nothing to redo" in ref.refused("redo")
    assert [entry["text"] for entry in ref("log")["entries"][1:]] == ["one", "three"]


def test_amend_resolves_the_shot_again_with_the_same_dice(ref):
    ref.start(battle(blue=[unit("foe"), unit("other"), unit("spare", strength=40)]))
    before = ref.position["battle"]
    ref("fire mg foe --dice 5,6,1,1,2")
    panel = words_in(ref.panel("amend fire mg other"))
    assert "Foe: strength 2 → 4 Other: strength 4 → 2" in panel
    amended = ref("amend fire mg other --cover")
    assert (amended["hits"], amended["warnings"]) == (1, ["Dice left over from the first try: 2."])
    ref("undo")
    assert ref.position["battle"] == before


def test_amend_keeps_rolled_dice_and_the_next_roll_is_fresh(ref, other):
    for each in (ref, other):
        each.start(battle())
    faces = ref("roll 9d20")["rolls"]
    assert ref("amend roll 9d20+1")["rolls"] == faces
    assert ref("roll 9d20")["rolls"] == other("roll 9d20", "roll 9d20")["rolls"]


@pytest.mark.parametrize(
    ("words", "code"),
    [("fire mg E9", 1), ("status", 2), ("undo", 2), ("odds draw", 2), ("start", 2)],
)
def test_an_amendment_that_is_refused_leaves_the_first_command_standing(ref, words, code):
    ref.start(field([unit("mg", "machine-gun", "E1")], [unit("foe", at="E3")]))
    ref("fire mg foe")
    assert ref.refused(f"amend {words}", code)


def test_a_strength_corrected_up_and_back_is_no_loss(ref):
    ref.start(battle())
    ref("set foot strength 40", "set foot strength 4")
    assert (ref.side("Red")["strength_lost"], ref.side("Red")["exhausted"]) == (0, False)


def test_a_new_type_or_size_brings_its_strength_and_weapon_and_keeps_the_losses(ref):
    ref.start(battle())
    ref("set foot strength 3", "set foot type mg", "set foot size large")
    foot = ref.unit("foot")
    assert (foot["weapon"], foot["strength"], foot["full_strength"]) == ("machine-gun", 2, 3)


def test_a_fallen_general_can_be_replaced(ref):
    ref.start(chit_battle())
    ref("set rex strength 0", "add unit Heir --side red --type commander", "set red general heir")
    assert ref("draw red general")["chit"]["id"] == "heir"
    assert "not a free commander" in ref.refused("set red general ann")


def test_a_locks_rating_is_corrected_and_a_slip_in_its_name_is_warned_of(ref):
    ref.start(expedition("outdoors"))
    ref("door pick cellar --rating 2 --total 2", "set cellar rating 5")
    assert ref("door pick cellar --total 9")["state"] == "shut"
    assert 'If you meant "cellar"' in ref("door force cell")["warnings"][0]


def test_one_amendment_after_another_loses_no_die_and_no_total(ref):
    ref.start(battle())
    ref("fire mg foe --dice 5,2,4,2", "amend fire mg foe --mod -3", "amend fire mg foe")
    assert ref("undo")["undone"][0]["command"] == "fire mg foe --dice 5,2,4,2"
    assert ref("skill-check --total 9", "amend skill-check --figures 2")["hits"] == 3


def test_amending_one_command_into_another_is_warned_of(ref):
    ref.start(battle())
    assert "replaced `draw`" in " ".join(ref("draw", "amend fire mg foe")["warnings"])


def test_undo_is_exact_when_a_door_is_tried_in_two_ways(ref):
    ref.start(expedition("outdoors"))
    ref("door break gate --rating 30", "door pick gate --rating 30")
    before = json.dumps(ref.position)
    ref("door break gate", "undo")
    assert json.dumps(ref.position) == before
