"""Who sees whom, what he is told of it, and what he remembers."""

from random import Random

import pytest

from tests.fog.routes import ROOM
from tests.fog.views import foggy, heard, known, said, screen, sees, with_side
from tests.referee import words_in
from tests.scenarios import battle, chit_battle, unit
from umpire.core.grid import Grid
from umpire.rules.battle.sight import is_clear, obstacle
from umpire.rules.battle.terrain import Ground, Map, Terrain

SIGHTLINES = {
    "6 areas away": (True, "A7", {}),
    "7 areas away": (False, "A8", {}),
    "6 areas, across edges": (True, "D4", {}),
    "7 areas, across edges": (False, "D5", {}),
    "6 hexes away": (True, "G4", {"grid": "hex"}),
    "7 hexes away": (False, "H4", {"grid": "hex"}),
    "next door at night": (True, "A2", {"start": "20:00"}),
    "2 areas away at night": (False, "A3", {"start": "20:00"}),
    "behind woods": (False, "A4", {"terrain": {"woods": ["A3"]}}),
    "behind a town": (False, "A4", {"terrain": {"town": ["A2"]}}),
    "behind a hill": (False, "A4", {"terrain": {"hill": ["A3"]}}),
    "behind a river": (True, "A4", {"terrain": {"river": ["A3"]}}),
    "over a lower hill": (True, "A4", {"terrain": {"hill": ["A1", "A3"]}, "heights": {"A1": 2}}),
    "past one corner of woods": (True, "B2", {"terrain": {"woods": ["A2"]}}),
    "between two woods": (False, "B2", {"terrain": {"woods": ["A2", "B1"]}}),
    "out of woods": (True, "A5", {"terrain": {"woods": ["A1"]}}),
    "in woods next door": (True, "A2", {"terrain": {"woods": ["A2"]}}),
    "in woods 2 areas away": (False, "A3", {"terrain": {"woods": ["A3"]}}),
    "in a town across a corner": (False, "B2", {"terrain": {"town": ["B2"]}}),
    "in a fortification": (False, "A3", {"terrain": {"fortification": ["A3"]}}),
    "by a house rule": (True, "A9", {"rules": {"fog": {"range": 8}}}),
    "with no fog": (True, "L12", {"fog": False}),
}


@pytest.mark.parametrize("case", SIGHTLINES)
def test_what_is_seen_from_a1(ref, case):
    is_seen, at, ground = SIGHTLINES[case]
    ref.start(foggy([unit("eye", at="A1", facing="south")], [unit("foe", at=at)], **ground))
    assert sees(ref, "Red", "foe") == is_seen


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_line_is_clear_for_seeing_just_where_it_is_for_fire_with_nobody_in_the_way(grid):
    rng, kinds = Random(grid), {"screen": Terrain(blocks_sight=True), "hill": Terrain(height=1)}
    areas = Grid(grid, 9, 9).areas()
    terrain = {kind: [str(it) for it in rng.sample(areas, 8)] for kind in kinds}
    ground = Ground(Map(grid=grid, columns=9, rows=9, terrain=terrain), kinds)
    lines = [rng.sample(areas, 2) for _ in range(300)]
    clear = [is_clear(ground, *line) for line in lines]
    assert clear == [obstacle(ground, {}, *line) is None for line in lines]
    assert set(clear) == {True, False}


def test_units_do_not_block_sight(ref):
    ref.start(foggy([unit("eye", at="A1")], [unit("front", at="A2"), unit("foe", at="A3")]))
    assert sees(ref, "Red", "foe")


def test_commanders_and_hidden_units_watch_but_not_the_dead_or_those_to_come(ref):
    red = [unit("spy", at="A1", hidden=True), unit("late", at="L11", arrives=9)]
    ref.start(foggy(red, [unit("near", at="A2"), unit("far", at="L12")]))
    assert (sees(ref, "Red", "near"), sees(ref, "Red", "far")) == (True, False)
    ref("set rex at L10", "set spy strength 0")
    assert (sees(ref, "Red", "near"), sees(ref, "Red", "far")) == (False, True)


@pytest.mark.parametrize("team", ["Red", None])
def test_only_allies_share_what_they_see(ref, team):
    scenario = foggy([unit("foot", at="L12")], [unit("foe", at="A1")])
    ref.start(
        with_side(scenario, "Green", [unit("eye", at="A2")], **{"team": team} if team else {})
    )
    assert sees(ref, "Red", "foe") == sees(ref, "Red", "eye") == bool(team)


def test_the_referee_is_told_who_has_just_seen_or_lost_whom(ref):
    ref.start(foggy([unit("eye", at="A1")], [unit("foe", at="A9")]))
    assert said(ref("move foe A8"), "contact") == []
    panel = words_in(ref.panel("move foe A7"))
    assert "Seen by Red: Foe (fresh infantry) at A7." in panel
    assert "Seen by Blue: Eye (fresh infantry) at A1." in panel
    assert said(ref("move foe A6"), "contact") == []
    assert "Lost from sight by Red: Foe, last at A6." in said(ref("move foe A8"), "contact")
    assert heard(ref, "Red", "move") == ["Foe moves from A7 to A6."]
    assert not any("Blue" in text for text in heard(ref, "Red", "contact"))


