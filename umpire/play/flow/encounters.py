"""Whether a party meets something, and what."""

from umpire.core.expression import parse_total
from umpire.core.names import slug
from umpire.core.words import sentence
from umpire.play.consequences import tables
from umpire.play.consequences.steps import follow
from umpire.play.consequences.table_checks import TestAction
from umpire.play.consequences.trigger import Trigger
from umpire.play.state.party import Encounter
from umpire.play.state.play import Play
from umpire.rules.expedition import travel
from umpire.rules.markers import THE_PARTY
from umpire.rules.tables.table import RollTable, TableRow

_PURPOSE = "what is met"


def as_table(options: list[Encounter]) -> RollTable:
    rows = [TableRow(roll=it.roll, weight=it.weight, text=it.name) for it in options]
    return RollTable.model_construct(results=rows)


def check_for_encounter(play: Play, chance: int) -> bool:
    if not chance:
        return False
    face = play.dice.d6("encounter", about=f"encounter on {chance} or less", secret=True)
    if not travel.happens(face, chance):
        return False
    text, trigger = (
        f"Encounter ({face} rolled, {chance} in 6)",
        Trigger("The encounter", [THE_PARTY], True),
    )
    if (met := _pick(play)) is None:
        play.say("encounter", sentence(text), secret=True)
        return True
    name, steps = met.name, met.then
    if met.table and (table := play.rules.tables.get(slug(met.table))):
        action = TestAction(slug(met.table), table)
        result, more = tables.roll_on(play, action, None, trigger, later=None, purpose=_PURPOSE)
        name, steps = result.text, more + steps
    text += f": {name}"
    if met.number:
        dice = parse_total(met.number, allow_number=True)
        number = dice.roll(play.dice, "how many", secret=True, later=None).total
        text += f" ({max(1, number) if dice.handfuls else number})"
    play.say("encounter", f"{sentence(text)} {met.text}".strip(), secret=True, met=name)
    follow(play, steps, trigger)
    return True


def _pick(play: Play) -> Encounter | None:
    party = play.party
    here = {party.place, party.terrain} if party.place == "outdoors" else {party.place}
    options = [each for each in party.encounters if not each.where or here.intersection(each.where)]
    if len(options) < 2:
        return next(iter(options), None)
    lookup = as_table(options).lookup()
    total = lookup.dice.roll(play.dice, _PURPOSE, secret=True, later=None).total
    return options[lookup.place_of(total)]
