"""The map, drawn in characters. Each area is two lines: who stands there, and on what."""

from collections.abc import Collection, Iterable

from rich.console import RenderableType
from rich.text import Text

from umpire.core.grid import FACINGS, Area, Grid, column_letters
from umpire.core.words import listed, some_of
from umpire.play.views.counters import AreaView, Counter, MapView
from umpire.render.kit import Fitted, cell, flow, line, side_colour
from umpire.render.markers import markers_text, objective_text
from umpire.rules.battle.forces import COMMANDER

_ARROWS = dict(zip(map(str, FACINGS), "↑↗→↘↓↙←↖", strict=True))
_TERRAIN_COLOURS = {"woods": "green", "hill": "yellow", "river": "cyan", "town": "magenta"}
_NARROWEST, _WIDEST, _MARGIN = 5, 9, 4
_SHADE, _OBJECTIVE, _MARKED = "░", "◆", "*"


def _tag(counter: Counter, view: MapView) -> tuple[str, str]:
    """Without colour, case tells the sides apart; a third side's ids begin with its number."""
    text = counter.id.upper() if counter.side == 0 else counter.id.lower()
    text = f"{counter.side + 1}:{text}" if counter.side > 1 else text
    return text, f"bold {side_colour(view.sides[counter.side], counter.side)}"


def _strength(counter: Counter) -> str:
    return counter.looks[0] if counter.strength is None else str(counter.strength)


def _is_high(patch: AreaView) -> bool:
    """Higher than its terrain would lead one to think."""
    return patch.height > ("hill" in patch.terrain)


def _ground(view: MapView, patch: AreaView | None, room: int, *, with_height: bool) -> Text:
    """An area's terrain signs, repeated across it. Open ground has none."""
    if patch is None:
        return Text("", "dim")
    signs = "".join(view.symbols[kind] for kind in patch.terrain) or "^" * min(1, patch.height)
    height = str(patch.height) if with_height and _is_high(patch) else ""
    colour = _TERRAIN_COLOURS.get(patch.terrain[-1] if patch.terrain else "hill", "")
    return Text((signs * room)[: room - len(height)] + height, colour)


def _area(
    view: MapView, area: Area, here: list[Counter], shaded: bool, width: int
) -> tuple[Text, Text]:
    patch, room, fill = view.areas.get(str(area)), width - 1, _SHADE if shaded else " "
    ground = _ground(view, patch, room, with_height=False)
    if not here:
        top = ground if ground and not shaded else Text(fill * room, "dim")
        bottom = _ground(view, patch, room, with_height=True) or Text("·".center(room, fill), "dim")
        return cell(top, width), cell(_with_objective(view, area, bottom, room), width)
    counter = min(here, key=lambda each: (each.last_seen is not None, each.type == COMMANDER))
    tag, style = _tag(counter, view)
    more = "+" if len(here) > 1 else ""
    top = Text((tag[: room - len(more)] + more).center(room, fill), style)
    state = f"{_ARROWS.get(counter.facing or '', '')}{_strength(counter)}"
    state = "?" if counter.last_seen else state
    state += _MARKED if any(each.markers for each in here) else ""
    left, under = max(1, (room - len(state) + 1) // 2), ground.plain.ljust(room, fill)
    colour = str(ground.style)
    bottom = line((under[:left], colour), (state, style), (under[left + len(state) :], colour))
    return cell(top, width), cell(_with_objective(view, area, bottom, room), width)


def _with_objective(view: MapView, area: Area, ground: Text, room: int) -> Text:
    if all(each.at != str(area) for each in view.objectives):
        return ground
    return line((_OBJECTIVE, "bold yellow"), ground[1:room])


def _band(
    view: MapView, band: range, width: int, shaded: Collection[Area], tall: bool
) -> Iterable[Text]:
    grid = view.grid
    standing: dict[str | None, list[Counter]] = {}
    for counter in view.counters:
        standing.setdefault(counter.at, []).append(counter)
    columns = []
    for column in band:
        areas = [Area(column, row) for row in reversed(range(grid.rows))]
        halves = [_area(view, a, standing.get(str(a), []), a in shaded, width) for a in areas]
        lines = [half for both in halves for half in both]
        if not tall:
            lines = [
                both[str(area) not in standing] for area, both in zip(areas, halves, strict=True)
            ]
        if grid.kind == "hex":  # B, D, F and so on stand half a hex to the north
            lines.insert(len(lines) if column % 2 else 0, Text(" " * width))
        columns.append(lines)
    labels = [
        label for row in reversed(range(grid.rows)) for label in ("", str(row + 1))[not tall :]
    ]
    labels = ["", *labels] if grid.kind == "hex" else labels
    for label, *cells in zip(labels, *columns, strict=True):
        yield line((f"{label:>{_MARGIN - 1}} ", "dim"), *cells)
    yield Text(
        " " * _MARGIN + "".join(column_letters(c).center(width - 1) + " " for c in band), "dim"
    )


def legend(view: MapView, shading: str = "") -> list[RenderableType]:
    items = []
    for place, name in enumerate(view.sides):
        example = {0: "CAPITALS", 1: "small"}.get(place, f"{place + 1}:")
        items.append(line((example, f"bold {side_colour(name, place)}"), f" {name}"))
    items.append(Text("↑4 facing, strength"))
    items += [
        line((sign, _TERRAIN_COLOURS.get(kind, "")), f" {kind}")
        for kind, sign in view.symbols.items()
    ]
    if high := [f"{area} {patch.height}" for area, patch in view.areas.items() if _is_high(patch)]:
        items.append(Text(f"heights: {some_of(high, 8)}"))
    items += [Text(f"{_SHADE} {shading}")] if shading else []
    items += [line((f"{_OBJECTIVE} ", "bold yellow"), objective_text(it)) for it in view.objectives]
    for area in dict.fromkeys(counter.at for counter in view.counters):
        if len(here := [counter.id for counter in view.counters if counter.at == area]) > 1:
            items.append(Text(f"+ {area}: {listed(here)}"))
    marked = [line(f"{_MARKED} ", markers_text(view.markers, by_id=True))] if view.markers else []
    return [flow(items), *marked]


def least_width(grid: Grid) -> int:
    return _MARGIN + _NARROWEST * grid.columns


def drawn_map(view: MapView, shaded: Collection[Area] = (), *, tall: bool = True) -> Fitted:
    """A map too wide for the window is drawn in bands of columns, west first.

    Unless it is `tall`, a square takes one line and leaves out the strength. A hex needs both.
    """
    tall = tall or view.grid.kind == "hex"

    def lay_out(width: int) -> Iterable[Text]:
        columns = view.grid.columns
        each = max(_NARROWEST, min(_WIDEST, (width - _MARGIN) // columns))
        across = max(1, (width - _MARGIN) // each)
        for first in range(0, columns, across):
            yield from _band(view, range(first, min(columns, first + across)), each, shaded, tall)

    return Fitted(lay_out)