def test_a_lost_contact_stays_where_when_and_as_it_was_last_seen(ref):
    ref.start(foggy([unit("eye", at="A1")], [unit("foe", at="A7", facing="south")]))
    ref("advance-time 20m", "move foe A9 --facing east", "advance-time 30m", "set foe strength 0")
    old = known(ref, "Red")["foe"]
    assert [old[it] for it in ("at", "facing", "looks", "last_seen")] == [
        "A7",
        "south",
        "fresh",
        "10:20",
    ]
    assert old in ref("map --as red")["map"]["counters"]


def test_the_referee_sees_all_and_who_cannot(ref):
    ref.start(foggy([unit("eye", at="A1")], [unit("near", at="A2"), unit("far", at="L12")]))
    assert [ref.unit(it)["unseen_by"] for it in ("near", "far")] == [[], ["Red"]]
    assert {it["id"]: it["unseen_by"] for it in ref("map")["map"]["counters"]} == {
        "eye": [],
        "near": [],
        "far": ["Red"],
    }


def test_an_enemy_is_fresh_worn_or_shattered_and_has_no_numbers(ref):
    ref.start(foggy([unit("eye", at="A1")], [unit("foe", at="A2")]))
    for strength, looks in ((4, "fresh"), (3, "worn"), (2, "worn"), (1, "shattered")):
        ref(f"set foe strength {strength}")
        foe = known(ref, "Red")["foe"]
        assert (foe["looks"], foe["strength"], foe["full_strength"]) == (looks, None, None)
    assert known(ref, "Blue")["foe"]["strength"] == 1
    assert [it["side"] for it in screen(ref, "Red")["losses"]] == ["Red"]


def test_a_hit_is_told_in_numbers_only_to_its_own_side(ref):
    ref.start(foggy([unit("eye", at="A1")], [unit("foe", at="A2")]))
    ref("fire eye foe --dice 6,1")
    assert heard(ref, "Red", "casualty") == ["Foe looks worn."]
    assert heard(ref, "Blue", "casualty") == ["Foe loses 1 strength (3 left)."]


def test_firing_gives_a_unit_away_for_that_turn_only(ref):
    ref.start(foggy([unit("gun", "artillery", "A1")], [unit("foe", at="A9")]))
    ref("fire gun A9 --dice 6,1", "advance-time 119m")
    assert sees(ref, "Blue", "gun")
    assert "foe" not in known(ref, "Red")
    assert heard(ref, "Red", "casualty") == []
    assert said(ref("advance-time 1m"), "contact") == ["Lost from sight by Blue: Gun, last at A1."]


def test_a_refused_shot_and_its_odds_give_nothing_away(ref):
    ref.start(foggy([unit("spy", at="A1", hidden=True)], [unit("foe", at="A6")]))
    ref.refused("fire spy foe")
    ref("odds fire spy foe --overrule")
    assert "spy" not in known(ref, "Blue")


@pytest.mark.parametrize("fog", [True, False])
@pytest.mark.parametrize("deed", ["fire spy foe", "melee spy foe", "melee foe spy", "reveal spy"])
def test_a_hidden_unit_is_seen_once_it_fires_fights_or_is_revealed(ref, fog, deed):
    ref.start(foggy([unit("spy", at="A4", hidden=True)], [unit("foe", at="A1")], fog=fog))
    ref("move spy A2", "fire foe spy --dice 1")
    assert "spy" not in known(ref, "Blue")
    assert not any("Spy" in text for text in heard(ref, "Blue"))
    assert said(ref(deed), "contact")
    ref("advance-time")
    assert sees(ref, "Blue", "spy")
    assert not ref.unit("spy")["hidden"]


def test_hiding_needs_no_map_and_takes_a_brigade(ref):
    scenario = chit_battle()
    scenario["sides"][0]["brigades"][0]["hidden"] = True
    ref.start(scenario)
    van = {"r1", "r2", "ann"}
    assert van <= set(known(ref, "Red"))
    assert van.isdisjoint(known(ref, "Blue") | known(ref, ROOM))
    ref("reveal van", "hide r3, gun")
    assert set(known(ref, "Red")) - set(known(ref, "Blue")) == {"r3", "gun"}
    assert known(ref, "Blue")["r1"]["strength"] == 4
    ref("set r3 hidden no")
    assert sees(ref, ROOM, "r3")


def test_what_cannot_be_done_is_refused(ref):
    ref.start(battle([unit("spy", hidden=True), unit("foot")]))
    assert "hide" in ref.refused("hide spy")
    assert "hidden" in ref.refused("reveal foot")
    assert "map" in ref.refused("set battle fog yes")
    assert "--players" in ref.refused("log --as red --players", code=2)
    ref.refused("log --as nobody")
    assert "Fog needs a map" in ref.refused(f"check {ref.write(battle(fog=True))}")


