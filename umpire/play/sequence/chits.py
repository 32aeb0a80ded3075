"""Drawing from the cup: Umpire's own, or a real one."""

from umpire.core.names import find, fold
from umpire.core.words import sentence
from umpire.play.sequence import activation
from umpire.play.sequence.drawn import Draw
from umpire.play.state.battle import Activation, Battle
from umpire.play.state.table import Table
from umpire.rules.battle import cup
from umpire.rules.battle.cup import Chit, RandomEvent
from umpire.rules.battle.forces import Side


def side_of(battle: Battle, chit: Chit) -> Side | None:
    return next((side for side in battle.sides if side.name == chit.side), None)


def is_live(battle: Battle, chit: Chit, inside: list[Chit]) -> bool:
    side = side_of(battle, chit)
    return side is None or not cup.is_spent(side, inside)


def draw_chit(table: Table, words: str | None) -> Draw:
    battle, ignored = table.battle, []
    inside = battle.chits(table.rules).inside
    event = _named_event(table, words) if words is not None else None
    while True:
        chit = table.dice.pick(inside) if words is None else _from_real_cup(table, words, inside)
        if is_live(battle, chit, inside):
            break
        if words is not None and table.overrule:
            table.rule_against(f"{chit.side} is spent.")
            break
        ignored.append(chit)
        _set_aside(battle, chit)
        table.say("chit-ignored", f"{chit.name} is set aside, as its side is spent.")
        if words is not None:
            return Draw(ignored=tuple(ignored))
        inside.remove(chit)
    side = side_of(battle, chit)
    if side is None:
        brought = _resolve_event(table, chit, event)
        return Draw(chit._replace(name=brought.name), ignored=tuple(ignored))
    side.activations += 1
    if chit.kind != "general":
        _set_aside(battle, chit)
    drawn = activation.for_chit(table, chit, side)
    activation.begin(table, drawn)
    table.say("draw", f"The cup gives {side.name} the {chit.kind} chit: {chit.name}.")
    measure = activation.to_measure(table, drawn)
    return Draw(
        chit,
        ignored=tuple(ignored),
        may_act=tuple(drawn.may_act),
        may_not_move=tuple(drawn.may_not_move),
        to_measure=measure,
    )


def _set_aside(battle: Battle, chit: Chit) -> None:
    if chit.id not in battle.cup.set_aside:
        battle.cup.set_aside.append(chit.id)


def _events(table: Table) -> list[RandomEvent]:
    return table.battle.events or table.rules.events


def _says_event(words: str) -> bool:
    return fold(words).partition(" ")[0] == "event"


def _named_event(table: Table, words: str) -> RandomEvent | None:
    name = fold(words).partition(" ")[2]
    if not _says_event(words) or not name or name.isdigit():
        return None
    return find(name, _events(table), lambda event: [event.name], "event")


def find_chit(table: Table, words: str) -> Chit:
    """The chit that the words name, wherever it is. One event chit is as good as another."""
    battle = table.battle
    chits = battle.chits(table.rules).every
    event = next(
        (chit for chit in chits if chit.kind == "event"), Chit("event", "Event", "event", None)
    )
    if _says_event(words):
        return event
    brigades = {each.brigadier: each.name for each in battle.brigades}

    def names(chit: Chit) -> list[str]:
        title = [f"{brigades[chit.id]} brigadier"] if chit.id in brigades else []
        title += [f"{chit.side} general"] if chit.kind == "general" else []
        return [chit.typed_as, chit.name, f"{chit.side} {chit.name}", chit.id, *title]

    return find(words, [event, *(chit for chit in chits if chit.kind != "event")], names, "chit")


def _from_real_cup(table: Table, words: str, inside: list[Chit]) -> Chit:
    chit = find_chit(table, words)
    if chit.kind == "event" and chit not in inside:
        table.forbid("No event chit is left in the cup.", "Take it out and draw again.")
    elif chit not in inside:
        drawn = chit in table.battle.chits(table.rules).set_aside
        where = "has already been drawn this turn" if drawn else "is not in play"
        table.forbid(f"The chit of {chit.name} {where}.", "Take it out and draw again.")
    return chit


def _resolve_event(table: Table, chit: Chit, event: RandomEvent | None) -> RandomEvent:
    battle = table.battle
    event = event or table.dice.pick(cup.events_to_come(battle.cup, _events(table)))
    battle.cup.event_chits_drawn.append(chit.id)
    battle.cup.events_seen.append(event.name)
    activation.begin(table, Activation(kind="event", title=event.name, allows=event.text))
    table.say("random-event", f"Event: {sentence(event.name)} {event.text}".strip())
    return event
