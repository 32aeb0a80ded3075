"""The after-action report's content, ready for Markdown or HTML.

All of it is made from views, so that it holds nothing that its viewer may not know.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from umpire.core.words import counted
from umpire.play.views.counters import MapView
from umpire.play.views.view import Line, View
from umpire.render.pages.svg import Trace, map_picture
from umpire.render.pages.telling import beliefs, days, deeds, figures, lead, turns
from umpire.render.pages.telling.deeds import Deeds
from umpire.render.pages.telling.figures import Picture, TextTable

MOST_TURNS_MAPPED = 30
MOST_COUNTERS = 4_000  # on all the turns' maps together
_AREAS_TO_A_COUNTER = 10  # of terrain, which take about as long to draw
_MOST_NOTES = 5  # beside a paragraph; the log has them all
_BOOKKEEPING = ("turn", "chit-ignored", "joker", "appointment", "light-note", "dawn")


class Scene(NamedTuple):
    """The game at one moment."""

    view: View
    beliefs: Mapping[str, View]  # for the referee, each team's own


LookBack = Callable[[Collection[int]], Iterable[tuple[int, View, Scene]]]
"""For each of these turns that can be found, the view before it and the scene at its end."""


class ReportLine(NamedTuple):
    label: str
    text: str
    secret: bool = False


class Belief(NamedTuple):
    title: str
    text: str
    map: Picture | None


class Field(NamedTuple):
    """The map, and beside it what each team made of it."""

    map: Picture | None = None
    beliefs: Sequence[Belief] = ()


class Chapter(NamedTuple):
    title: str
    paragraph: str
    notes: list[ReportLine]
    field: Field
    log: list[ReportLine]

    @property
    def log_title(self) -> str:
        secrets = ", with † on what not every player knows" * any(it.secret for it in self.log)
        return f"The full log: {counted(len(self.log), 'line')}{secrets}"


class Story(NamedTuple):
    title: str
    byline: str
    standfirst: str
    lead: str
    score: list[TextTable]
    briefing: list[str]
    opening: Field
    chapters: list[Chapter]
    remark: str
    ending_title: str
    closing: Field
    charts: list[Picture]
    tables: list[TextTable]


def story(now: Scene, first_map: MapView | None, look_back: LookBack) -> Story:
    view, parts = now.view, _parts(now.view)
    active = [turn for turn, its in parts.items() if any(it.kind in deeds.ACTION for it in its)]
    chosen = _busiest(now, {turn: parts[turn] for turn in active})
    units, fields = deeds.roster(view), {}
    done = {turn: deeds.deeds(lines, {}, units) for turn, lines in parts.items()}
    for turn, before, scene in look_back(chosen):
        done[turn] = deeds.deeds(parts[turn], deeds.roster(before), deeds.roster(scene.view))
        traces = deeds.traces(done[turn], [army.name for army in scene.view.armies])
        fields[turn] = _field(scene, f"The field after turn {turn}", traces)
    is_cut = view.map and len(fields) < len(active)
    return Story(
        title=view.name,
        byline=_byline(view),
        standfirst=lead.standfirst(view),
        lead=" ".join(lead.paragraph(view, done)),
        score=list(figures.score(view)),
        briefing=[part for part in view.briefing.split("\n\n") if part.strip()],
        opening=Field(_picture(first_map, "The field at the start")),
        chapters=[
            _chapter(view, lines, done[key], fields.get(key, Field()))
            for key, lines in parts.items()
        ],
        remark=f"Of {len(active):,} turns with action, {len(fields)} have maps." if is_cut else "",
        ending_title="How it ended" if view.over else "How it stands",
        closing=_field(now, "The field at the end" if view.over else "The field now"),
        charts=list(figures.charts(view)),
        tables=list(figures.tables(view)),
    )


def _byline(view: View) -> str:
    whose = f"the {view.viewer}" if view.viewer in ("referee", "players") else view.viewer
    return f"As known to {whose}"


def _parts(view: View) -> dict[int, list[Line]]:
    """The lines of each turn of a battle, or of each day of an expedition."""
    parts: dict[int, list[Line]] = {}
    for it in (it for it in view.lines if it.kind != "briefing"):
        parts.setdefault(it.turn if view.armies else it.day, []).append(it)
    return {
        key: lines
        for key, lines in parts.items()
        if any(it.kind not in _BOOKKEEPING for it in lines)
    }


def _busiest(now: Scene, turns: Mapping[int, list[Line]]) -> list[int]:
    """As many turns as there is room to map: those with most losses, and then most lines."""
    view = now.view
    size = sum(len(army.units) for army in view.armies)
    size += len(view.map.areas) // _AREAS_TO_A_COUNTER if view.map else 0
    room = MOST_COUNTERS // max(1, size * (1 + len(now.beliefs)))

    def weight(turn: int) -> tuple[int, int]:
        return sum(it.kind in deeds.LOSSES for it in turns[turn]), len(turns[turn])

    return sorted(turns, key=weight, reverse=True)[: min(room, MOST_TURNS_MAPPED)]


def _picture(view: MapView | None, caption: str, traces: Sequence[Trace] = ()) -> Picture | None:
    return Picture(caption, map_picture(view, caption, traces)) if view else None


def _field(scene: Scene, caption: str, traces: Sequence[Trace] = ()) -> Field:
    mistaken = []
    for team, its in scene.beliefs.items():
        if mistakes := beliefs.mistakes(scene.view, its):
            title = f"What {team} believed"
            mistaken.append(Belief(title, " ".join(mistakes), _picture(its.map, title)))
    return Field(_picture(scene.view.map, caption, traces), mistaken)


def _chapter(view: View, lines: list[Line], done: Deeds, field: Field) -> Chapter:
    day, time, turn, period, *_ = lines[0]
    sentences = turns.paragraph(lines, done) if view.armies else []
    sentences += days.paragraph(lines) if view.party else []
    notes = [
        ReportLine("Secret note" if it.secret else "Note", it.text, it.secret)
        for it in lines
        if it.kind == "note"
    ]
    return Chapter(
        title=f"Turn {turn}: {period}, {time} on day {day}" if view.armies else f"Day {day}",
        paragraph=" ".join(sentences) or "Little comes of it.",
        notes=notes[:_MOST_NOTES],
        field=field,
        log=[ReportLine(it.time if view.party else "", _logged(it), it.secret) for it in lines],
    )


def _logged(line: Line) -> str:
    return (
        f"{line.kind.capitalize()}: {line.text}" if line.kind in ("note", "ruling") else line.text
    )
