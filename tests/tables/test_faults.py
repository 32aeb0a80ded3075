"""What `check` says of a table that cannot be right, and on which line."""

import json

import pytest

from tests.referee import words_in
from tests.tables.club import club

HEAD = "name: Test\nparty: {members: [Mira]}\ntables:\n"  # so a table starts on line 4


def faults(ref, tables):
    answer = ref.type(f"--json check {ref.write(HEAD + tables)}")
    assert answer.code == 1, answer.out
    return [(it["line"], it["message"]) for it in json.loads(answer.out)["error"]["faults"]]


def rows(*bands, dice="2d6"):
    return f"  luck:\n    dice: {dice}\n    results:\n" + "".join(f"      {b}: x\n" for b in bands)


@pytest.mark.parametrize(
    ("tables", "line", "words"),
    [
        (rows("2-4", "7-12"), 8, ["gap", "5-6"]),
        (rows("2-7", "7-12"), 8, ["overlap", "2-7", "7-12"]),
        (rows("2-6", "7+", "12"), 9, ["overlap"]),
        (rows("11-26", "32-66", dice="d66"), 8, ["gap", "31"]),
        (rows("2-6", "lots"), 8, ["lots"]),
        (rows("2-12", dice="2x"), 5, ["2x"]),
        ("  luck:\n    columns:\n      a: [x, y, z]\n      b: {1: x, 3: y}\n", 7, ["gap", "2"]),
        ("  luck:\n    - x\n    - {text: y, then: {test: nowhere}}\n", 6, ["nowhere"]),
        ("  luck:\n    results: [x, y]\n    due: [panic]\n", 6, ["panic"]),
        ("  luck:\n    dice: 2d6\n", 4, ["luck"]),
        ("  luck: ['[[luck]]']\n", 4, ["loop"]),
        ("  luck: [{text: x, then: {test: luck}}]\n", 4, ["loop"]),
    ],
)
def test_a_fault_is_named_with_its_line(ref, tables, line, words):
    ((found_at, message),) = faults(ref, tables)
    assert found_at == line
    assert [word for word in words if word not in message] == []


def test_a_loop_through_two_tables_is_named_at_each(ref):
    found = faults(ref, "  hen: ['[[egg]]']\n  egg: ['[[hen]]']\n")
    assert [line for line, message in found if "loop" in message] == [4, 5]


@pytest.mark.parametrize(
    ("tables", "word"),
    [
        ("  luck: ['[[luck]] twice', Nothing]\n", "loop"),
        ("  luck: ['[[gemz]]', Nothing]\n  gems: [a, b]\n", "gemz"),
        ("  luck: {dice: 2d6, natural: {1: Fumble}, results: {2+: x}}\n", "luck"),
        (rows("1-3", "4-6"), "ends at 12"),
        (rows("1-6", "7-8", dice="d6"), "cannot reach the row for 7-8"),
    ],
)
def test_what_is_probably_a_slip_is_a_warning(ref, tables, word):
    assert word in " ".join(ref(f"check {ref.write(HEAD + tables)}")["warnings"])


def test_sound_tables_bring_no_warning(ref):
    digits = {"dice": "d66", "results": {"11-36": "a", "41-66": "b"}}
    assert ref(f"check {ref.write(club(digits=digits))}")["warnings"] == []


def test_totals_that_the_dice_cannot_make_are_no_gap(ref):
    ref.start(club(tens={"dice": "d3x10", "results": {10: "a", 20: "b", 30: "c"}}))
    assert ref("test tens --dice 2")["results"][0]["text"] == "b"


def test_a_file_of_house_rules_can_be_checked_by_itself(ref):
    ref.write("tables:\n  luck: [a, b]\n", "club.yaml")
    assert "luck" in words_in(ref.panel("check club.yaml"))


def test_faulty_rules_are_not_loaded_into_a_game(ref):
    ref.start(club())
    ref.write("tables:\n" + rows("2-4", "7-12"), "club.yaml")
    assert "line 6" in ref.refused("load-rules club.yaml")


def test_new_results_replace_the_old_and_the_modifiers_stay(ref):
    ref.start(club())
    ref.write({"tables": {"morale": {"results": {"6 or less": "Runs", "7+": "Stays"}}}}, "new.yaml")
    answer = ref("load-rules new.yaml", "test morale foot --with flanked --dice 4,4")
    assert answer["results"][0]["text"] == "Runs"


def test_a_loop_that_runs_away_is_refused_and_changes_nothing(ref):
    ref.start(club(hydra={"results": {"1-999": "[[hydra]] [[hydra]]", 1000: "Dead"}}))
    assert "hydra" in ref.refused("test hydra")


def test_a_table_past_the_limit_is_refused(ref):
    ((_, message),) = faults(ref, f"  luck: [{'x, ' * 1001}]\n")
    assert "1000" in message.replace(",", "")


@pytest.mark.parametrize(("due", "warned"), [(["loss"], True), ([], False)])
def test_a_stat_that_a_due_test_needs_is_missed_before_play(ref, due, warned):
    scenario = club(nerve={"dice": "d6", "against": "nerve", "due": due, "results": {"0+": "Runs"}})
    assert (
        "No nerve is given for" in words_in(ref.type(f"check {ref.write(scenario)}").err)
    ) == warned


def test_a_rule_at_the_top_of_a_scenario_is_sent_under_rules(ref):
    assert "under `rules:`" in ref.refused(f"check {ref.write(club() | {'unit_types': {}})}")


def test_a_step_that_names_a_kind_of_foe_is_shown_how(ref):
    row = "  luck: [{text: x, then: {retreat: yes, who: ogre}}, y]\nfoes: {ogre: {hits: 6}}\n"
    assert "only: [ogre]" in ref.refused(f"check {ref.write(HEAD + row)}")
