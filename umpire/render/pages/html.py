"""HTML pages. Each is one file that loads nothing, and Jinja escapes every name in it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from umpire.core.words import decimal
from umpire.play import rulebook
from umpire.play.flow import ending
from umpire.play.sequence.kinds import sequence_of
from umpire.play.state.battle import Battle
from umpire.play.state.game import Game, Subject
from umpire.play.state.knowledge import PLAYERS, Viewer, who_knows
from umpire.render.pages.pictures.canvas import ink
from umpire.render.pages.story import Story
from umpire.rules.battle.cup import Chit, guns_of
from umpire.rules.battle.forces import Brigade, Side, Unit
from umpire.rules.battle.gunnery import pool_in_words
from umpire.rules.book import Rules


class Piece(NamedTuple):
    """A chit or a card."""

    top: str
    face: str
    foot: str
    colour: str


class UnitCard(NamedTuple):
    name: str
    side: str
    colour: str
    facts: list[str]
    boxes: int
    base_mm: tuple[int, int] | None


class Kit(NamedTuple):
    """Things to cut out."""

    chits: list[Piece]
    cards: list[Piece]
    units: list[UnitCard]


Wanted = Callable[[Sequence[Subject]], bool]
"""Whether a piece that stands for these belongs in a kit."""


def _page(template: str, **values: object) -> str:
    pages = Environment(
        loader=PackageLoader("umpire.render.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return pages.get_template(template).render(values)


def report_page(story: Story) -> str:
    return _page("report.html", story=story)


def print_page(game: Game, defaults: Rules, viewer: Viewer) -> str:
    audience = PLAYERS if viewer.is_referee else viewer

    def is_known(subjects: Sequence[Subject]) -> bool:
        return not subjects or any(audience.may_know(who_knows(game, [each])) for each in subjects)

    known = _kit(game, is_known)
    return _page(
        "print.html",
        name=game.name,
        known=known._replace(units=known.units + _member_cards(game)),
        secret=_kit(game, lambda subjects: viewer.is_referee and not is_known(subjects)),
        sheets=[
            [rulebook.topic(name, game.rules, defaults) for name in names]
            for names in rulebook.sheets_for(game)
        ],
    )


def _kit(game: Game, wanted: Wanted) -> Kit:
    if (battle := game.battle) is None:
        return Kit([], [], [])
    cards = _cards(game, battle, wanted) if sequence_of(game, battle).decks() else []
    return Kit(_chits(game, battle, wanted), cards, _unit_cards(game, battle, wanted))


def _inks(battle: Battle) -> dict[str, str]:
    return {side.name: ink(side.name, place) for place, side in enumerate(battle.sides)}


def _called_by(chit: Chit, battle: Battle, rules: Rules) -> Sequence[Subject]:
    if chit.kind in ("artillery", "horse-artillery"):
        side = next(side for side in battle.sides if side.name == chit.side)
        return guns_of(chit.kind, battle.troops(side), rules.unit_types)
    if chit.kind == "token":  # in the order that they enter the bag
        side = next(side for side in battle.sides if side.name == chit.side)
        in_order = sorted(battle.troops(side), key=lambda unit: unit.arrives or 0)
        return in_order[int(chit.id.rpartition("-")[2]) - 1 :][:1]
    groups: Sequence[Sequence[Unit | Brigade]] = (battle.units, battle.brigades)
    return [each for group in groups for each in group if each.id == chit.id]


def _chits(game: Game, battle: Battle, wanted: Wanted) -> list[Piece]:
    inks, sides = _inks(battle), [side.name for side in battle.sides]
    cup = sequence_of(game, battle).cup()
    every = cup.every if cup else []
    every.sort(key=lambda chit: sides.index(chit.side) if chit.side else len(sides))
    return [
        Piece(
            c.side or "",
            c.name,
            c.kind.replace("-", " ") if c.side else "",
            inks.get(c.side or "", "#444"),
        )
        for c in every
        if wanted(_called_by(c, battle, game.rules))
    ]


def _once_arrived(battle: Battle, side: Side) -> Battle:
    """A deck's values go by the units on the field, and a side that is still to come has none."""
    if not battle.is_awaited(side):
        return battle
    first = min((unit.arrives or 0 for unit in battle.troops(side)), default=0)
    landed = [u.model_copy(update={"arrives": None}) for u in battle.units if u.arrives == first]
    return battle.model_copy(update={"units": landed})


def _cards(game: Game, battle: Battle, wanted: Wanted) -> list[Piece]:
    rules, inks, cards = game.rules.cards, _inks(battle), []
    for side in (side for side in battle.sides if wanted([side])):
        field = _once_arrived(battle, side)
        for card in rules.deck:
            foot = f"units may act (M{card:+})" if card else "units may act (M)"
            value = field.card_value(side, card, game.rules)
            cards.append(Piece(side.name, str(value), foot, inks[side.name]))
        joker = Piece(side.name, "Joker", "reshuffle and turn again", inks[side.name])
        cards += [joker] * rules.jokers
    return cards


def _unit_cards(game: Game, battle: Battle, wanted: Wanted) -> list[UnitCard]:
    rules, inks, cards = game.rules, _inks(battle), []
    for unit in (unit for unit in battle.units if wanted([unit])):
        side, size = battle.side(unit.side), rules.sizes[unit.size]
        profile = rules.profile(unit)
        loses, chooses = rules.hit_table[unit.quality].columns
        facts = [
            f"{unit.id}: {unit.quality} {unit.type}",
            f"Moves {rules.unit_types[unit.type].move}",
        ]
        if unit.weapon:
            weapon = rules.weapons[unit.weapon]
            dice = pool_in_words(profile.fire_dice or weapon.dice)
            facts.append(f"{unit.weapon}: range {weapon.range}, {dice}, {weapon.hits_on}+")
        facts += profile.in_words(with_fire=False)
        facts += [] if profile.save else [f"Hit: loses 1 on {loses}, may retreat on {chooses}"]
        if not unit.is_commander:
            facts.append(f"{decimal(ending.points(unit, rules))} points")
        elif sequence_of(game, battle).units_have_chits:
            facts.append(f"Command range {unit.command_range}")
        facts += [f"Arrives on turn {unit.arrives}"] if unit.arrives else []
        base = (size.width_mm, size.depth_mm)
        cards.append(
            UnitCard(unit.label, side.name, inks[side.name], facts, unit.full_strength, base)
        )
    return cards


def _member_cards(game: Game) -> list[UnitCard]:
    cards = []
    for member in game.party.members if game.party else ():
        facts = [f"Half-move {member.half_move}, ATK d{member.atk}"]
        details: dict[str, Sequence[str | None]] = {
            "Attack": [member.attack],
            "Defence": [member.defence],
            "Skills": member.skills,
            "Holding": member.holding,
            "Gear": member.gear,
        }
        facts += [
            f"{label}: {', '.join(map(str, its))}" for label, its in details.items() if any(its)
        ]
        cards.append(UnitCard(member.name, game.name, ink("green", 0), facts, 0, None))
    return cards
