"""The players' screen. It is given the players' view and nothing else."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

from umpire.play.views.counters import MapView
from umpire.play.views.view import View
from umpire.render.battle.closing import losses_table
from umpire.render.battle.maps import drawn_map, least_width, legend
from umpire.render.frame import boxed, turn_strip
from umpire.render.kit import Fitted, Labelled, flow, line, pips, side_colour, stack
from umpire.render.markers import marker_rows, objective_rows
from umpire.render.views.company import company_rows
from umpire.render.views.letters import large

Lines = list[list[Segment]]
_LEAST_LOG_WIDTH, _LEAST_LOG_LINES = 20, 4


def _headline(view: View) -> list[RenderableType]:
    colours = {army.name: side_colour(army.name, place) for place, army in enumerate(view.armies)}
    words, colour, caption = f"turn {view.clock.turn}", "cyan", ""
    if view.result:
        words, colour, caption = "battle over", "yellow", f"{view.result.verdict}."
    elif drawn := view.drawn:
        words, colour = drawn.title, colours.get(drawn.side or "", "magenta")
        whose = f" ({drawn.side})" if drawn.side and drawn.side not in drawn.title else ""
        go = f"{drawn.player}'s go. " if drawn.player else ""
        caption = f"{go}{drawn.title}{whose}: {drawn.allows}"
    elif view.party:
        words, colour = ("darkness", "red") if view.party.dark else (view.clock.time, "yellow")
    letters = Fitted(lambda width: [Text(row, colour, no_wrap=True) for row in large(words, width)])
    return [letters, *([Text(caption, "bold")] if caption else [])]


def _activations(view: View) -> RenderableType:
    items = []
    for place, army in enumerate(view.armies):
        left = army.activations_left
        state = f" {pips(left, left)} {left} left" if left else " spent"
        if left is None or view.over:
            state = ""
        name = (army.name, f"bold {side_colour(army.name, place)}")
        items.append(line(name, state, (" EXHAUSTED", "red") if army.exhausted else ""))
    return flow(items, "    ")


def _strengths(view: View) -> Iterable[RenderableType]:
    for place, army in enumerate(view.armies):
        colour = side_colour(army.name, place)
        yield flow(
            [
                line(
                    (u.name, colour),
                    f" {u.looks if u.strength is None else pips(u.strength, u.full_strength or 0)}",
                )
                for u in army.units
                if u.stands
            ]
        )


class _Layout:
    """The parts in order of importance, with the log given whatever room is left."""

    def __init__(self, view: View, console: Console, options: ConsoleOptions) -> None:
        self._view, self._console, self._options = view, console, options

    def everything(self, height: int) -> Lines:
        view, width = self._view, self._options.max_width
        top = [turn_strip(view.day_turns), *_headline(view)]
        top += [_activations(view)] if view.armies else []
        top += losses_table(view.losses) if view.result else []
        top += [company_rows(view.party, view.minute)] if view.party else []
        scores = ((army.name, army.team, army.score) for army in view.armies)
        on_troops = view.markers if view.armies else []
        top += [
            Labelled(objective_rows(view.objectives, scores) + marker_rows(on_troops, by_id=False))
        ]
        shown = self._lines(top, width)
        room = height - len(shown)
        if view.map:
            return shown + self._map_and_log(view.map, width, room)
        forces = self._lines(_strengths(view), width)
        if len(forces) + _LEAST_LOG_LINES <= room:
            shown += forces
        return shown + self._log(width, height - len(shown))

    def _lines(self, parts: Iterable[RenderableType], width: int) -> Lines:
        options = self._options.update(width=width, height=None)
        return self._console.render_lines(stack(parts), options)

    def _log(self, width: int, room: int) -> Lines:
        room = max(room, 1)
        latest = Labelled((each.time, Text(each.text)) for each in self._view.lines[-room:])
        return self._lines([latest], width)[-room:]

    def _map(self, battlefield: MapView, width: int, room: int) -> Lines:
        tall = 2 * battlefield.grid.rows + 1 < room
        picture = self._lines([drawn_map(battlefield, tall=tall)], width)
        key = self._lines(legend(battlefield._replace(objectives=[], markers=[])), width)
        return picture + key if len(picture) + len(key) <= room else picture

    def _map_and_log(self, battlefield: MapView, width: int, room: int) -> Lines:
        least = least_width(battlefield.grid)
        if least + _LEAST_LOG_WIDTH >= width:
            picture = self._map(battlefield, width, room - _LEAST_LOG_LINES)
            return picture + self._log(width, room - len(picture))
        wide = max(least, min(2 * least, width // 2))
        picture = self._map(battlefield, wide, room)
        rows = zip_longest(picture, self._log(width - wide - 1, room), fillvalue=None)
        return [
            [*(left or [Segment(" " * wide)]), Segment(" "), *(right or [])] for left, right in rows
        ]


class _Body(NamedTuple):
    view: View
    height: int

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for row in _Layout(self.view, console, options).everything(self.height):
            yield from row
            yield Segment.line()


def screen(view: View, height: int) -> RenderableType:
    day, time, turn, period = view.clock
    counting = f" · turn {turn}" if view.armies else ""
    return boxed(
        f"{view.name} · day {day}{counting} · {period} {time}", [_Body(view, height - 2)], "cyan"
    )
