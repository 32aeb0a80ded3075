"""A scenario's encounters, as the rows of a table."""

from umpire.core import limits
from umpire.core.expression import parse_total
from umpire.core.names import slug, suggest
from umpire.play.fight.foes import kind_spelt
from umpire.play.flow.encounters import as_table
from umpire.play.setup.context import Context
from umpire.play.state.party import Encounter
from umpire.rules.book import Place
from umpire.rules.tables.bands import band_and_text
from umpire.rules.tables.faults import faults_of


def list_encounters(context: Context, written: list[Encounter]) -> list[Encounter]:
    rules, found = context.rules, []
    places = ["underground", "outdoors", *rules.travel.terrain]
    for number, each in enumerate(_with_rolls_from_names(written)):
        here = ("encounters", number)
        where = [context.word((*here, "where"), text, places, "a place") for text in each.where]
        table = each.table
        if each.model_fields_set <= {"name", "where"} and slug(each.name) in rules.tables:
            table = each.name  # `encounters: wilds`
        elif table and slug(table) not in rules.tables:
            hint = suggest(table, rules.tables) or "Add it under `tables:`."
            context.fault((*here, "table"), f'"{table}" is not a table.', hint)
        elif len(written) == 1 and not table and (near := suggest(each.name, rules.tables)):
            context.fault(
                here, f'"{each.name}" is read as the only thing that is met.', near, warning=True
            )
        if each.foe:
            check_foe(context, (*here, "foe"), each.foe, each.number)
        found.append(each.model_copy(update={"where": where, "table": table}))
    if len(found) > 1 and not any(each.where for each in found):
        for fault in faults_of({"encounters": as_table(found)}):
            place = ("encounters", *fault.place[2:])
            context.fault(place, fault.message, fault.hint, warning=fault.warning)
    return found


def check_foe(context: Context, place: Place, name: str, number: str | None) -> None:
    if kind_spelt(context.rules, name) is None:
        hint = suggest(name, context.rules.foes) or "Add it under `foes:`."
        context.fault(place, f'"{name}" is not a kind of foe.', hint)
    elif parse_total(number or "1", allow_number=True).highest > limits.FOES:
        context.fault(place, f"{number} is over the limit of {limits.FOES} foes.", "Give fewer.")


def _with_rolls_from_names(written: list[Encounter]) -> list[Encounter]:
    """Lines pasted from a book begin with their rolls. "2 goblins" and "3 orcs" do not."""
    parted = [found for it in written if not it.roll and (found := band_and_text(it.name))]
    if len(parted) < len(written) or all(band.low == band.high for band, _ in parted):
        return written
    return [
        each.model_copy(update={"roll": band, "name": name})
        for each, (band, name) in zip(written, parted, strict=True)
    ]
