"""A move is judged by its best route."""

import pytest

from tests.referee import events
from tests.scenarios import field, unit

WALLED = {"rules": {"terrain": {"river": {"impassable": True}}}}
both_grids = pytest.mark.parametrize("grid", ["square", "hex"])


def ground(grid="square", foe="J10", **terrain):
    """Infantry, which moves 2, stands at C2 and faces north."""
    red, blue = [unit("foot", at="C2", facing="north")], [unit("foe", at=foe, facing="south")]
    return field(red, blue, grid, **terrain) | {"activation": "none"}


def warnings(ref, move):
    answer = ref(f"move {move}")
    ref("undo")
    return " ".join(answer["warnings"])


def reach(ref, who="foot"):
    return set(ref(f"map {who} --moves")["can_move_to"])


@both_grids
@pytest.mark.parametrize(
    ("road", "to", "too_far"),
    [("C2-C9", "C5", False), ("C2-C9", "C6", True), ("C2-C4", "C5", True), ("C4-C9", "C5", True)],
)
def test_a_move_wholly_on_a_road_goes_one_further(ref, grid, road, to, too_far):
    ref.start(ground(grid, road=[road]))
    assert bool(warnings(ref, f"foot {to}")) == too_far


@both_grids
@pytest.mark.parametrize("kind", ["woods", "river"])
def test_woods_and_rivers_stop_a_unit_that_enters_and_only_warn(ref, grid, kind):
    ref.start(ground(grid, **{kind: ["A3-J3"]}))
    assert warnings(ref, "foot C3") == ""
    assert kind in warnings(ref, "foot C4")
    ref("move foot C3", "advance-time")
    assert warnings(ref, "foot C5") == ""


def test_a_way_round_is_taken_where_there_is_one(ref):
    ref.start(ground(woods=["C3"]))
    assert warnings(ref, "foot D3") == ""
    assert "woods" in warnings(ref, "foot C4")


@both_grids
def test_impassable_ground_refuses_a_move_into_it_or_across_it(ref, grid):
    ref.start(ground(grid, river=["A3-J3"]) | WALLED)
    for area in ("C3", "C4", "C9"):
        assert "impassable" in ref.refused(f"move foot {area}").lower()
    assert events(ref("move foot C3 --overrule"), "ruling")
    ref("advance-time", "move foot C4")
    assert ref.unit("foot")["at"] == "C4"


@both_grids
def test_a_retreat_is_never_on_to_impassable_ground(ref, grid):
    ref.start(ground(grid, foe="C4", river=["C1"]) | WALLED)
    ref("fire foe foot --dice 6,6")
    assert "C1" in ref.refused("retreat foot C1")
    ref.type("retreat foot")
    assert ref.unit("foot")["at"] != "C1"


def test_a_unit_hemmed_in_by_impassable_ground_loses_the_point(ref):
    ref.start(ground(foe="C3", river=["C1", "B2", "D2"]) | WALLED)
    ref("fire foe foot --dice 6,6")
    assert (ref.unit("foot")["strength"], ref.unit("foot")["choices_owed"]) == (3, 0)


@pytest.mark.parametrize(("grid", "areas"), [("square", 4 + 8), ("hex", 6 + 12)])
def test_in_the_open_the_map_shades_all_within_two(ref, grid, areas):
    ref.start(ground(grid))
    ref("set foot at E5")
    assert len(reach(ref)) == areas


def test_the_shading_follows_markers(ref):
    ref.start(ground())
    ref("mark foot lame --move -1")
    assert reach(ref) == {"B2", "D2", "C1", "C3"}
    ref("mark foot halted --forbids move")
    assert reach(ref) == set()


@both_grids
def test_the_map_shades_just_the_moves_that_bring_no_warning(ref, grid):
    ref.start(ground(grid, foe="D1", road=["C1-C6"], woods=["B2", "D3"], river=["B3"]) | WALLED)
    shaded, clean = reach(ref), set()
    for area in {f"{column}{row}" for column in "ABCD" for row in range(1, 7)} - {"C2"}:
        answer = ref.type(f"--json move foot {area}")
        if answer.code == 0:
            ref("undo")
            clean |= set() if answer.err else {area}
    assert "C5" in shaded
    assert {area for area in shaded if area[0] in "ABCD"} == clean


def test_the_best_route_does_not_lead_through_an_enemy(ref):
    ref.start(ground(foe="C3"))
    assert "C4" not in reach(ref)
    assert warnings(ref, "foot C4")


@both_grids
def test_the_shaded_map_fits_forty_columns(ref, grid):
    ref.start(ground(grid, woods=["C3"]))
    assert max(map(len, ref.panel("map foot --moves", 40).splitlines())) <= 40


def test_moves_cannot_be_shaded_for_a_unit_with_no_position(ref):
    ref.start(ground())
    assert "Spare" in ref.refused("map spare --moves")


def test_the_river_at_kessel_is_crossed_only_by_the_bridge_and_the_ford(ref):
    ref("start-battle kessel-bridge --seed 1")
    for column in "ABCDFGI":
        assert "impassable" in ref.refused(f"move chass {column}4")
    ref("set zou at B3")
    assert "Impassable" in ref.refused("move zou B5")
    for column in "EH":
        ref(f"set zou at {column}3", f"move zou {column}5")
        assert ref.unit("zou")["at"] == f"{column}5"
