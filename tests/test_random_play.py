"""Random commands, good and bad, on every bundled scenario. Each run is seeded."""

import json
import os
import random

import pytest

from umpire.storage.scenarios import bundled

STEPS = int(os.environ.get("UMPIRE_TEST_STEPS", "150"))
SEEDS = range(int(os.environ.get("UMPIRE_TEST_SEEDS", "1")))
JUNK = [
    "",
    "-1",
    "0",
    "99999999999",
    "²",
    "[/b]",
    "ZZ99",
    "--",
    "'",
    "Łódź",
    "1.5",
    "none",
    "nan",
    "+",
    "a b",
]
ANY_GAME = """\
advance-time | advance-time {span} | advance-time --until {time} --through
advance-time --bad-weather | skill-check dig --cumulative --rating {n}
skill-check --figures {n} --secret | roll {n}d6kh1 --steps -{n} | note {word}
remind {span} {word} --every {span} | add deadline {time} {word} --secret
set {thing} {field} {value} | set {thing} {field} {value} | set {thing} {field} {value}
set {thing} | remove {thing} | undo | undo {n} | redo | amend roll 2d6
odds skill-check --rating {n} | status --all | screen | log --last 3 | log --players --last 3"""
BATTLE = """\
draw | draw | draw | draw | draw | draw | draw {unit} | draw {side} {n} | draw event
draw {side} joker | fire {unit} {unit} | fire {unit} {unit} | fire {unit} {area} --support {unit}
melee {unit} {unit} | move {unit} {area} | move {unit} --facing ne | move {unit} | retreat {unit}
retreat {unit} {area} | stand {unit} | amend fire {unit} {unit} | odds fire {unit} {unit}
odds melee {unit} {unit} | odds draw | odds draw {side} | add unit {word} --side {side} --at {area}
add brigade {word} --side {side} | map | map {unit}"""
PARTY = """\
explore {n} | fight {n} | fight --end | rest | travel {n} --forced | travel 1d | hunt | mend
explore --overland | sleep | sleep --watch {member},{member} | light {member}
light {member} lantern | douse {member} | give {member} {member} | drop {member} | take {member}
door force {word} --who {member} --helper {member} | door break {word} --rating {n}
door pick {word} --rating {n} | disarm {word} --rating {n} | odds door break {word} --rating {n}
skill-check --who {member} --opposed | add member {word} | add supply {word}
enter {word} | camp | camp --watch {member} | downtime {span} | rest --who {member} | meet
add foe {word} {n} --hits {n} | add foe {word} --attack 2HC --defence 4HF/2 | initiative
attack {member} {foe} | attack {foe} {member} --parry | shoot {member},{member} {foe} | morale
morale {foe} | hurt {foe} {n} | hurt {member} 1 | heal {member} | heal {foe} 1 | remove encounter
odds attack {foe} {member} --parry | odds shoot {member} {foe} | odds morale {foe}
odds initiative | load-rules old-school | load-rules brigandine"""


def random_command(chance, ref, status):
    units = [each["id"] for each in status["units"]]
    sides = [each["id"] for each in status["sides"]]
    members = [each["id"] for each in status["party"]["members"]] if status["party"] else []
    foes = [each["id"] for each in status["party"]["foes"]] if status["party"] else []
    thing = chance.choice(
        [
            *units[:4],
            *sides,
            *members,
            *foes[:2],
            "clock",
            "party" if members else "battle",
            "gate",
            "reminder-1",
        ]
    )
    listed = json.loads(ref.type(["set", thing, "--json"]).out).get("fields", ["strength"])
    fills = {
        "unit": units or ["nobody"],
        "side": sides or ["nobody"],
        "member": members or ["nobody"],
        "foe": foes or ["nobody"],
        "thing": [thing],
        "field": list(listed),
        "value": [
            "0",
            "1",
            "+1",
            "-1",
            "yes",
            "no",
            "none",
            "C3",
            "20m",
            "-3h",
            "noon",
            "cavalry",
            "commander",
            "chits",
            "cards",
            "underground",
            "summer",
            "bow",
        ],
        "area": [f"{column}{row}" for column in "BCDEFG" for row in range(1, 8)],
        "n": ["1", "2", "3", "5"],
        "span": ["10m", "1h30", "2 turns", "3 rounds", "1d"],
        "time": ["dawn", "noon", "23:50", "day 2 10:00"],
        "word": ["gate", "Tam", "well", "torch"],
    }
    menu = "\n".join([ANY_GAME, BATTLE if units else PARTY, BATTLE if units else PARTY])
    template = chance.choice(menu.replace("\n", " | ").split(" | "))
    words = [
        word.format_map({key: chance.choice(fills[key]) for key in fills})
        for word in template.split()
    ]
    if chance.random() < 0.1:
        words[chance.randrange(len(words))] = chance.choice(JUNK)
    if chance.random() < 0.1:
        words += ["--dice", ",".join(chance.choices("1234567", k=chance.randint(1, 3)))]
    return words + ["--overrule"] * (chance.random() < 0.15)


def minute(status):
    return status["clock"]["day"], status["clock"]["time"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", bundled.scenarios())
def test_no_command_breaks_a_game(ref, name, seed):
    chance, done = random.Random(f"{name} {seed}"), 0
    ref(f"start-battle {name} --seed {seed}")
    for _ in range(STEPS):
        status, files, position = ref.status, ref.files(), ref.position
        words = random_command(chance, ref, status)
        answer = ref.type(words, width=chance.choice([40, 80]))
        if answer.code:
            assert (answer.code in (1, 2), "Hint: " in answer.err, ref.files() == files) == (
                True,
            ) * 3, words
        elif ref.files() != files and not {"undo", "redo", "amend"} & set(words[:2]):
            done, after = done + 1, ref.position
            assert "set" in words or minute(ref.status) >= minute(status), words
            ref("undo")
            assert json.dumps(ref.position) == json.dumps(position), words
            ref("redo")
            assert json.dumps(ref.position) == json.dumps(after), words
        if ref.status["over"] and chance.random() < 0.3:
            ref.type("set battle over no" if status["sides"] else "set party over no")
    ref("report --out story.html", "print --out kit.html")
    saved = ref.game.read_bytes()
    ref.game.unlink()
    ref("status")
    assert ref.game.read_bytes() == saved
    assert done > STEPS / 8


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["gallows-heath", "kessel-bridge"])
def test_chits_are_conserved_ratings_hold_and_every_turn_ends(ref, name, seed):
    chance = random.Random(seed)
    status = ref(f"start-battle {name} --seed {seed}")
    chits = sorted(chit["id"] for place in status["cup"].values() for chit in place)
    longest, draws = sum(side["command_rating"] for side in status["sides"]) + 3, 0  # three events
    while not status["over"]:
        draws = 0 if ref("draw")["chit"] is None else draws + 1
        if chance.random() < 0.15:
            ref(f"set {chance.choice(status['units'])['id']} strength 0")
        before, status = status, ref.status
        assert sorted(chit["id"] for place in status["cup"].values() for chit in place) == chits
        assert all(side["activations"] <= side["command_rating"] for side in status["sides"])
        assert draws <= longest
        assert minute(status) >= minute(before)
