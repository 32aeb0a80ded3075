"""A marker changes the rolls that it should, shows where it should, and ends when it should."""

import pytest

from tests.referee import events, words_in
from tests.scenarios import A_WHOLE_TURN, battle, chit_battle, expedition, field, unit

MARKERS = {
    "disordered": {"fire": -1, "melee": -1, "forbids": ["move"], "lasts": "turn"},
    "pin": {"fire": -1, "stacks": True},
    "blessed": {"steps": 1, "lasts": "6 rounds"},
    "lucky": {"check": 2},
    "aimed": {"fire": 1, "lasts": "use"},
    "winded": {"move": -1, "lasts": "activation"},
    "prone": {"fired_at": -2},
    "dazzled": {"max_range": 1},
}


def markers(ref):
    """Who bears what, and how many."""
    status = ref.status
    bearers = status["units"] + (status["party"]["members"] if status["party"] else [])
    return {
        each["id"]: {marker["name"]: marker["count"] for marker in each["markers"]}
        for each in bearers
        if each["markers"]
    }


def allowance(answer):
    return answer["moves"][0]["allowance"]


def lines(roll):
    return {each["reason"]: each["value"] for each in roll["modifiers"]}


@pytest.fixture
def armies(ref):
    ref.start(chit_battle(markers=MARKERS))


@pytest.fixture
def party(ref):
    ref.start(expedition("outdoors", markers=MARKERS))


def face_to_face(grid="square", terrain=None, **more):
    red, blue = [unit("foot", at="C2", facing="north")], [unit("foe", at="C4", facing="south")]
    return field(red, blue, grid, **terrain or {}) | {"markers": MARKERS} | more


# What a marker does


def test_a_marker_turns_a_hit_into_a_miss_for_its_bearer_alone(ref, armies):
    ref("mark r1 disordered")
    shot = ref("fire r1 b1 --dice 4")  # 4, and 1 for standing still, would hit
    assert (shot["hits"], lines(shot)["disordered"]) == (0, -1)
    assert ref("fire r2 b1 --dice 4,1")["hits"] == 1
    assert ref("fire b2 r1 --dice 4,1")["hits"] == 1


def test_a_marker_counts_in_melee_whether_its_bearer_attacks_or_defends(ref, armies):
    ref("mark r1 disordered")
    fight = ref("melee r1 b1 --dice 5,1")
    assert (lines(fight["attacker"]), lines(fight["defender"])) == ({"disordered": -1}, {})
    fight = ref("melee b1 r1 --dice 1,5")
    assert (lines(fight["attacker"]), lines(fight["defender"])) == ({}, {"disordered": -1})
    assert ref.unit("b1")["strength"] == 4


def test_fired_at_changes_the_dice_of_whoever_shoots_and_not_its_own(ref, armies):
    ref("mark b1 prone")
    assert ref("odds fire r1 b1")["chance"] == "1/6"
    assert ref("odds fire b1 r1")["chance"] == ref("odds fire r1 b2")["chance"] == "1/2"


@pytest.mark.parametrize(
    "command", ["fire r1 b1", "melee b1 r1", "odds fire r1 b1", "odds melee r1 b1"]
)
def test_it_is_a_named_line_in_each_panel_that_it_changes(ref, armies, command):
    ref("mark r1 disordered", "mark r1 winded")
    panel = ref.panel(command, 40)
    assert "disordered" in panel
    assert "winded" not in panel
    assert max(map(len, panel.splitlines())) <= 40


def test_the_odds_of_a_melee_name_the_defenders_marker_too(ref, armies):
    ref("mark b1 disordered")
    assert "disordered" in ref.panel("odds melee r1 b1")


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_max_range_caps_a_shot_and_never_lengthens_one(ref, grid):
    ref.start(face_to_face(grid))
    ref("mark foot dazzled")
    assert "dazzled" in ref.refused("fire foot foe")
    assert ref("fire foe foot --dice 1")["range"] == 2
    ref("set foot at C1", "set foe at C5", "mark foe keen --max-range 9")
    assert "range is 3" in ref.refused("fire foe foot")


