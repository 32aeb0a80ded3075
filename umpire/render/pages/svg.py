"""The map and the charts, as SVG. Every name is escaped on its way in."""

from collections.abc import Sequence
from html import escape
from math import sqrt

from umpire.core.clock import DAY, HOUR, day_of, moment, time_of
from umpire.core.grid import FACINGS, Area, Grid, Point, column_letters, parse_area
from umpire.play.views.counters import AreaView, Counter, MapView
from umpire.render.kit import side_hue
from umpire.rules.battle.forces import COMMANDER

_INKS = {
    "red": "#b3261e",
    "blue": "#1f4e9c",
    "green": "#2e7031",
    "yellow": "#9a6a00",
    "magenta": "#86308f",
    "cyan": "#00707a",
}
_FILLS = {
    "woods": "#a9c99a",
    "hill": "#dcc390",
    "town": "#c4b4b0",
    "fortification": "#a8a8a0",
    "river": "#a9cfe6",
    "road": "#e4d9c2",
}
_STEPS = (5, 15, 30, HOUR, 2 * HOUR, 6 * HOUR, 12 * HOUR)
_OPEN, _OTHER, _LINE = "#f3f0e0", "#d8cfe0", "#8a8574"
_HALF, _MARGIN = 30, 24  # half an area's height; room for the coordinates


def ink(name: str, place: int) -> str:
    return _INKS[side_hue(name, place)]


def _picture(width: float, height: float, title: str, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'width="{width:.0f}" role="img" font-family="sans-serif" font-size="12">'
        f'<title>{escape(title)}</title><rect width="100%" height="100%" fill="#fff"/>'
        f"{''.join(parts)}</svg>"
    )


