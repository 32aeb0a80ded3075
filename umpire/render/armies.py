"""The forces of a battle: in full where there is room, and side by side where there is not."""

from collections.abc import Iterable
from itertools import zip_longest

from rich.console import RenderableType
from rich.text import Text

from umpire.core.clock import moment
from umpire.core.names import slug
from umpire.core.words import counted, decimal, listed
from umpire.play.battle import Battle
from umpire.play.ending import Losses, Result
from umpire.play.game import Game
from umpire.play.status import SideStatus, Status, UnitStatus
from umpire.render.draws import tallies
from umpire.render.frame import colour_of
from umpire.render.kit import (
    Fitted,
    Labelled,
    Part,
    Sheet,
    cell,
    columns,
    line,
    pips,
    spread,
    verdict,
)
from umpire.rules.forces import COMMANDER

_ROWS_IN_FULL = 15  # any more, and one unit to a line would not fit on a screen
_MARKS = {"fired": "F", "moved": "M", "smoke": "S", "choice owed": "!"}


def _notes(unit: UnitStatus) -> list[str]:
    has = (unit.fired, unit.moved, unit.smoke, unit.choices_owed)
    return [note for note, applies in zip(_MARKS, has, strict=True) if applies and unit.strength]


def _where(unit: UnitStatus) -> str:
    facing = "".join(word[0] for word in (unit.facing or "").split("-") if word)
    return f"{unit.at or ''} {facing}".strip()


def _style(unit: UnitStatus) -> str:
    return "dim" if unit.strength == 0 or unit.arrives else ""


def _heading(side: SideStatus, battle: Battle) -> Text:
    losses = (
        f"  lost {side.strength_lost}, exhausted at {side.exhausted_at}"
        if side.exhausted_at
        else ""
    )
    state = (
        (f"  EXHAUSTED, lost {side.strength_lost}", "bold red")
        if side.exhausted
        else (losses, "dim")
    )
    return line((side.name, f"bold {colour_of(battle, side.id)}"), state)


def _in_full(unit: UnitStatus) -> list[Part]:
    kind = " ".join(
        word for word in (unit.quality, unit.size, unit.type) if word not in ("average", "standard")
    )
    notes = (
        ["destroyed"]
        if not unit.strength
        else [f"due turn {unit.arrives}"]
        if unit.arrives
        else _notes(unit)
    )
    label = "" if unit.id == slug(unit.name) and "-" in unit.id else unit.id
    texts = (label, unit.name, kind, pips(unit.strength, unit.full_strength), _where(unit))
    return [*((text, _style(unit)) for text in texts), (", ".join(notes), _style(unit) or "yellow")]


def _in_brief(unit: UnitStatus, width: int, id_width: int) -> Text:
    label = unit.name if unit.id == slug(unit.name) else f"{unit.id:{id_width}} {unit.name}"
    marks = f"t{unit.arrives}" if unit.arrives else "".join(_MARKS[note] for note in _notes(unit))
    state = line(
        cell(pips(unit.strength, unit.full_strength), 7),
        cell(unit.at or "", 4),
        cell((marks, "yellow"), 3),
    )
    return line(cell(label, width - state.cell_len - 1), " ", state, style=_style(unit))


def _commanders(units: list[UnitStatus], width: int) -> list[Text]:
    lines = [""]
    for unit in units:
        hurt = (
            f" {unit.strength}/{unit.full_strength}" if unit.strength < unit.full_strength else ""
        )
        note = f" t{unit.arrives}" if unit.arrives else f" {unit.at}" if unit.at else ""
        item = (
            f"{unit.id}{note}{hurt}{'!' if unit.choices_owed else ''}"
            if unit.strength
            else f"{unit.id} fallen"
        )
        if lines[-1] and len(lines[-1]) + len(item) + 2 > width:
            lines.append(item)
        else:
            lines[-1] += f", {item}" if lines[-1] else item
    return [Text(text, "italic") for text in lines if text]


def armies(status: Status, battle: Battle, *, in_full: bool = False) -> Fitted:
    by_side = [(side, [u for u in status.units if u.side == side.name]) for side in status.sides]

    def one_to_a_line() -> Iterable[RenderableType]:
        rows = [_in_full(unit) for _, units in by_side for unit in units]
        for side, units in by_side:
            yield _heading(side, battle)
            yield columns([_in_full(unit) for unit in units], like=rows)

    def side_by_side(width: int) -> Iterable[RenderableType]:
        wide, blocks = (width - 2) // 2, []
        for side, units in by_side:
            troops = [unit for unit in units if unit.type != COMMANDER]
            id_width = max((len(u.id) for u in troops if u.id != slug(u.name)), default=0)
            leaders = _commanders([unit for unit in units if unit.type == COMMANDER], wide)
            blocks.append(
                [_heading(side, battle), *(_in_brief(u, wide, id_width) for u in troops), *leaders]
            )
        for left, right in zip_longest(blocks[::2], blocks[1::2], fillvalue=list[Text]()):
            for one, other in zip_longest(left, right, fillvalue=Text()):
                yield line(cell(one, wide), "  ", cell(other, wide))
        if noted := [note for note in _MARKS if any(note in _notes(unit) for unit in status.units)]:
            yield Text("  ".join(f"{_MARKS[note]} {note}" for note in noted), "dim")

    def lay_out(width: int) -> Iterable[RenderableType]:
        roomy = in_full or len(status.units) + len(status.sides) <= _ROWS_IN_FULL
        return one_to_a_line() if roomy or width < 70 else side_by_side(width)

    return Fitted(lay_out)


def plan(game: Game, battle: Battle) -> str:
    if battle.ends_at is None:
        return ""
    return (
        f"{'may end from' if battle.variable_end else 'ends'} "
        f"{moment(battle.ends_at, game.clock.minute)}"
    )


def activity(status: Status, game: Game, battle: Battle) -> list[RenderableType]:
    """Whose activation it is, and what each side has left."""
    if battle.activation == "none" or battle.ending:
        return []
    drawn, now = battle.current, Text("nothing drawn yet", "dim")
    if drawn:
        kind = (
            "card"
            if drawn.kind == "card"
            else "event"
            if drawn.kind == "event"
            else f"{drawn.kind} chit"
        )
        now = line((drawn.title, f"bold {colour_of(battle, drawn.side)}"), f" ({kind})")
    cup = f"{counted(len(status.cup.inside), 'chit')} in the cup" if status.cup else ""
    return [spread(line(("Now   ", "bold"), now), Text(cup, "dim")), tallies(game, battle)]


def losses_table(losses: list[Losses]) -> list[RenderableType]:
    head: list[Part] = [("", ""), ("Strength lost", "dim"), ("Points lost", "dim")]
    rows: list[list[Part]] = [
        [(e.side, "bold"), str(e.strength_lost), decimal(e.points_lost)] for e in losses
    ]
    gone = [
        (f"{each.side} lost", Text(listed(each.destroyed))) for each in losses if each.destroyed
    ]
    return [columns([head, *rows]), Labelled(gone)]


def closing_sheet(result: Result) -> Sheet:
    body = [
        verdict(f"{result.verdict}.", good=None),
        Text(f"The battle is over: {result.cause}.", "dim"),
    ]
    return Sheet("The battle is over", [*body, *losses_table(result.losses)], "yellow")