def test_move_adds_areas_and_never_leaves_fewer_than_none(ref, armies):
    ref("mark r1 swift --move +2", "mark r2 bogged --move -5")
    assert [allowance(ref(f"move {each}")) for each in ("r1", "r2", "b1")] == [4, 0, 2]


@pytest.mark.parametrize("forbids", ["move", "fire", "melee", "act"])
def test_forbids_refuses_that_deed_alone_until_overruled(ref, armies, forbids):
    ref(f"mark r1 dazed --forbids {forbids}")
    for command in ("fire r1 b1 --dice 1", "melee r1 b1 --dice 1,1", "move r1"):
        if forbids in ("act", command.split()[0]):
            assert "dazed" in ref.refused(command)
            assert events(ref(f"{command} --overrule"), "ruling")
        else:
            assert not events(ref(command), "ruling")


def test_a_unit_that_may_not_act_still_defends_itself_and_retreats(ref, armies):
    ref("mark r1 dazed --forbids act")
    assert ref("melee b1 r1 --dice 1,6,1")["defender"]["hits"] == 1
    ref("fire b2 r1 --dice 6,6", "retreat r1")
    assert ref.unit("r1")["strength"] == 4


def test_a_draw_leaves_out_a_unit_that_may_not_act(ref, armies):
    ref("mark r1 dazed --forbids act")
    assert "r1" not in str(ref("draw van")["may_act"])


def test_a_chit_that_lets_nobody_act_names_the_marker_in_the_way(ref, armies):
    ref("mark r1 dazed --forbids act")
    assert "dazed" in ref.panel("draw r1")


def test_steps_and_check_change_a_members_roll(ref, party):
    ref("mark mira blessed", "mark wen lucky")
    assert ref("skill-check --who mira")["rolls"][0]["sides"] == 7
    assert ref("skill-check --who osric")["rolls"][0]["sides"] == 6
    assert "blessed" in ref.panel("odds skill-check --who mira --rating 2")
    assert "lucky" in ref.panel("skill-check --who wen")
    assert ref("skill-check --who wen --rating 2 --dice 4,4")["success"]  # one figure needs a 10
    assert not ref("skill-check --who osric --rating 2 --dice 4,4")["success"]


def test_a_marker_on_the_whole_party_counts_when_nobody_is_named(ref, party):
    ref("mark party lucky")
    assert ref("skill-check --rating 2 --dice 4,4")["success"]


def test_one_members_marker_does_not_count_when_nobody_is_named(ref, party):
    ref("mark wen lucky")
    assert not ref("skill-check --rating 2 --dice 4,4")["success"]


@pytest.mark.parametrize(("place", "counts"), [("outdoors", True), ("underground", False)])
def test_the_night_counts_out_of_doors_when_nobody_is_named(ref, place, counts):
    ref.start(expedition(place, rules={"night": {"check": -1}}))
    ref("advance-time --until 23:00 --through")
    assert ("night" in lines(ref("skill-check --dice 4,4"))) == counts


def test_conditions_are_markers(ref, party):
    ref("set wen conditions blessed", "mark wen poisoned")
    assert markers(ref) == {"wen": {"blessed": 1, "poisoned": 1}}
    assert ref.party["members"][2]["conditions"] == ["blessed", "poisoned"]
    assert ref("skill-check --who wen")["rolls"][0]["sides"] == 7


# Who bears it


@pytest.mark.parametrize(
    ("who", "bearers"),
    [
        ("r1", {"r1"}),
        ("r1,b2", {"r1", "b2"}),
        ("r1, b2", {"r1", "b2"}),
        ("r1,r1", {"r1"}),
        ("Old Tertio", {"ann", "r1", "r2"}),
        ("wing,gun", {"bob", "r3", "gun"}),
        ("red", {"rex", "ann", "bob", "r1", "r2", "r3", "gun", "mg", "gallop", "cart"}),
    ],
)
def test_who_may_be_a_unit_a_brigade_a_side_or_several(ref, armies, who, bearers):
    ref(f"mark {who} pin")
    assert markers(ref) == {each: {"pin": 1} for each in bearers}
    ref(f"unmark {who} pin")
    assert markers(ref) == {}


