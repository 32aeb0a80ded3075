"""The panels for `fire` and `melee`."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.text import Text

from umpire.core.dice import Roll
from umpire.core.words import counted, listed
from umpire.play.battle.casualties import HitEffect
from umpire.play.battle.fire import Fired, Throw
from umpire.play.state.battle import Battle
from umpire.play.state.game import Game
from umpire.render.frame import colour_of, sources
from umpire.render.kit import (
    Fitted,
    Labelled,
    Part,
    Sheet,
    cell,
    columns,
    line,
    pips,
    prose,
    spread,
    verdict,
)
from umpire.render.modifiers import modifier_lines
from umpire.rules.battle.forces import Unit
from umpire.rules.battle.gunnery import Modifier

if TYPE_CHECKING:
    from umpire.play.battle.melee import Fought

_BLANK = Text()


def _unit(battle: Battle, unit_id: str) -> Unit:
    return battle.named([unit_id])[0]


def _working(
    throws: Sequence[Throw], modifiers: Sequence[Modifier], hits_on: int, source: str
) -> Fitted:
    """The dice on the left and the reasons on the right or, in a narrow window, below."""
    label = f"Dice ({source})"
    rows: list[tuple[str, list[Part]]] = [
        (label, [(str(throw.face), "bold") for throw in throws]),
        ("Modified", [str(throw.modified) for throw in throws]),
        (
            f"Needs {hits_on}+",
            [("hit", "bold green") if t.lands else ("miss", "dim") for t in throws],
        ),
    ]
    dice = [
        line(cell((name, "dim"), len(label)), *(cell(c, 5, right=True) for c in cells))
        for name, cells in rows
    ]
    reasons = modifier_lines(modifiers) or [Text("no modifiers", "dim")]

    def lay_out(width: int) -> list[Text]:
        left = dice[0].cell_len + 4
        if left + max(reason.cell_len for reason in reasons) > width:
            return dice + reasons
        return [line(cell(a, left), b) for a, b in zip_longest(dice, reasons, fillvalue=_BLANK)]

    return Fitted(lay_out)


def _assumed(assumed: list[str]) -> list[RenderableType]:
    return [Labelled([("Assumed", prose(", ".join(assumed)))])] if assumed else []


def _effects(
    effects: list[HitEffect], game: Game, battle: Battle, rolls: Sequence[Roll]
) -> list[RenderableType]:
    if not effects:
        return []
    used = {_unit(battle, effect.unit).quality for effect in effects}
    table: list[list[Part]] = [
        [("  Quality", "dim"), ("loses 1", "dim"), ("retreats or loses 1", "dim")]
    ]
    for quality, row in game.rules.hit_table.items():
        style, mark = ("bold", "▸") if quality in used else ("dim", " ")
        table.append([(text, style) for text in (f"{mark} {quality}", *row.columns)])
    results = []
    for effect, source in zip(effects, sources(rolls, "effect"), strict=True):
        unit = _unit(battle, effect.unit)
        left = (
            f"now {pips(effect.strength, unit.full_strength)}" if effect.strength else "DESTROYED"
        )
        outcome = {
            "loses": (f"loses 1, {left}", "bold red"),
            "cannot-retreat": (f"cannot retreat, so loses 1, {left}", "bold red"),
            "chooses": ("retreats or loses 1, as its owner chooses", "bold yellow"),
            "already-destroyed": ("already destroyed", "dim"),
        }[effect.result]
        results.append((f"{source} {effect.face}", line(f"{unit.label}: ", outcome)))
    return [_BLANK, columns(table, gap=3), Labelled(results)]


def fire_sheet(fired: Fired, game: Game, rolls: Sequence[Roll]) -> Sheet:
    battle = game.battle
    assert battle is not None
    firer = _unit(battle, fired.firer)
    answer = verdict(
        counted(fired.hits, "HIT", "HITS") if fired.hits else "MISS", good=bool(fired.hits)
    )
    where = (
        f"{firer.at} to {fired.area}, range {fired.range}"
        if fired.range is not None
        else "range not measured"
    )
    source = listed(dict.fromkeys(sources(rolls, "to hit")))
    body: list[RenderableType] = [
        spread(answer, Text(f"{firer.weapon}, {where}", "dim")),
        _BLANK,
        _working(fired.dice, fired.modifiers, fired.hits_on, source),
        *_assumed(fired.assumed),
        *_effects(fired.effects, game, battle, rolls),
    ]
    if firer.smoke:
        body.append(Text(f"Mark {firer.label} with smoke.", "dim"))
    title = f"{firer.label} {firer.does('fire')} at {fired.target}"
    return Sheet(
        title, body, colour_of(battle, firer.side), ("fire", "casualty"), ("to hit", "effect")
    )


def melee_sheet(fought: "Fought", game: Game, rolls: Sequence[Roll]) -> Sheet:
    battle = game.battle
    assert battle is not None
    attacker, defender = _unit(battle, fought.attacker.unit), _unit(battle, fought.defender.unit)
    answers = {
        (0, 0): "NO HITS",
        (1, 0): "THE ATTACKER HITS",
        (0, 1): "THE DEFENDER HITS",
        (1, 1): "BOTH HIT",
    }
    body: list[RenderableType] = [
        verdict(answers[fought.attacker.hits, fought.defender.hits], good=None)
    ]
    blows = zip(
        (attacker, defender),
        (fought.attacker, fought.defender),
        sources(rolls, "attacker", "defender"),
        strict=True,
    )
    for unit, blow, source in blows:
        body.append(Text(unit.label, colour_of(battle, unit.side)))
        body.append(_working([blow.die], blow.modifiers, fought.hits_on, source))
    body += [*_assumed(fought.assumed), *_effects(fought.effects, game, battle, rolls)]
    title = f"{attacker.label} {attacker.does('attack')} {defender.label}"
    return Sheet(
        title,
        body,
        colour_of(battle, attacker.side),
        ("melee", "casualty"),
        ("attacker", "defender", "effect"),
    )
