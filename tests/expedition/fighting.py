"""A small fight for the tests to start from."""

from tests.scenarios import QUIET, expedition

MEMBERS = [
    {"name": "Ada", "attack": "1MF", "defence": "3LF"},
    {"name": "Bo", "attack": "2HF", "defence": "4HF/2"},
    {"name": "Cy"},
]
FOES = {"goblin": {"defence": "2LF"}, "ogre": {"attack": "3HF", "defence": "4HF/2", "morale": 5}}


def skirmish(members=MEMBERS, foes=FOES, rules=None, place="outdoors", **more):
    """By daylight, with no encounters unless the rules bring them back."""
    return expedition(place, members, rules=QUIET | (rules or {}), foes=foes, **more)


def who(ref, its_id):
    party = ref.party
    return next(each for each in party["members"] + party["foes"] if each["id"] == its_id)


def said(answer):
    return " ".join(each["text"] for each in answer["events"])


def due(answer):
    return " ".join(answer["due"])