def test_a_marker_on_everyone_reaches_a_reinforcement_and_lifts_from_one_unit(ref, armies):
    ref("mark everyone pin", "advance-time", "unmark r1 pin")
    assert {"b3", "r2"} <= set(markers(ref))
    assert "r1" not in markers(ref)


def test_one_unknown_name_among_several_marks_nobody(ref, armies):
    assert "zebra" in ref.refused("mark r1,zebra pin")
    assert "party" in ref.refused("mark party pin")


def test_a_stack_counts_each_one_and_comes_off_one_at_a_time(ref, armies):
    ref("mark r1 pin", "mark r1 pin", "mark van pin")
    assert ref("odds fire r1 b1")["chance"] == "0"
    assert markers(ref)["r1"] == {"pin": 3}
    ref("unmark r1 pin")
    assert ref("odds fire r1 b1")["chance"] == "1/6"
    ref("unmark r1 pin --all")
    assert "r1" not in markers(ref)
    assert markers(ref)["r2"] == {"pin": 1}
    ref.refused("unmark r1 pin")


def test_one_that_does_not_stack_counts_once_however_it_comes(ref, armies):
    ref("mark r1 disordered", "mark r1,van,red,everyone disordered")
    assert ref("odds fire r1 b1")["chance"] == "1/3"


def test_undo_and_amend_take_back_a_marking_of_several(ref, armies):
    ref("mark r1,r2 pin", "amend mark b1 pin")
    assert markers(ref) == {"b1": {"pin": 1}}
    ref("undo")
    assert markers(ref) == {}


def test_set_corrects_a_units_markers(ref, armies):
    ref("mark r1 disordered", "set r1 markers none", "set r1 markers pin,pin")
    assert markers(ref) == {"r1": {"pin": 2}}


def test_a_destroyed_unit_cannot_be_marked(ref, armies):
    ref("set r1 strength 0")
    assert "destroyed" in ref.refused("mark r1 pin")


# Made on the spot


@pytest.mark.parametrize("name", ["low on ammo", "Ünter 混乱", "[bold]x[/]<b>&", "no"])
def test_any_name_makes_a_marker_and_stays_text(ref, armies, name):
    ref(f"mark r1 {name} --fire -2")
    assert lines(ref("odds fire r1 b1"))[name] == -2
    assert name in words_in(ref.panel("screen"))
    ref("report --out story.html")
    assert b"<b>&" not in ref.files()["story.html"]
    ref(f"unmark r1 {name}")
    assert markers(ref) == {}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("disorderd", "disordered"),
        ("disorder", "disordered"),
        ("pinned", "pin"),
    ],
)
def test_a_name_close_to_a_known_one_brings_a_warning(ref, armies, typed, meant):
    assert f'"{meant}"' in " ".join(ref(f"mark r1 {typed}")["warnings"])


def test_a_name_like_no_other_brings_none_and_case_does_not_matter(ref, armies):
    assert ref("mark r1 soaked --fire -1")["warnings"] == []
    ref("mark r2 PIN")
    assert markers(ref)["r2"] == {"pin": 1}


def test_a_flag_changes_a_known_marker_for_that_bearer_alone(ref, armies):
    ref("mark r1 disordered --fire -2", "mark r2 disordered")
    assert [lines(ref(f"odds fire {each} b1"))["disordered"] for each in ("r1", "r2")] == [-2, -1]


def test_a_flag_of_nought_takes_an_effect_away(ref, armies):
    ref("mark r1 disordered --fire 0")
    assert ref("odds fire r1 b1")["chance"] == "1/2"


def test_each_of_a_stack_counts_for_what_it_was_given(ref, armies):
    ref("mark r1 pin", "mark r1 pin --fire -2")
    assert ref("fire r1 b1 --dice 1")["modifier"] == 1 - 1 - 2


