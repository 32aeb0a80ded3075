"""A turn of a battle in a short paragraph.

No unit or side is the subject of a sentence here, as a name does not say if it is plural.
"""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Sequence

from umpire.core.words import counted, listed, sentence, some_of
from umpire.play.views.view import Line
from umpire.render.pages.telling.deeds import LOSSES, Deeds, Harm, March
from umpire.rules.battle.forces import COMMANDER

_MOST_HARMS, _MOST_NAMES, _MOST_QUOTED = 3, 3, 4
_OPENERS = ("weather", "arrival", "deadline")
_OUTCOMES = ("objective", "exhaustion", "score", "nightfall", "battle-reopened")


def paragraph(lines: Sequence[Line], done: Deeds) -> list[str]:
    return [
        *quoted(lines, _OPENERS),
        *_events(lines),
        *(_marches(done.marches) if len(done.harms) < _MOST_HARMS else ()),
        *map(_harm, done.harms[:_MOST_HARMS]),
        *_toll(lines, done.harms),
        *_retreats(done.marches),
        *quoted(lines, _OUTCOMES),
    ]


def quoted(lines: Iterable[Line], kinds: Sequence[str]) -> list[str]:
    """The last few of these kinds, in their own words."""
    said = dict.fromkeys(sentence(it.text) for it in lines if it.kind in kinds)
    return list(said)[-_MOST_QUOTED:]


def _events(lines: Sequence[Line]) -> Iterator[str]:
    events = [it for it in lines if it.kind == "random-event"]
    if names := dict.fromkeys(f"“{it.facts['name']}”" for it in events if "name" in it.facts):
        yield f"Chance brings {some_of(names, _MOST_NAMES)}."
    yield from quoted((it for it in events if "name" not in it.facts), ["random-event"])


def _marches(marches: Sequence[March]) -> Iterator[str]:
    """Commanders are left out, unless nobody else moves."""
    moves = [it for it in marches if it.kind == "move" and (it.start != it.end or not it.end)]
    troops = [it for it in moves if it.unit.counter.type != COMMANDER] or moves
    ends = {it.unit.counter.name: it.end for it in troops}
    if ends and all(ends.values()):
        went = some_of((f"{name} to {end}" for name, end in ends.items()), _MOST_NAMES + 1)
        yield f"The turn's moves take {went}."
    elif ends:
        yield f"The turn sees {some_of(ends, _MOST_NAMES + 1)} on the move."


def _cause(harm: Harm) -> str:
    kinds, who = set(harm.by.values()), some_of(harm.by, _MOST_NAMES)
    if kinds == {"fire"}:
        return f"Fire from {who}"
    if kinds == {"melee"}:
        return f"Close combat with {who}"
    return f"The fight with {who}" if kinds else "The turn"


def _harm(harm: Harm) -> str:
    cause, unit = _cause(harm), harm.unit.counter
    if harm.is_fatal:
        if harm.test:
            table, result = harm.test.facts["table"], str(harm.test.facts["result"]).rstrip(".")
            return f"A roll on {table} (“{result}”) is the end of {unit.name}."
        if not harm.by:
            return f"The turn sees the end of {unit.name}."
        return f"{cause} {'brings down' if unit.type == COMMANDER else 'destroys'} {unit.name}."
    if harm.lost is None:
        return f"{cause} leaves {unit.name} looking {unit.looks}."
    return f"{cause} takes {harm.lost} strength from {unit.name} ({harm.left} left)."


def toll(harms: Iterable[Harm]) -> dict[str, int]:
    """The strength that each side is known to have lost. Commanders do not count towards it."""
    lost: Tally[str] = Tally()
    for it in harms:
        if it.lost and it.unit.counter.type != COMMANDER:
            lost[it.unit.side] += it.lost
    return dict(lost.most_common())


def taken(lost: dict[str, int]) -> str:
    """The number comes first, as a name may end in one."""
    return listed(
        f"{points}{'' if place else ' strength'} from {side}"
        for place, (side, points) in enumerate(lost.items())
    )


def _toll(lines: Sequence[Line], harms: Sequence[Harm]) -> Iterator[str]:
    untold = harms[_MOST_HARMS:]
    if gone := [it.unit.counter.name for it in untold if it.is_fatal]:
        yield f"It is also the end of {some_of(gone, 2 * _MOST_NAMES)}."
    if untold and (lost := toll(harms)):
        yield f"In all, the turn takes {taken(lost)}."
    kinds = Tally(it.kind for it in lines)
    attacks = [
        counted(kinds[kind], noun)
        for kind, noun in (("fire", "shot"), ("melee", "close combat"))
        if kinds[kind]
    ]
    if attacks and not harms:
        is_unclear = any(it.kind in LOSSES and not it.facts for it in lines)
        outcome = "The turn has" if is_unclear else "No loss is seen from"
        yield f"{outcome} {listed(attacks)}."


def _retreats(marches: Sequence[March]) -> Iterator[str]:
    driven = (it.unit.counter for it in marches if it.kind == "retreat")
    if names := dict.fromkeys(it.name for it in driven if it.stands):
        yield f"The fighting drives back {some_of(names, _MOST_NAMES)}."
