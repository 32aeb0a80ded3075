"""The players' screen fits its terminal, and shows strengths."""

import io
import re

import pytest
from rich.console import Console

from tests.referee import PROJECT, words_in
from tests.scenarios import battle, unit
from umpire.cli.viewing import latest_events, viewer_of
from umpire.play.views.view import view
from umpire.render.views.screen import screen
from umpire.storage.saves.store import Store

BUNDLED = sorted(path.stem for path in (PROJECT / "scenarios").glob("*.yaml"))
SIZES = [(80, 24), (40, 24), (120, 40), (200, 60), (60, 12), (20, 5)]


def drawn(ref, width, height, name=None):
    store = Store(ref.game, print)
    saved = store.open()
    viewer = viewer_of(saved.game, name, name is None)
    seen = view(saved.game, viewer, latest_events(store, saved, viewer, 60))
    console = Console(file=io.StringIO(), width=width, height=height, legacy_windows=False)
    console.print(screen(seen, height))
    return console.file.getvalue()


def crowded(grid):
    """24 units a side, three objectives and, with a grid, a map of 12 by 10."""

    def army(name, rows):
        places = [f"{column}{row}" if grid else None for row in rows for column in "ABCDEFGHIJKL"]
        return [
            unit(f"{name[0].lower()}{n}", at=at, name=f"{name} Regiment of Foot {n}")
            for n, at in enumerate(places, 1)
        ]

    goals = [
        {"name": name, "points": 2, **({"at": at} if grid else {})}
        for name, at in (("The mill", "B5"), ("The old bridge", "F5"), ("Crossroads", "K6"))
    ]
    ground = grid and {"grid": grid, "size": "12x10", "terrain": {"woods": ["C5-D6"]}}
    return battle(army("Red", (3, 4)), army("Blue", (7, 8)), map=ground, objectives=goals)


@pytest.mark.long
@pytest.mark.parametrize("scenario", BUNDLED)
def test_every_bundled_scenario_fits_every_terminal(ref, scenario):
    sides = ref(f"start-battle {scenario} --seed 1", "status")["sides"]
    for command in ("note Ready", "draw", "end") if sides else ("note Ready",):
        ref(command)
        for width, height in SIZES:
            name = sides[0]["name"] if sides and width != 120 else None
            assert len(drawn(ref, width, height, name).splitlines()) <= height
        assert len(ref.panel("screen").splitlines()) < 24


@pytest.mark.parametrize("grid", [None, "square", "hex"])
def test_twenty_four_a_side_fit_with_every_strength(ref, grid):
    ref.start(crowded(grid))
    ref("mark r1,r2,b7 shaken --fire -1", "set b24 strength 1", "draw")
    panel = ref.panel("screen")
    assert len(panel.splitlines()) < 24
    assert all(part in panel for part in ("shaken", "The mill", "Red 0, Blue 0"))
    if grid == "hex":
        assert len(re.findall(r"\\4\*?_+[A-L][3478]/", panel)) == 47
        assert "\\1__L8/" in panel
    elif grid:
        assert len(re.findall(r"\b[rb][0-9]+ 4\b", panel)) == 47
        assert "b24 1" in panel
    else:
        assert len(re.findall("[0-9] +●●●● ", panel)) == 47
        assert re.search("24 +●○○○", panel)


def test_a_large_terminal_has_the_whole_map_and_every_name(ref):
    ref.start(crowded("hex"))
    panel = drawn(ref, 200, 60)
    assert all(part in panel for part in ("_A1_", "_L10_", "██"))
    assert len(re.findall("[0-9] +●●●● ", panel)) == 48


def test_the_legend_speaks_of_strength_and_facing_only_where_they_are_drawn(ref):
    ground = {"size": "8x14", "terrain": {"woods": ["C5"]}}
    ref.start(battle([unit("foot", at="A1", facing="north")], [unit("foe", at="H14")], map=ground))
    small, big = drawn(ref, 80, 24), drawn(ref, 80, 40)
    assert ("↑" in small, "facing" in small, "↑4 facing, strength" in big) == (False, False, True)
    assert re.search("Foot +●●●●", small)
    assert ("% woods" in small, "hill" in small) == (True, False)


def test_a_viewer_has_his_name_his_briefing_at_first_and_his_messages(ref):
    scenario = battle(briefing="A cold morning.")
    for side, orders in zip(scenario["sides"], ("Take the mill.", "Hold the ford."), strict=True):
        side["briefing"] = orders
    ref.start(scenario)
    red = ref.panel("screen --as red")
    assert all(part in red for part in ("For Red", "A cold morning.", "Take the mill."))
    assert "ford" not in red
    assert not any(part in ref.panel("screen") for part in ("For ", "mill", "ford"))
    ref("send rex foot Come at once --delay 10m", "advance-time 10m")
    ref(*(f"note Filler {n}" for n in range(70)))
    red = words_in(ref.panel("screen --as red"))
    assert ("received: Come at once" in red, "Take the mill." in red) == (True, False)
    assert "Come at once" not in ref.panel("screen --as blue")