@pytest.mark.parametrize("flags", ["--for 0m", "--for 400d", "--for soon"])
def test_a_span_that_cannot_be_is_refused(ref, armies, flags):
    assert "span" in ref.refused(f"mark r1 pin {flags}").lower()


# How long it lasts


def test_turn_ends_with_the_turn_and_says_so(ref, armies):
    ref("mark r1 disordered", "mark r1 pin", *A_WHOLE_TURN)
    assert markers(ref)["r1"] == {"disordered": 1, "pin": 1}  # the last chit is still in play
    assert events(ref("draw r2"), "marker-ends") == [("10:30", "marker-ends")]
    assert markers(ref) == {"r1": {"pin": 1}}
    ref("undo")
    assert "disordered" in markers(ref)["r1"]


def test_a_span_ends_at_its_minute_and_marking_again_renews_it(ref, armies):
    ref("mark r1,r2 prone --for 20m", "advance-time 10m", "mark r2 prone --for 20m")
    assert events(ref("advance-time 9m"), "marker-ends") == []
    assert [time for time, _ in events(ref("advance-time 1h"), "marker-ends")] == ["10:20", "10:30"]


def test_activation_ends_when_its_bearer_is_next_activated(ref, armies):
    ref("mark r1,r3 winded", "draw r2", "advance-time")
    assert set(markers(ref)) == {"r1", "r3"}
    assert events(ref("draw van"), "marker-ends")
    assert set(markers(ref)) == {"r3"}


@pytest.mark.parametrize("activation", ["cards", "none"])
def test_activation_ends_without_chits_too(ref, activation):
    ref.start(battle(activation=activation))
    ref("mark foot dazed --forbids fire --for activation", "advance-time")
    if activation == "cards":
        ref("draw red 1")
    ref("move foot")
    assert markers(ref) == {}


def test_use_is_spent_only_by_a_roll_that_it_changes(ref, armies):
    ref("mark r1 aimed", "odds fire r1 b1", "move r1", "melee r1 b1 --dice 1,1", "advance-time")
    shot = ref("fire r1 b1 --dice 1")
    assert (lines(shot)["aimed"], len(events(shot, "marker-ends"))) == (1, 1)
    assert lines(ref("amend fire r1 b2"))["aimed"] == 1
    assert "aimed" not in lines(ref("fire r1 b1 --dice 1"))


def test_rounds_are_those_of_the_moment_and_it_says_which(ref, party):
    assert "exploration rounds" in words_in(ref.panel("mark mira blessed"))
    ref("fight", "mark wen blessed")
    assert events(ref("fight 6"), "marker-ends") == [("09:07", "marker-ends")]
    assert set(markers(ref)) == {"mira"}


# Where it shows


def test_it_shows_in_status_on_the_map_and_on_the_screen(ref):
    ref.start(face_to_face())
    for view in ("status", "map", "screen"):
        assert "marker" not in ref.panel(view).lower()
    ref("mark foot disordered", "mark everyone prone")
    for view in ("status", "map", "screen"):
        panel = ref.panel(view, 40)
        assert ("disordered" in panel, "prone" in panel) == (True, True), view
        assert max(map(len, panel.splitlines())) <= 40


@pytest.mark.parametrize("place", ["top", "rules"])
def test_rules_and_print_show_a_scenarios_own_markers(ref, place):
    given = {"markers": MARKERS}
    ref.start(chit_battle(**(given if place == "top" else {"rules": given})))
    ref("print --out kit.html")
    for text in (ref.panel("rules"), ref.files()["kit.html"].decode()):
        assert [name for name in MARKERS if name not in text] == []


def players_views(ref):
    ref("report --players --out story.html")
    views = ["screen", "screen --json", "log --players --json", "map --players --json"]
    views += ["screen --as red --json", "log --as red --json", "report --as blue"]
    return [*map(ref.panel, views), ref.files()["story.html"]]


