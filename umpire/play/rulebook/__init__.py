"""The rules in force, in words and tables, each marked with where it comes from."""

from collections.abc import Callable

from umpire.core.names import find, older_first
from umpire.play.rulebook import battles, campaigns, club, expeditions, fights, fog
from umpire.play.rulebook.entries import Chart, Row, Topic
from umpire.play.sequence.kinds import SEQUENCES, sequence_of
from umpire.play.state.game import Game
from umpire.rules.book import Rules

BATTLE_TOPICS: dict[str, Callable[[Rules], list[Chart]]] = {
    "day": battles.day,
    "cards": battles.cards,
    "chits": battles.chits,
    "bag": battles.bag,
    "events": battles.events,
    "units": battles.units,
    "fire": battles.fire,
    "sight": battles.sight,
    "ground": battles.ground,
    "hits": battles.hits,
    "melee": battles.melee,
    "fog": fog.fog,
    "campaigns": campaigns.campaigns,
}
PARTY_TOPICS: dict[str, Callable[[Rules], list[Chart]]] = {
    "rounds": expeditions.rounds,
    "travel": expeditions.travel,
    "rations": expeditions.rations,
    "light": expeditions.light,
    "skills": expeditions.skills,
    "doors": expeditions.doors,
    "fights": fights.fights,
}
CLUB_TOPICS: dict[str, Callable[[Rules], list[Chart]]] = {
    "markers": club.markers,
    "tables": club.tables,
    "foes": fights.foes,
}
TOPICS = BATTLE_TOPICS | PARTY_TOPICS | CLUB_TOPICS
_ADDED_IN_1_1 = ("bag", "ground", "fog", "campaigns", "fights", *CLUB_TOPICS)
_ALSO_ASKED_AS = {
    "day": ("seasons", "start", "weather", "night"),
    "chits": ("cup", "ending", "command"),
    "units": ("movement", "move", "sizes", "costs", "strength"),
    "fire": ("machine guns", "machine gun", "mg", "weapons", "artillery", "support"),
    "sight": ("terrain", "arcs", "cover"),
    "ground": ("roads", "rivers", "objectives", "victory", "teams"),
    "hits": ("exhaustion", "quality", "retreat"),
    "fog": ("hidden", "couriers", "messages", "spotting"),
    "campaigns": ("carry", "recovery", "old losses"),
    "melee": ("close combat",),
    "rounds": ("fatigue", "rest", "sleep", "fight", "dice chain", "camp", "downtime"),
    "fights": ("blows", "attack", "parry", "missiles", "initiative", "morale"),
    "travel": ("encounters", "hunting", "lost"),
    "rations": ("food", "meals"),
    "light": ("lights", "darkness", "torches"),
    "skills": ("skill checks", "skill check"),
    "doors": ("traps", "locks"),
}


def find_topic(query: str) -> str:
    def among(topics: list[str]) -> str:
        return find(query, topics, lambda it: (it, it, *_ALSO_ASKED_AS.get(it, ())), "topic")

    return older_first(among, TOPICS, _ADDED_IN_1_1)


def topics_with_content(rules: Rules) -> list[str]:
    """A club's own topics are left out until it has written something under them."""
    return [name for name in TOPICS if name not in CLUB_TOPICS or CLUB_TOPICS[name](rules)[0].rows]


def sheets_for(game: Game) -> list[list[str]]:
    """The topics that this game uses, as they fall on pages."""
    sheets = []
    if game.battle:
        others = {name for kind in SEQUENCES.values() for name in kind.topics}
        unused = {
            "events",
            "campaigns",
            *["fog"] * (not game.battle.fog),
            *others.difference(sequence_of(game, game.battle).topics),
        }
        sheets.append([name for name in BATTLE_TOPICS if name not in unused])
    if party := game.party:
        sheets.append([name for name in PARTY_TOPICS if name != "fights"])
        sheets += [["fights"]] if any(member.full_hits for member in party.members) else []
    shared = CLUB_TOPICS.keys() - {"foes"}  # the sheets lie on the table, and foes are a secret
    own = [name for name in topics_with_content(game.rules) if name in shared]
    return [*sheets, own] if own else sheets


def topic(name: str, rules: Rules, defaults: Rules) -> Topic:
    usual = [row for chart in TOPICS[name](defaults) for row in chart.rows]
    return Topic(
        name, [_gathered(_marked(chart, usual)) for chart in TOPICS[name](rules) if chart.rows]
    )


def _marked(chart: Chart, usual: list[Row]) -> Chart:
    """A row that the default rules would not give is marked as changed."""
    rows = [row if row in usual else Row(row.cells, "changed") for row in chart.rows]
    return Chart(chart.head, rows)


def _gathered(chart: Chart) -> Chart:
    """One row for all the weapons, or types, of which the same is said."""
    if chart.head[:1] not in (("Weapon",), ("Type",)):
        return chart
    groups: dict[Row, list[str]] = {}
    for row in chart.rows:
        groups.setdefault(Row(row.cells[1:], row.origin), []).append(row.cells[0])
    rows = [Row((", ".join(names), *said.cells), said.origin) for said, names in groups.items()]
    return Chart(chart.head, rows)
