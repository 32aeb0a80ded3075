"""Terrain and the night apply as markers do, and packs bring them in."""

import pytest

from tests.markers.marked import face_to_face, lines
from tests.scenarios import battle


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
