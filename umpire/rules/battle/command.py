"""Command range and brigade cohesion. A position that is not known never rules a unit out."""

from umpire.core.grid import Grid
from umpire.rules.battle.forces import Unit


def within(grid: Grid | None, one: Unit, other: Unit, areas: int) -> bool:
    here, there = one.area, other.area
    return grid is None or here is None or there is None or grid.distance(here, there) <= areas


def in_command(grid: Grid | None, commander: Unit | None, units: list[Unit]) -> list[Unit]:
    if commander is None or not commander.in_play:
        return []
    return [unit for unit in units if within(grid, commander, unit, commander.command_range)]


def moving_together(
    grid: Grid | None, brigadier: Unit | None, units: list[Unit], cohesion: int
) -> list[Unit]:
    """The units that may move on their brigade's chit.

    They stand in groups, each unit beside another, and the brigadier reaches one of each group.
    """
    commanded = in_command(grid, brigadier, units)
    if len(units) == 1:
        return commanded

    def beside(unit: Unit) -> list[Unit]:
        return [o for o in units if o is not unit and within(grid, unit, o, cohesion)]

    reached = [unit for unit in commanded if beside(unit)]
    ids = {unit.id for unit in reached}
    for unit in reached:  # grows as it goes
        joined = [other for other in beside(unit) if other.id not in ids]
        ids.update(other.id for other in joined)
        reached.extend(joined)
    return [unit for unit in units if unit.id in ids]
