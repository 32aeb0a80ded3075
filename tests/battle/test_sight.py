import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from umpire.core.grid import Area, Grid, parse_area
from umpire.rules.battle.sight import obstacle
from umpire.rules.battle.terrain import Ground, Map
from umpire.storage.scenarios.scenario_file import default_rules

SQUARES, HEXES = Grid("square", 30, 30), Grid("hex", 30, 30)


def blocked(start, end, grid="square", troops=(), heights=None, **terrain):
    battlefield = Map(grid=grid, columns=30, rows=30, terrain=terrain, heights=heights or {})
    ground = Ground(battlefield, default_rules().terrain)
    return obstacle(
        ground, {parse_area(at): "Foot" for at in troops}, parse_area(start), parse_area(end)
    )


def test_a1_is_the_south_west_corner_and_aa_follows_z():
    assert [parse_area(name) for name in ("A1", "z3", "AA1")] == [(0, 0), (25, 2), (26, 0)]
    assert str(Area(51, 9)) == "AZ10"


def test_range_is_counted_across_edges():
    assert SQUARES.distance(parse_area("A1"), parse_area("C3")) == 4
    assert HEXES.distance(parse_area("A1"), parse_area("C3")) == 3


@pytest.mark.parametrize(
    ("centre", "ring"), [("C3", "B2 B3 C2 C4 D2 D3"), ("D3", "C3 C4 D2 D4 E3 E4")]
)
def test_a_hex_has_six_neighbours(centre, ring):
    near = [str(area) for area in HEXES.areas() if HEXES.distance(parse_area(centre), area) == 1]
    assert near == ring.split()


@pytest.mark.parametrize(
    ("grid", "degrees", "facing", "inside", "outside"),
    [
        (SQUARES, 90, "north", "E6 D6 F6 B8 H8", "D5 G6 E4 H7"),
        (SQUARES, 90, "west", "D5 D6 D4", "E6 D7 F5"),
        (HEXES, 120, "north", "E6 D5 F5 C6 G6", "D4 F4 C5 G5 E4"),
        (HEXES, 120, "south-east", "F4 F5 E4 E3 G6", "E6 D4 F6 D3"),
    ],
)
def test_the_arc_includes_its_edges(grid, degrees, facing, inside, outside):
    areas = f"{inside} {outside}".split()
    assert [
        a for a in areas if grid.in_arc(parse_area("E5"), facing, parse_area(a), degrees)
    ] == inside.split()


@pytest.mark.parametrize(
    ("line", "ground", "reason"),
    [
        ("A1 A4", {"woods": ["A4"]}, None),
        ("A1 A4", {"woods": ["A3"]}, "woods at A3"),
        ("A1 A4", {"town": ["A2"]}, "town at A2"),
        ("A1 A4", {"fortification": ["A2"]}, None),
        ("A1 A4", {"woods": ["A1"]}, None),
        ("A1 A4", {"woods": ["A1"], "fortification": ["A2"]}, "edge"),
        ("A1 A2", {"town": ["A1", "A2"]}, "edge"),
        ("A1 A4", {"troops": ["A2"]}, "Foot at A2"),
        ("A1 A4", {"troops": ["A2"], "hill": ["A1"]}, None),
        ("A1 A4", {"troops": ["A2"], "hill": ["A1", "A4"]}, "Foot at A2"),
        ("A1 A4", {"troops": ["A2"], "hill": ["A4"]}, "Foot at A2"),
        ("A1 A4", {"woods": ["A2"], "hill": ["A1"]}, "woods"),
        ("A1 A4", {"hill": ["A2"]}, "hill at A2"),
        ("A1 A4", {"hill": ["A1", "A2"]}, "hill at A2"),
        ("A1 A4", {"hill": ["A1", "A2", "A4"]}, None),
        ("A1 A4", {"hill": ["A1", "A2"], "heights": {"A1": 2}}, None),
        ("A1 C3", {"woods": ["A2", "C2"]}, None),
        ("A1 C3", {"woods": ["A2"], "troops": ["B1"]}, "woods at A2 and Foot at B1"),
        ("A1 B3", {"woods": ["B2"]}, "woods at B2"),
        ("A1 B4", {"woods": ["B2"]}, None),  # the line only touches its corner
        ("A2 C2", {"grid": "hex", "woods": ["B2"]}, None),
        ("A2 C2", {"grid": "hex", "woods": ["B1", "B2"]}, "B1"),
        ("A1 C1", {"grid": "hex", "woods": ["B1"]}, None),  # the other hex is off the map
    ],
)
def test_sight_follows_the_rules(line, ground, reason):
    found = blocked(*line.split(), **ground)
    assert found is None if reason is None else reason in found


def turned(kind, offset, turns, mirrored):
    """An offset from the map's centre, under one of the grid's symmetries."""
    a, b = offset[::-1] if mirrored else offset
    for _ in range(turns):
        a, b = (-b, a) if kind == "square" else (-b, a + b)
    return str(Area(14 + a, 14 + b + (a // 2 if kind == "hex" else 0)))


offsets = st.tuples(st.integers(-3, 3), st.integers(-3, 3))


@settings(max_examples=150)
@given(st.sampled_from(["square", "hex"]), st.lists(offsets, min_size=4, max_size=16, unique=True))
def test_sight_on_level_ground_is_the_same_both_ways_and_under_every_symmetry(kind, places):
    answers = set()
    for turns in range(4 if kind == "square" else 6):
        for mirrored in (False, True):
            one, other, *rest = (turned(kind, place, turns, mirrored) for place in places)
            for start, end in ((one, other), (other, one)):
                answers.add(blocked(start, end, kind, troops=rest[::2], woods=rest[1::2]) is None)
    assert len(answers) == 1


@given(st.sampled_from([SQUARES, HEXES]), offsets)
def test_the_areas_crossed_are_those_nearest_to_the_points_of_the_line(grid, offset):
    start, end = Area(14, 14), Area(14 + offset[0], 14 + offset[1])
    (x0, y0), (x1, y1), weight = (
        grid.centre(start),
        grid.centre(end),
        3 if grid.kind == "hex" else 1,
    )
    centres = {Area(c, r): grid.centre(Area(c, r)) for c in range(10, 19) for r in range(10, 19)}
    passed = {}
    for step in range(121):
        x, y = 120 * x0 + step * (x1 - x0), 120 * y0 + step * (y1 - y0)
        (best, area), (second, _), *_ = sorted(
            ((x - 120 * cx) ** 2 + weight * (y - 120 * cy) ** 2, area)
            for area, (cx, cy) in centres.items()
        )
        if best < second and area not in (start, end):
            passed[area] = step
    assert [c.areas[0] for c in grid.between(start, end) if len(c.areas) == 1] == list(passed)
