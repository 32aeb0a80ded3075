"""A small club's rules, for the tests of tables to start from."""

from tests.scenarios import battle

MARKERS = {
    "disordered": {"fire": -1, "forbids": ["move"], "lasts": "turn"},
    "pin": {"fire": -1, "stacks": True},
}
MORALE = {
    "dice": "2d6",
    "modifiers": {"elite": 1, "poor": -1, "general": 1, "losses": -1, "pin": -1, "flanked": -2},
    "results": {
        "4 or less": {"text": "Routs", "then": {"destroy": True}},
        "5-7": {"text": "Shaken", "then": {"mark": "disordered"}},
        "8+": "Holds",
    },
}
ORDERS = {
    "dice": "2d6",
    "against": "rating",
    "natural": {12: "Blunder"},
    "results": {"-2 or less": "Two moves", "-1 to 0": "One move", "1+": "Halts"},
}
GRID = {
    "dice": "d6",
    "columns": {
        "1:1": {"results": {"1-3": "Repulsed", "4-6": "Carried"}},
        "2:1": {"results": {1: "Repulsed", "2-6": "Carried"}},
    },
}
LOOT = {
    "loot": ["[[3d6x10]] silver", "A map, and [[gems]]", "Nothing"],
    "gems": ["Jet", "[[d4]] opals"],
}


def club(scenario=None, **tables):
    tables = {"morale": MORALE, "orders": ORDERS, "assault": GRID, **LOOT, **tables}
    return (scenario or battle()) | {"markers": MARKERS, "tables": tables}


def result(answer):
    (only,) = answer["results"]
    return only


def markers(ref, unit_id):
    return {each["name"]: each["count"] for each in ref.unit(unit_id)["markers"]}
