"""Drawing from the cup: Umpire's own, or a real one."""

from umpire.core.names import find, fold
from umpire.core.words import sentence
from umpire.play.sequence import activation
from umpire.play.sequence.drawn import Draw
from umpire.play.state.battle import Activation, Battle
from umpire.play.state.play import Play
from umpire.rules.battle import cup
from umpire.rules.battle.cup import Chit, RandomEvent
from umpire.rules.battle.forces import Side


def side_of(battle: Battle, chit: Chit) -> Side | None:
    return next((side for side in battle.sides if side.name == chit.side), None)


def is_live(battle: Battle, chit: Chit, inside: list[Chit]) -> bool:
    side = side_of(battle, chit)
    return side is None or not cup.is_spent(side, inside)


def draw_chit(play: Play, words: str | None) -> Draw:
    battle, ignored = play.battle, []
    inside = battle.chits(play.rules).inside
    event = _named_event(play, words) if words is not None else None
    while True:
        chit = play.dice.pick(inside) if words is None else _from_real_cup(play, words, inside)
        if is_live(battle, chit, inside):
            break
        if words is not None and play.overrule:
            play.rule_against(f"{chit.side} is spent.")
            break
        ignored.append(chit)
        _set_aside(battle, chit)
        play.say("chit-ignored", f"{chit.name} is set aside, as its side is spent.")
        if words is not None:
            return Draw(ignored=tuple(ignored))
        inside.remove(chit)
    side = side_of(battle, chit)
    if side is None:
        brought = _resolve_event(play, chit, event)
        return Draw(chit._replace(name=brought.name), ignored=tuple(ignored))
    side.activations += 1
    if chit.kind != "general":
        _set_aside(battle, chit)
    drawn = activation.for_chit(play, chit, side)
    activation.begin(play, drawn)
    play.say("draw", f"The cup gives {side.name} the {chit.kind} chit: {chit.name}.")
    measure = activation.to_measure(play, drawn)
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


def _events(play: Play) -> list[RandomEvent]:
    return play.battle.events or play.rules.events


def _says_event(words: str) -> bool:
    return fold(words).partition(" ")[0] == "event"


def _named_event(play: Play, words: str) -> RandomEvent | None:
    name = fold(words).partition(" ")[2]
    if not _says_event(words) or not name or name.isdigit():
        return None
    return find(name, _events(play), lambda event: [event.name], "event")


def find_chit(play: Play, words: str) -> Chit:
    """The chit that the words name, wherever it is. One event chit is as good as another."""
    battle = play.battle
    chits = battle.chits(play.rules).every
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


def _from_real_cup(play: Play, words: str, inside: list[Chit]) -> Chit:
    chit = find_chit(play, words)
    if chit.kind == "event" and chit not in inside:
        play.forbid("No event chit is left in the cup.", "Take it out and draw again.")
    elif chit not in inside:
        drawn = chit in play.battle.chits(play.rules).set_aside
        where = "has already been drawn this turn" if drawn else "is not in play"
        play.forbid(f"The chit of {chit.name} {where}.", "Take it out and draw again.")
    return chit


def _resolve_event(play: Play, chit: Chit, event: RandomEvent | None) -> RandomEvent:
    battle = play.battle
    event = event or play.dice.pick(cup.events_to_come(battle.cup, _events(play)))
    battle.cup.event_chits_drawn.append(chit.id)
    battle.cup.events_seen.append(event.name)
    activation.begin(play, Activation(kind="event", title=event.name, allows=event.text))
    play.say("random-event", f"Event: {sentence(event.name)} {event.text}".strip())
    return event
