"""What holds under any markers."""

import random
from fractions import Fraction
from itertools import pairwise

import pytest

from tests.markers.marked import markers
from tests.referee import clock
from tests.scenarios import battle, chit_battle, expedition, field, unit

D6 = range(1, 7)


def invent(rng, keys):
    return {
        name: {key: rng.randint(-1, 1) for key in keys}
        | {"stacks": rng.random() < 0.5, "lasts": rng.choice(["turn", "use", "1h"])}
        for name in ("amber", "jade", "onyx")
    }


def scatter(ref, rng, bearers):
    for _ in range(5):
        secret = rng.choice(["", "--secret"])
        ref(f"mark {rng.choice(bearers)} {rng.choice(['amber', 'jade', 'onyx'])} {secret}")


def tried(ref, command):
    answer = ref(command)
    ref("undo")
    return answer


@pytest.mark.parametrize("seed", range(3))
def test_the_odds_of_fire_and_melee_are_those_of_the_roll(ref, seed):
    rng, keys = random.Random(seed), ("fire", "melee", "fired_at")
    marsh, night = ({key: rng.randint(-1, 1) for key in keys} for _ in range(2))
    red, blue = [unit("foot", at="C2", facing="north")], [unit("foe", at="C3", facing="south")]
    scenario = field(red, blue, rng.choice(["square", "hex"]), marsh=[rng.choice(["C2", "C3"])])
    rules = {"markers": invent(rng, keys), "terrain": {"marsh": marsh}, "night": night}
    ref.start(scenario | {"start": rng.choice(["10:00", "19:00"]), "rules": rules})
    scatter(ref, rng, ["foot", "foe", "red", "blue", "everyone"])

    odds = ref("odds fire foot foe")
    shots = [tried(ref, f"fire foot foe --dice {face}") for face in D6]
    assert Fraction(odds["chance"]) == Fraction(sum(shot["hits"] for shot in shots), 6)
    assert odds["modifiers"] == shots[0]["modifiers"]

    odds = {row["label"]: Fraction(row["chance"]) for row in ref("odds melee foot foe")["outcomes"]}
    fights = [tried(ref, f"melee foot foe --dice {face},{face}") for face in D6]
    for who in ("attacker", "defender"):
        chance = odds.get(f"only the {who} hits", 0) + odds.get("both hit", 0)
        assert chance == Fraction(sum(fight[who]["hits"] for fight in fights), 6)


@pytest.mark.parametrize("how", ["--using d8 --rating 1", "--opposed --against d2"])
@pytest.mark.parametrize("seed", range(2))
def test_the_odds_of_a_check_are_those_of_the_roll(ref, seed, how):
    rng = random.Random(seed)
    ref.start(expedition("outdoors", markers=invent(rng, ("check", "steps"))))
    scatter(ref, rng, ["wen", "mira", "party", "everyone"])
    check = f"skill-check --who wen {how}"
    throws = [""]
    for roll in tried(ref, check)["rolls"]:
        throws = [f"{each},{face}" for each in throws for face in range(1, roll["sides"] + 1)]
    passed = sum(tried(ref, f"{check} --dice {each[1:]}")["success"] for each in throws)
    assert Fraction(ref(f"odds {check}")["chance"]) == Fraction(passed, len(throws))


GAMES = {
    "cards": (battle(start="14:00"), ["foot", "foe", "red", "everyone"]),
    "chits": (chit_battle(hours=8), ["r1", "van", "blue", "everyone"]),
    "party": (expedition("outdoors"), ["mira", "wen", "party"]),
}


def endings(answer):
    return [
        (each["day"], each["time"], each["text"])
        for each in answer["events"]
        if each["kind"] == "marker-ends"
    ]


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_many_short_advances_end_the_same_markers_as_one_long_one(ref, other, game, seed):
    rng, (scenario, bearers) = random.Random(seed), GAMES[game]
    then = {"mark": {"name": "damp", "lasts": "25m"}, "who": "random"}
    scenario = scenario | {
        "deadlines": [{"name": "Rain", "after": "50m", "every": "2h", "then": then}]
    }
    spans = ["turn", "2 turns", "3 rounds", "activation", "9h", "1m", "47m", "2h", "3h10"]
    marks = [
        f"mark {rng.choice(bearers)} {rng.choice(['amber', 'jade --stacks'])} --for {span}"
        for span in rng.sample(spans, 6)
    ]
    for referee in (ref, other):
        referee.start(scenario)
        referee(*marks)
    stops = sorted({0, 120, 360, *rng.sample(range(1, 360), 6)})
    steps = [ref(f"advance-time {b - a}m --through") for a, b in pairwise(stops)]
    whole = other("advance-time 6h --through")
    assert [ending for step in steps for ending in endings(step)] == endings(whole) != []
    assert (clock(steps[-1]), markers(ref)) == (clock(whole), markers(other))
