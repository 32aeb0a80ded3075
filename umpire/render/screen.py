"""The players' screen. It is given the players' view and nothing else."""

from collections.abc import Callable, Iterable
from itertools import zip_longest

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

from umpire.play.view import Company, View
from umpire.render.closing import losses_table
from umpire.render.frame import boxed, turn_strip
from umpire.render.kit import Fitted, Labelled, Part, flow, line, pips, side_colour, stack
from umpire.render.letters import large
from umpire.render.maps import drawn_map, least_width, legend
from umpire.render.parties import food, fuel_bar

Lines = list[list[Segment]]
_LOG_WIDTH = 30


def _headline(view: View) -> list[RenderableType]:
    colours = {army.name: side_colour(army.name, place) for place, army in enumerate(view.armies)}
    words, colour, caption = f"turn {view.clock.turn}", "cyan", ""
    if view.result:
        words, colour, caption = "battle over", "yellow", f"{view.result.verdict}."
    elif drawn := view.drawn:
        words, colour = drawn.title, colours.get(drawn.side or "", "magenta")
        caption = (
            f"{drawn.title}{f' ({drawn.side})' if drawn.side and drawn.kind != 'card' else ''}: "
            f"{drawn.allows}"
        )
    elif view.party:
        words, colour = ("darkness", "red") if view.party.dark else (view.clock.time, "yellow")
    letters = Fitted(lambda width: [Text(row, colour, no_wrap=True) for row in large(words, width)])
    return [letters, *([Text(caption, "bold")] if caption else [])]


def _activations(view: View) -> RenderableType:
    items = []
    for place, army in enumerate(view.armies):
        left = army.activations_left
        state = (
            ""
            if left is None or view.over
            else f" {pips(left, left)} {left} left"
            if left
            else " spent"
        )
        name = (army.name, f"bold {side_colour(army.name, place)}")
        items.append(line(name, state, (" EXHAUSTED", "red") if army.exhausted else ""))
    return flow(items, "    ")


def _company(party: Company, now: int) -> Labelled:
    rows: list[tuple[Part, Text]] = [
        ("" if n else "Light", fuel_bar(it, now)) for n, it in enumerate(party.lights)
    ]
    rows.append(("Food", Text(food(party.rations, party.days_of_food))))
    rows.append(
        ("Party", Text(", ".join(m.name + (" (weary)" if m.weary else "") for m in party.members)))
    )
    return Labelled(rows)


def _strengths(view: View) -> Iterable[RenderableType]:
    for place, army in enumerate(view.armies):
        colour = side_colour(army.name, place)
        yield flow(
            [
                line((u.name, colour), f" {pips(u.strength, u.full_strength)}")
                for u in army.units
                if u.strength
            ]
        )


class _Body:
    """The parts, in order of importance, with the log given whatever room is left."""

    def __init__(self, view: View, height: int) -> None:
        self._view, self._height = view, height

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        view, width = self._view, options.max_width

        def lines(parts: Iterable[RenderableType], wide: int = width) -> Lines:
            return console.render_lines(stack(parts), options.update(width=wide, height=None))

        def log(wide: int, room: int) -> Lines:
            latest = Labelled((each.time, Text(each.text)) for each in view.lines[-max(1, room) :])
            return lines([latest], wide)[-room:] if room > 0 else []

        top = _headline(view)
        top += [_activations(view)] if view.armies else []
        top += losses_table(view.losses) if view.result else []
        top += [_company(view.party, view.minute)] if view.party else []
        shown = lines([turn_strip(view.day_turns), *top])
        room = self._height - len(shown)
        if view.map:
            shown += _beside_the_map(view, width, room, lines, log)
        else:
            forces = lines(_strengths(view))
            shown += forces if len(forces) + 4 <= room else []
            shown += log(width, self._height - len(shown))
        for row in shown:
            yield from row
            yield Segment.line()


def _beside_the_map(
    view: View,
    width: int,
    room: int,
    lines: Callable[[Iterable[RenderableType], int], Lines],
    log: Callable[[int, int], Lines],
) -> Lines:
    assert view.map is not None
    grid = view.map.grid
    wide = min(width, max(least_width(grid), min(4 + 9 * grid.columns, width - 2 * _LOG_WIDTH)))
    beside = width - wide - 1 >= _LOG_WIDTH - 10
    tall = 2 * grid.rows + 2 <= room - (0 if beside else 4)
    picture = lines([drawn_map(view.map, tall=tall)], wide if beside else width)
    key = lines(legend(view.map, shaded=False), wide if beside else width)
    picture += key if len(picture) + len(key) <= room - (0 if beside else 3) else []
    if not beside:
        return picture + log(width, max(2, room - len(picture)))
    story = log(width - wide - 1, max(room, len(picture)))
    return [
        [*left, Segment(" "), *right]
        for left, right in zip_longest(picture, story, fillvalue=[Segment(" " * wide)])
    ]


def screen(view: View, height: int) -> RenderableType:
    day, time, turn, period = view.clock
    counting = f" · turn {turn}" if view.armies else ""
    return boxed(
        f"{view.name} · day {day}{counting} · {period} {time}", [_Body(view, height - 2)], "cyan"
    )