def _text(x: float, y: float, text: str, more: str = "", anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {more}>{escape(text)}</text>'


def _key(entries: Sequence[tuple[str, str]], top: float, width: float) -> tuple[list[str], float]:
    """A row of swatches, and the height at which it ends."""
    parts, x, y = [], float(_MARGIN), top
    for label, colour in entries:
        wide = 32 + 7 * len(label)
        if x > _MARGIN and x + wide > width:
            x, y = _MARGIN, y + 18
        parts.append(f'<rect x="{x}" y="{y}" width="12" height="12" fill="{colour}"/>')
        parts.append(_text(x + 17, y + 10.5, label, anchor="start"))
        x += wide
    return parts, y + 20


class _Projection:
    """From the grid's lattice to the page, where north is up."""

    def __init__(self, grid: Grid) -> None:
        hexes = grid.kind == "hex"
        self._across = _HALF / sqrt(3) if hexes else _HALF
        self._left, self._top = 2 if hexes else 1, 2 * grid.rows - (0 if hexes else 1)
        self.width = self.place((grid.centre(Area(grid.columns - 1, 0))[0] + self._left, 0))[0] + 4
        self.height = self.place((0, -1))[1]

    def place(self, point: Point) -> tuple[float, float]:
        return _MARGIN + (point[0] + self._left) * self._across, 4 + (self._top - point[1]) * _HALF


def _counter(view: MapView, counter: Counter, x: float, y: float) -> str:
    colour, round_by = (
        ink(view.sides[counter.side], counter.side),
        10 if counter.type == COMMANDER else 2,
    )
    label = f"{counter.id[:6]} {counter.looks[0] if counter.strength is None else counter.strength}"
    parts = [f"<title>{escape(counter.name)}</title>"]
    if counter.facing in FACINGS:
        turn = 45 * FACINGS.index(counter.facing)
        tip = 27 if turn % 180 else 17
        parts.append(
            f'<path d="M0 -{tip + 2}l6 9h-12z" fill="{colour}" transform="translate({x:.1f} '
            f'{y:.1f}) rotate({turn})"/>'
        )
    parts.append(
        f'<rect x="{x - 24:.1f}" y="{y - 9:.1f}" width="48" height="18" rx="{round_by}" '
        f'fill="{colour}" stroke="#fff"/>'
    )
    parts.append(_text(x, y + 3.5, label, 'fill="#fff" font-size="10"'))
    return f"<g>{''.join(parts)}</g>"


def _fill(patch: AreaView | None) -> str:
    if patch and patch.terrain:
        return _FILLS.get(patch.terrain[-1], _OTHER)
    return _FILLS["hill"] if patch and patch.height else _OPEN


def map_picture(view: MapView, title: str) -> str:
    grid, page, parts = view.grid, _Projection(view.grid), []
    for area in grid.areas():
        patch = view.areas.get(str(area))
        fill = _fill(patch)
        corners = " ".join(
            "{:.1f},{:.1f}".format(*page.place(corner)) for corner in grid.corners(area)
        )
        parts.append(
            f'<polygon points="{corners}" fill="{fill}" stroke="{_LINE}" stroke-width=".6"/>'
        )
        if patch and patch.height:
            x, y = page.place(grid.centre(area))
            parts.append(
                _text(x, y + 26, "▲" * min(patch.height, 4), 'font-size="8" fill="#7a6232"')
            )
    parts += [_text(10, page.place((0, 2 * row))[1] + 4, str(row + 1)) for row in range(grid.rows)]
    for column in range(grid.columns):
        parts.append(
            _text(
                page.place(grid.centre(Area(column, 0)))[0],
                page.height + 15,
                column_letters(column),
            )
        )
    for each in view.objectives:
        x, y = page.place(grid.centre(parse_area(each.at or "")))
        colour = ink(each.held_by, view.sides.index(each.held_by)) if each.held_by else "#555"
        star = _text(x - 16, y - 13, "★", f'fill="{colour}" font-size="17"')
        parts.append(f"<g><title>{escape(each.name)}</title>{star}</g>")
    for name in dict.fromkeys(counter.at for counter in view.counters if counter.at):
        here = [counter for counter in view.counters if counter.at == name]
        x, y = page.place(grid.centre(parse_area(name)))
        step = min(19, 40 / len(here))
        parts += [
            _counter(view, each, x, y + step * (n - (len(here) - 1) / 2))
            for n, each in enumerate(here)
        ]
    sides = [(name, ink(name, place)) for place, name in enumerate(view.sides)]
    key, bottom = _key(
        [*sides, *((kind, _FILLS.get(kind, _OTHER)) for kind in view.symbols)],
        page.height + 26,
        page.width,
    )
    return _picture(page.width, bottom, title, parts + key)


Series = tuple[str, str, list[tuple[int, float]]]
"""A name, a colour, and a value at each of several minutes."""


def _round_times(first: int, last: int) -> range:
    """No more than six times for the axis, at steps that people count in."""
    days = DAY * ((last - first) // (5 * DAY) + 1)
    step = next(step for step in (*_STEPS, days) if last - first <= 5 * step)
    return range(first + -first % step, last + 1, step)


def chart_picture(title: str, series: Sequence[Series], *, steps: bool = True) -> str:
    width, left, right, top, foot = 640, 44, 600, 14, 190
    points = [point for _, _, its in series for point in its]
    first, last = min(minute for minute, _ in points), max(minute for minute, _ in points)
    ceiling = 4 * max(1, -(-max(value for _, value in points) // 4))

    def place(minute: float, value: float) -> tuple[float, float]:
        return left + (right - left) * (minute - first) / max(1, last - first), foot - (
            foot - top
        ) * value / ceiling

    parts = []
    for quarter in range(5):
        y = place(first, ceiling * quarter / 4)[1]
        parts.append(f'<path d="M{left} {y:.1f}H{right}" stroke="#ddd"/>')
        parts.append(_text(left - 6, y + 4, f"{ceiling * quarter / 4:g}", 'fill="#555"', "end"))
    for minute in _round_times(first, last):
        label = time_of(minute) if day_of(first) == day_of(last) else moment(minute)
        parts.append(_text(place(minute, 0)[0], foot + 17, label, 'fill="#555"'))
    for number, (_, colour, its) in enumerate(series):
        joint = "H{:.1f}V{:.1f}" if steps else "L{:.1f} {:.1f}"
        path = "M{:.1f} {:.1f}".format(*place(*its[0])) + "".join(
            joint.format(*place(*p)) for p in its[1:]
        )
        dashes = ' stroke-dasharray="7 4"' if number % 2 else ""
        parts.append(f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="2.5"{dashes}/>')
        x, y = place(*its[-1])
        parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{colour}"/>')
    key, bottom = _key([(name, colour) for name, colour, _ in series], foot + 28, width)
    return _picture(width, bottom, title, parts + key)
