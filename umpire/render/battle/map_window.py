"""The part of a map that is drawn, when there is no room for it all."""

from collections.abc import Sequence
from typing import NamedTuple

from umpire.core.grid import Area, Grid, parse_area
from umpire.play.views.counters import MapView

_MOST_TRIES = 24


class Window(NamedTuple):
    columns: range
    rows: range

    def holds(self, area: Area) -> bool:
        return area.column in self.columns and area.row in self.rows

    def areas(self) -> list[Area]:
        return [Area(column, row) for column in self.columns for row in self.rows]

    def __str__(self) -> str:
        return f"{Area(self.columns[0], self.rows[0])} to {Area(self.columns[-1], self.rows[-1])}"


def whole(grid: Grid) -> Window:
    return Window(range(grid.columns), range(grid.rows))


def _span(places: Sequence[int], length: int, limit: int) -> range:
    length = max(1, min(length, limit))
    first = max(0, min((min(places) + max(places) + 1 - length) // 2, limit - length))
    return range(first, first + length)


def around(grid: Grid, areas: Sequence[Area], columns: int, rows: int) -> Window:
    return Window(
        _span([area.column for area in areas], columns, grid.columns),
        _span([area.row for area in areas], rows, grid.rows),
    )


def on_the_troops(view: MapView, columns: int, rows: int) -> Window:
    """Where most sides meet, and then where most units stand."""
    grid = view.grid
    troops = [(parse_area(it.at), it.side) for it in view.counters if it.at]
    places = [area for area, _ in troops] or [Area(0, 0)]

    def worth(window: Window) -> tuple[int, int]:
        sides = [side for area, side in troops if window.holds(area)]
        return len(set(sides)), len(sides)

    middles = [places, *([area] for area in places[:: len(places) // _MOST_TRIES + 1])]
    best = max(dict.fromkeys(around(grid, it, columns, rows) for it in middles), key=worth)
    return around(grid, list(filter(best.holds, places)), columns, rows)