@pytest.mark.parametrize(
    ("secret", "afterwards"),
    [
        ("mark foot,blue cursed --fire -1 --secret", []),
        ("mark everyone cursed --fire -1 --for use --secret", ["fire foot foe --dice 1"]),
        ("mark red,foe cursed --for 1h --secret", ["advance-time"]),
        ("mark foot cursed --move -1 --for activation --secret", ["move foot C3"]),
        ("mark foot pin --secret", ["mark foot pin"]),
        ("mark foot cursed --secret", ["set foot markers none"]),
    ],
)
def test_a_secret_marker_changes_nothing_that_the_players_see(ref, other, secret, afterwards):
    ref.start(face_to_face())
    other.start(face_to_face())
    other(secret)
    assert markers(other) != markers(ref)
    for command in afterwards:
        ref(command)
        other(command)
    assert players_views(other) == players_views(ref)


@pytest.mark.parametrize(
    ("effect", "afterwards"),
    [
        ("--forbids move", "move foot C3 --overrule"),
        ("--max-range 1", "fire foot foe --dice 1 --overrule"),
        ("--fire -1", "mark foot cursed"),
        ("--fire -1", "unmark foot cursed"),
        ("--fire -1", "set foot strength 0"),
    ],
)
def test_no_ruling_renewal_or_removal_names_a_secret_marker(ref, effect, afterwards):
    ref.start(face_to_face())
    ref(f"mark foot cursed {effect} --secret", afterwards)
    assert "cursed" not in str(players_views(ref))


@pytest.mark.parametrize("command", ["skill-check --who mira", "door force gate --who mira"])
def test_a_members_secret_marker_is_not_named_to_the_players(ref, party, command):
    ref("mark mira cursed --check -1 --steps -1 --secret", command, "print --out kit.html")
    for view in ("screen", "log --players", "report --players"):
        assert "cursed" not in ref.panel(view) + ref.panel(f"{view} --json")
    assert b"cursed" not in ref.files()["kit.html"]


# Terrain, the night and packs


def test_terrain_applies_to_whoever_is_there_and_only_while_they_are(ref):
    marsh = {"terrain": {"marsh": {"fire": -1, "fired_at": 2}}}
    ref.start(face_to_face(terrain={"marsh": ["C2"]}, rules=marsh))
    assert [ref(f"odds fire {pair}")["chance"] for pair in ("foot foe", "foe foot")] == [
        "1/3",
        "5/6",
    ]
    assert "marsh" in ref.panel("odds fire foe foot")
    ref("set foot at C3")
    assert ref("odds fire foot foe")["chance"] == "1/2"


def test_the_night_applies_from_nightfall_to_dawn(ref):
    ref.start(battle(rules={"night": {"fire": -2}}))
    seen = []
    for time in ("17:59", "18:00", "07:59", "08:00"):
        ref(f"advance-time --until {time} --through")
        seen.append(lines(ref("odds fire foot foe")).get("night"))
    assert seen == [None, -2, -2, None]


def test_the_terrain_pack_hampers_rivers_and_woods(ref):
    ref.start(face_to_face(terrain={"river": ["C2"], "woods": ["C4"]}))
    ref("odds fire foot foe", "odds fire foe foot", "load-rules terrain")
    assert "river" in ref.refused("fire foot foe")
    assert "range is 1" in ref.refused("fire foe foot")
    ref("set foe at C3")
    assert lines(ref("melee foot foe --dice 1,1")["attacker"]) == {"in river": -1}
    ref("undo 3", "odds fire foot foe")


@pytest.mark.parametrize("given", ["terrain", ["terrain"], ["club.yaml", "terrain"]])
def test_house_rules_takes_a_pack_or_a_list(ref, given):
    ref.write({"night": {"fire": -1}}, "club.yaml")
    ref.start(face_to_face(terrain={"river": ["C2"]}, house_rules=given))
    assert "river" in ref.refused("fire foot foe")


def test_packs_are_listed_and_a_mistyped_one_is_suggested(ref, armies):
    assert "terrain" in ref.panel("scenarios")
    assert '"terrain"' in ref.refused("load-rules terain")
