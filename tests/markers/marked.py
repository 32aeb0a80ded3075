"""Some markers, and ways to read what they and consequences have done."""

from tests.scenarios import field, unit

MARKERS = {
    "disordered": {"fire": -1, "melee": -1, "forbids": ["move"], "lasts": "turn"},
    "pin": {"fire": -1, "stacks": True},
    "blessed": {"steps": 1, "lasts": "6 rounds"},
    "lucky": {"check": 2},
    "aimed": {"fire": 1, "lasts": "use"},
    "winded": {"move": -1, "lasts": "activation"},
    "prone": {"fired_at": -2},
    "dazzled": {"max_range": 1},
}


def markers(ref):
    """Who bears what, and how many."""
    status = ref.status
    bearers = status["units"] + (status["party"]["members"] if status["party"] else [])
    return {
        each["id"]: {marker["name"]: marker["count"] for marker in each["markers"]}
        for each in bearers
        if each["markers"]
    }


def allowance(answer):
    return answer["moves"][0]["allowance"]


def lines(roll):
    return {each["reason"]: each["value"] for each in roll["modifiers"]}


def face_to_face(grid="square", terrain=None, **more):
    red, blue = [unit("foot", at="C2", facing="north")], [unit("foe", at="C4", facing="south")]
    return field(red, blue, grid, **terrain or {}) | {"markers": MARKERS} | more


def losses(ref):
    lost = {each["id"]: each["full_strength"] - each["strength"] for each in ref.status["units"]}
    return {name: points for name, points in lost.items() if points}


def said(answer):
    return " ".join(each["text"] for each in answer["events"])


def choice_is_due(answer):
    return any("`choose`" in each for each in answer["due"])
