"""Small scenarios for the tests to start from."""


def unit(unit_id, type="infantry", at=None, facing=None, **more):
    fields = {"id": unit_id, "name": unit_id.title(), "type": type, "at": at, "facing": facing}
    return {key: value for key, value in (fields | more).items() if value is not None}


def battle(red=None, blue=None, *, general=None, **more):
    """Red against Blue with cards, from 10:00 in winter."""
    red = [unit("mg", "machine-gun"), unit("foot")] if red is None else red
    blue = [unit("foe"), unit("spare", strength=40)] if blue is None else blue
    scenario = {
        "name": "Test",
        "season": "winter",
        "start": "10:00",
        "sides": [
            {
                "name": "Red",
                "general": {"id": "rex", "name": "Rex", **(general or {})},
                "units": red,
            },
            {"name": "Blue", "general": {"id": "bey", "name": "Bey"}, "units": blue},
        ],
    }
    return {key: value for key, value in (scenario | more).items() if value is not None}


def field(red, blue, grid="square", heights=None, general=None, **terrain):
    """A battle on a 10 by 10 map."""
    ground = {"grid": grid, "size": "10x10", "terrain": terrain, "heights": heights or {}}
    return battle(red, [*blue, unit("spare", strength=40)], map=ground, general=general)


def chit_battle(first=None, brigadier=None, **more):
    """Red, rating 4, has two brigades and guns. Blue, rating 3, has one brigade and a latecomer."""
    first = first or [unit("r1"), unit("r2")]
    red = {
        "name": "Red",
        "general": {"id": "rex", "name": "Rex", "command_rating": 4},
        "brigades": [
            {
                "id": "van",
                "name": "Old Tertio",
                "brigadier": {"id": "ann", "name": "Ann", **(brigadier or {})},
                "units": first,
            },
            {
                "id": "wing",
                "name": "Wing",
                "brigadier": {"id": "bob"},
                "units": [unit("r3", "cavalry")],
            },
        ],
        "units": [
            unit("gun", "artillery"),
            unit("mg", "machine-gun"),
            unit("gallop", "horse-artillery"),
            unit("cart", "transport"),
        ],
    }
    late = unit("b3", arrives=2)
    blue = {
        "name": "Blue",
        "general": {"id": "bey", "name": "Bey", "command_rating": 3},
        "brigades": [
            {
                "id": "main",
                "name": "Main",
                "brigadier": {"id": "cy"},
                "units": [unit("b1"), unit("b2"), late],
            }
        ],
    }
    return {
        "name": "Test",
        "start": "10:00",
        "activation": "chits",
        "hours": 3,
        "sides": [red, blue],
    } | more


A_WHOLE_TURN = [f"draw {chit}" for chit in ("rex", "rex", "rex", "rex", "bey", "bey", "bey")]
QUIET = {"encounters": {"exploration": 0, "overland": 0}, "lost": 0}


def expedition(place="underground", members=None, rations=24, rules=QUIET, party=None, **more):
    """Three delvers at 09:00 in autumn, with no encounters unless `rules` is given."""
    members = members or [
        {
            "name": "Mira",
            "skills": ["climbing", "locks", "traps"],
            "gear": ["lockpicks"],
            "holding": ["sword"],
        },
        {
            "name": "Osric",
            "half_move": 3,
            "atk": "d8",
            "attack": "heavy",
            "defence": "light",
            "holding": ["pollaxe"],
        },
        {"name": "Wen", "atk": "d5", "gear": ["axe", "rope"]},
    ]
    supplies = {"torch": 6, "candle": 1, "lantern": 1, "oil": 2}
    party = {"place": place, "rations": rations, "supplies": supplies, "members": members} | (
        party or {}
    )
    return {
        "name": "Test",
        "season": "autumn",
        "start": "09:00",
        "party": party,
        "rules": rules,
    } | more
