"""Small battles under fog, and quick ways to ask what a viewer knows of them."""

from tests.fog.routes import ROOM
from tests.scenarios import battle, unit


def foggy(red, blue, grid="square", heights=None, terrain=None, **more):
    """On a map of 12 by 12, with no draws. The generals are off it, and so see nothing."""
    ground = {"grid": grid, "size": "12x12", "terrain": terrain or {}, "heights": heights or {}}
    reserves = [unit(f"{side}-reserve", strength=90) for side in ("red", "blue")]
    usual = {"map": ground, "fog": True, "activation": "none"}
    return battle([*red, reserves[0]], [*blue, reserves[1]], **usual | more)


def with_side(scenario, name, units, **more):
    side = {"name": name, "general": {"id": f"{name.lower()}-chief"}, "units": units, **more}
    return scenario | {"sides": [*scenario["sides"], side]}


def _ask(ref, command, viewer):
    return ref(f"{command} --players" if viewer == ROOM else f"{command} --as '{viewer}'")


def screen(ref, viewer):
    return _ask(ref, "screen", viewer)


def known(ref, viewer):
    return {it["id"]: it for army in screen(ref, viewer)["armies"] for it in army["units"]}


def sees(ref, viewer, unit_id):
    counter = known(ref, viewer).get(unit_id)
    return counter is not None and counter["last_seen"] is None


def heard(ref, viewer, *kinds):
    entries = _ask(ref, "log", viewer)["entries"]
    return [it["text"] for it in entries if not kinds or it["kind"] in kinds]


def said(answer, *kinds):
    return [it["text"] for it in answer["events"] if it["kind"] in kinds]