def test_the_room_sees_only_what_each_side_can_tell_that_the_other_sees(ref):
    terrain = {"woods": ["A1"]}
    ref.start(foggy([unit("spy", at="A1")], [unit("foe", at="A4")], terrain=terrain))
    assert sees(ref, "Red", "foe")
    assert known(ref, ROOM) == {}
    ref("fire spy foe --dice 1")
    assert heard(ref, ROOM, "fire") == ["Spy fires at Foe and misses."]
    ref("advance-time")
    assert not sees(ref, ROOM, "foe")
    ref("move spy A2")
    assert [known(ref, ROOM)[it]["last_seen"] for it in ("spy", "foe")] == [None, None]


@pytest.mark.parametrize("fog", [True, False])
def test_a_card_is_face_down_only_under_fog(ref, fog):
    ref.start(foggy([unit("foot")], [unit("foe")], activation="cards", fog=fog))
    ref("draw red 2")
    assert screen(ref, "Red")["drawn"]["title"] == "Red 2"
    assert screen(ref, "Blue")["drawn"]["title"] == ("Red" if fog else "Red 2")
    assert ("2 units" in heard(ref, "Blue", "draw")[0]) != fog


def test_a_chit_is_named_only_to_those_who_see_its_unit(ref):
    red = [unit("near", at="A2"), unit("far", at="L12")]
    ref.start(foggy(red, [unit("eye", at="A1")], activation="chits"))
    for chit, title in (("near", "Near"), ("far", "Red")):
        ref(f"draw {chit}")
        assert screen(ref, "Blue")["drawn"]["title"] == title
    assert heard(ref, "Blue", "draw")[1] == "The cup gives Red a chit."


def test_reinforcements_are_unknown_to_all_until_they_come(ref):
    ref.start(foggy([unit("late", at="L12", arrives=2)], [unit("foe", at="A1")]))
    assert "late" not in known(ref, "Red")
    ref("advance-time")
    assert heard(ref, "Red", "arrival") == ["Reinforcements for Red: Late at L12."]
    assert heard(ref, "Blue", "arrival") == []


def test_a_briefing_is_for_its_own_side_and_its_players(ref):
    scenario = foggy([unit("foot", player="Ann")], [unit("foe")], briefing="For all.")
    scenario["sides"][0]["briefing"] = "For Red."
    ref.start(with_side(scenario, "Green", [unit("ally")], team="Red"))
    for viewer in ("Red", "Ann", "Green", "Blue", ROOM):
        own = "\n\nFor Red." if viewer in ("Red", "Ann") else ""
        assert screen(ref, viewer)["briefing"] == f"For all.{own}"


def test_an_objective_that_is_lost_unseen_is_believed_held_until_its_taker_is_seen(ref):
    mill = {"name": "Mill", "at": "L12", "points": 0, "each_turn": 2, "held_by": "Blue"}
    ref.start(foggy([unit("foot", at="L11")], [unit("eye", at="A1")], objectives=[mill]))

    def belief(viewer):
        seen = screen(ref, viewer)
        return seen["objectives"][0]["held_by"], [army["score"] for army in seen["armies"]]

    ref("move foot L12", "advance-time")
    assert (belief("Red"), belief("Blue")) == (("Red", [2, 0]), ("Blue", [0, 2]))
    assert heard(ref, "Red", "score") == ["2 victory points to Red: holding Mill."]
    assert heard(ref, "Blue", "score") == ["2 victory points to Blue: holding Mill."]
    ref("set eye at L9")
    assert belief("Blue")[0] == "Red"
    assert [ref.side(it)["score"] for it in ("Red", "Blue")] == [2, 0]


def test_a_side_that_is_renamed_keeps_its_log_and_its_old_contacts(ref):
    ref.start(foggy([unit("eye", at="A1")], [unit("foe", at="A7")]))
    ref("move foe A9", "move eye B1", "set red name Crimson")
    assert heard(ref, "Crimson", "move") == ["Eye moves from A1 to B1."]
    assert known(ref, "Crimson")["foe"]["at"] == "A7"


def test_fog_that_lifts_and_falls_again_leaves_no_stale_contact(ref):
    ref.start(foggy([unit("eye", at="A1")], [unit("foe", at="A7")]))
    ref("set battle fog no", "move foe A9", "set battle fog yes")
    assert "foe" not in known(ref, "Red")


def test_a_retreat_of_two_areas_is_seen_once(ref):
    rout = [{"name": "Rout", "after": "5m", "then": {"retreat": 2, "who": "foe"}}]
    ref.start(foggy([unit("eye", at="A1")], [unit("foe", at="A2")], deadlines=rout))
    ref("advance-time 5m")
    assert heard(ref, "Red", "retreat") == ["Foe moves from A2 to A4."]


def test_undo_and_amend_take_back_what_was_seen(ref):
    ref.start(foggy([unit("spy", at="A1", hidden=True)], [unit("foe", at="A9")]))
    before = [screen(ref, it) for it in ("Red", "Blue")]
    ref("move foe A4", "fire spy foe", "undo 2")
    assert [screen(ref, it) for it in ("Red", "Blue")] == before
    ref("redo", "amend move foe A8")
    assert screen(ref, "Red") == before[0]
