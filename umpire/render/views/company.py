"""The party, on the players' screen."""

from rich.text import Text

from umpire.play.views.company import Company, Traveller
from umpire.render.kit import Labelled, Part
from umpire.render.parties import food, fuel_bar


def _traveller(member: Traveller) -> str:
    notes = ["weary", *member.conditions] if member.weary else member.conditions
    return f"{member.name} ({', '.join(notes)})" if notes else member.name


def company_rows(party: Company, now: int) -> Labelled:
    rows: list[tuple[Part, Text]] = [
        ("" if n else "Light", fuel_bar(it, now)) for n, it in enumerate(party.lights)
    ]
    rows.append(("Food", Text(food(party.rations, party.days_of_food))))
    rows.append(("Party", Text(", ".join(map(_traveller, party.members)))))
    return Labelled(rows)
