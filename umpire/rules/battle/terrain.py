"""The battlefield: its grid, what stands on each area and how high it is."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import Annotated

from pydantic import Field

from umpire.core import limits
from umpire.core.errors import Unknown
from umpire.core.grid import Area, Grid, GridKind, area_named, parse_area
from umpire.core.model import Model, Name, Small
from umpire.rules.markers import Effects

Edge = Annotated[int, Field(ge=1, le=limits.MAP_EDGE)]


class Terrain(Effects):
    """Its effects apply to whoever stands there."""

    cover: bool = False
    blocks_sight: bool = False
    fire_from_edge: bool = False
    stops: bool = False
    impassable: bool = False
    road: bool = False
    height: Small = 0
    symbol: Name | None = None


class Map(Model):
    grid: GridKind
    columns: Edge
    rows: Edge
    terrain: dict[str, list[str]] = {}  # the areas that have each kind
    heights: dict[str, Small] = {}

    @property
    def layout(self) -> Grid:
        return Grid(self.grid, self.columns, self.rows)

    def names(self, text: str) -> bool:
        """Whether the text is exactly the name of one of its areas."""
        area = area_named(text)
        return area is not None and str(area) == text and self.layout.holds(area)

    def area(self, text: str) -> Area:
        area = parse_area(text)
        if not self.layout.holds(area):
            last = Area(self.columns - 1, self.rows - 1)
            raise Unknown(f"{area} is off the map.", f"The map runs from A1 to {last}.")
        return area


class Ground:
    """A map read with the terrain rules, to ask about one area after another."""

    def __init__(self, battlefield: Map, rules: dict[str, Terrain]) -> None:
        self.grid = battlefield.layout
        self.rules = rules
        self._heights = battlefield.heights
        self._areas = {kind: frozenset(areas) for kind, areas in battlefield.terrain.items()}

    @property
    def kinds_present(self) -> list[str]:
        return list(self._areas)

    def kinds(self, area: Area) -> list[str]:
        name = str(area)
        return [kind for kind, areas in self._areas.items() if name in areas]

    def height(self, area: Area) -> int:
        usual = max((self.rules[kind].height for kind in self.kinds(area)), default=0)
        return self._heights.get(str(area), usual)

    @property
    def hinders(self) -> bool:
        return any(self.rules[kind].stops or self.rules[kind].impassable for kind in self._areas)

    @cached_property
    def _blocking(self) -> set[Area]:
        kinds = [
            kind for kind in self._areas if self.rules[kind].blocks_sight or self.rules[kind].height
        ]
        return set(map(parse_area, chain(self._heights, *(self._areas[kind] for kind in kinds))))

    def may_block(self, areas: Iterable[Area]) -> bool:
        return not self._blocking.isdisjoint(areas)

    def cover(self, area: Area) -> str | None:
        return self._first(area, "cover")

    def screen(self, area: Area) -> str | None:
        return self._first(area, "blocks_sight")

    def enclosure(self, area: Area) -> str | None:
        return self._first(area, "fire_from_edge")

    def stops(self, area: Area) -> str | None:
        return self._first(area, "stops")

    def barrier(self, area: Area) -> str | None:
        return self._first(area, "impassable")

    def road(self, area: Area) -> str | None:
        return self._first(area, "road")

    def _first(self, area: Area, trait: str) -> str | None:
        return next((kind for kind in self.kinds(area) if getattr(self.rules[kind], trait)), None)
