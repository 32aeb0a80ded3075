"""The after-action report's content, ready for Markdown or HTML."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import Literal, NamedTuple

from umpire.core.clock import HOUR
from umpire.core.words import counted, decimal, listed, sentence
from umpire.play.state.log import strength_key
from umpire.play.views.counters import MapView
from umpire.play.views.view import Line, View
from umpire.render.pages import svg
from umpire.render.pages.pictures.canvas import ink
from umpire.render.pages.pictures.charts import chart_picture

_SECRET = "secret"
Aside = Literal["Note", "Ruling", "Unknown to the players"]
_ASIDES: dict[str, Aside] = {"note": "Note", "ruling": "Ruling", _SECRET: "Unknown to the players"}
_BOOKKEEPING = (
    "briefing",
    "turn",
    "chit-ignored",
    "joker",
    "appointment",
    "light-note",
    "dawn",
    "meal",
)
_NOT_NAMES = ("The ", "Night falls", "Darkness.", "Everyone ")
_SENTENCES_IN_A_PARAGRAPH = 7


class Paragraph(NamedTuple):
    text: str
    aside: Aside | None = None


class Chapter(NamedTuple):
    title: str
    paragraphs: list[Paragraph]


class Picture(NamedTuple):
    caption: str
    svg: str


class TextTable(NamedTuple):
    """A table of text."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]


class Story(NamedTuple):
    title: str
    standfirst: str
    briefing: list[str]
    opening: list[Picture]
    chapters: list[Chapter]
    ending_title: str
    closing: list[Picture]
    tables: list[TextTable]


def story(view: View, first_map: MapView | None) -> Story:
    opening = [_map_figure(first_map, "The field at the start")] if first_map else []
    closing = (
        [_map_figure(view.map, "The field at the end" if view.over else "The field now")]
        if view.map
        else []
    )
    return Story(
        title=view.name,
        standfirst=_standfirst(view),
        briefing=[part for part in view.briefing.split("\n\n") if part.strip()],
        opening=opening,
        chapters=list(_chapters(_with_secrets_apart(view.lines), by_turn=bool(view.armies))),
        ending_title="How it ended" if view.over else "How it stands",
        closing=closing + list(_charts(view)),
        tables=list(_tables(view)),
    )


def _with_secrets_apart(lines: Sequence[Line]) -> list[Line]:
    told = [each for each in lines if each.kind not in _BOOKKEEPING or not each.secret]
    return [each._replace(kind=_SECRET) if each.secret else each for each in told]


def _map_figure(view: MapView, caption: str) -> Picture:
    return Picture(caption, svg.map_picture(view, caption))


def _standfirst(view: View) -> str:
    day, time, turn, _ = view.clock
    who = " against ".join(army.name for army in view.armies)
    if view.party and not who:
        who = f"An expedition of {listed(member.name for member in view.party.members)}"
    if view.result:
        return f"{who}, over {counted(turn, 'turn')}. {view.result.verdict}."
    return f"{who}. It {'ended' if view.over else 'stands'} at {time} on day {day}."


def _chapters(lines: Sequence[Line], *, by_turn: bool) -> Iterator[Chapter]:
    for _, group in groupby(lines, key=lambda each: each.turn if by_turn else each.day):
        those = list(group)
        day, time, turn, period, *_ = those[0]
        title = f"Turn {turn}: {period}, {time} on day {day}" if by_turn else f"Day {day}"
        # One meal a chapter is enough to show how the food is going.
        last_meal = next((each for each in reversed(those) if each.kind == "meal"), None)
        told = [each for each in those if each.kind not in _BOOKKEEPING or each is last_meal]
        if told:
            yield Chapter(title, list(_paragraphs(_without_idle_draws(told), timed=not by_turn)))


def _without_idle_draws(lines: list[Line]) -> list[Line]:
    """A draw that nothing came of is left out, unless that would leave nothing to tell."""
    following = [*(each.kind for each in lines[1:]), "draw"]
    pairs = zip(lines, following, strict=True)
    kept = [each for each, after in pairs if each.kind != "draw" or after != "draw"]
    return kept if any(each.kind == "draw" for each in kept) else lines


def _paragraphs(lines: list[Line], *, timed: bool) -> Iterator[Paragraph]:
    """A new paragraph begins with each activation in which something is done."""
    run: list[Line] = []
    for each in lines:
        next_activation = each.kind == "draw" and run and run[-1].kind != "draw"
        is_long = len(run) >= _SENTENCES_IN_A_PARAGRAPH and each.time != run[-1].time
        if run and (each.kind in _ASIDES or next_activation or is_long):
            yield _prose(run, timed)
            run = []
        if each.kind in _ASIDES:
            yield Paragraph(each.text, _ASIDES[each.kind])
        else:
            run.append(each)
    if run:
        yield _prose(run, timed)


def _prose(run: list[Line], timed: bool) -> Paragraph:
    sentences, time = [], ""
    for each in run:
        text = sentence(each.text)
        if timed and each.time != time and each.kind != "start":
            text = (
                f"At {each.time} "
                f"{text[0].lower() if text.startswith(_NOT_NAMES) else text[0]}{text[1:]}"
            )
        sentences.append(text)
        time = each.time
    return Paragraph(" ".join(sentences))


def _series(view: View, key: str, unit: int = 1) -> list[tuple[int, float]]:
    """The opening figure, and the last at each minute."""
    samples = [(minute, figures[key] / unit) for minute, figures in view.samples if key in figures]
    minutes = accumulate((minute for minute, _ in samples), max)  # a clock may be corrected
    latest = dict(zip(minutes, (value for _, value in samples), strict=True))
    return [samples[0], *latest.items()]


def _charts(view: View) -> Iterator[Picture]:
    sides = [
        (army.name, ink(army.name, n), _series(view, strength_key(army.id)))
        for n, army in enumerate(view.armies)
        if strength_key(army.id) in view.samples[-1].figures
    ]
    if sides:
        yield Picture("Strength on the field", chart_picture("Strength on the field", sides))
    if view.party:
        food = [("Rations", ink("green", 0), _series(view, "rations"))]
        light = [("Hours of light in hand", ink("yellow", 0), _series(view, "light", HOUR))]
        yield Picture("Food", chart_picture("Food", food))
        yield Picture("Light", chart_picture("Light", light, steps=False))


def _tables(view: View) -> Iterator[TextTable]:
    if view.objectives or any(army.score for army in view.armies):
        scores = [
            (
                army.name,
                army.team or "-",
                str(army.score),
                listed(each.name for each in view.objectives if each.held_by == army.name),
            )
            for army in view.armies
        ]
        yield TextTable(("Side", "Team", "Victory points", "Holds"), scores)
    if view.losses:
        losses = [
            (e.side, str(e.strength_lost), decimal(e.points_lost), listed(e.destroyed))
            for e in view.losses
        ]
        yield TextTable(("Side", "Strength lost", "Points lost", "Destroyed"), losses)
    for army in view.armies:
        yield TextTable(
            (army.name, "Id", "Type", "Strength"),
            [
                (
                    u.name,
                    u.id,
                    u.type,
                    u.looks if u.strength is None else f"{u.strength} of {u.full_strength}",
                )
                for u in army.units
            ],
        )
    if party := view.party:
        weary = listed(member.name for member in party.members if member.weary)
        row = (str(party.rations), decimal(party.days_of_food), decimal(party.miles), weary)
        yield TextTable(("Rations left", "Days of food", "Miles marched", "Weary"), [row])
