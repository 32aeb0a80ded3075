"""The panel for time that passes, by the clock or in rounds."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from umpire.core.clock import duration
from umpire.play.expedition.rooms import Entered
from umpire.play.flow.time import Passage
from umpire.play.state.game import Game
from umpire.play.state.party import Party
from umpire.play.views.party import party_status
from umpire.render.frame import turn_strip
from umpire.render.kit import Labelled, Sheet, line, prose, spread, verdict
from umpire.render.parties import fight_body, in_brief, roster


def passage_sheet(passage: Passage, game: Game, _rolls: object) -> Sheet:
    day, time, _, period = game.reading
    answer = verdict(f"It is {time} on day {day}: {period}", good=None)
    body: list[RenderableType] = [
        spread(answer, Text(f"{duration(passage.minutes)} gone by", "dim"))
    ]
    after: list[RenderableType] = []
    if game.turn_keeper and not game.over:
        after.append(turn_strip(game.day_turns))
    if (party := game.party) and party.fight and party.is_at_blows:
        after += fight_body(game, party)
    elif party:
        after += _fight_reminder(game, party) if party.fight else []
        after.append(in_brief(game, party))
    if passage.resume:
        left = f"STOPPED by {passage.stopped_by}, with {duration(passage.minutes_left)} left."
        after.append(line((left, "bold yellow"), " ", prose(f"`{passage.resume}` finishes it.")))
    title = f"Fight, round {party.fight.rounds}" if party and party.fight else "Time passes"
    title = "Fight" if party and party.fight and party.is_at_blows else title
    return Sheet(title, body, "yellow" if passage.resume else "cyan", after=after)


def room_sheet(entered: Entered, game: Game, _rolls: object) -> Sheet:
    answer = verdict(entered.room + ("" if entered.first_time else ", again"), good=None)
    rows = [("Read out", Text(entered.text)), ("Referee", Text(entered.notes, "italic"))]
    body: list[RenderableType] = [
        spread(answer, Text(f"{duration(entered.minutes)} gone by", "dim")),
        Labelled(row for row in rows if row[1]),
    ]
    after = [in_brief(game, game.party)] if game.party else []
    return Sheet("Room", body, tells=("room",), after=after)


def _fight_reminder(game: Game, party: Party) -> Sequence[RenderableType]:
    phases = Labelled([("Phases", Text(" > ".join(game.rules.rounds.phases)))])
    return [phases, roster(party, party_status(game, party))]
