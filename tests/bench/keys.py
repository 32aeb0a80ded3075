"""Keystrokes for each chit, over a recorded battle of 46 units, in the shell with real dice.

The battle is played by a seeded policy. It is then typed three ways, and each must reach the same
position. Enter counts as a key. Run it alone with: python -m tests.bench.keys
"""

import contextlib
import io
import json
import random
import sys
import tempfile
from itertools import count, product
from pathlib import Path
from unittest import mock

import yaml

from umpire.cli import terminal
from umpire.cli.app import run
from umpire.cli.shell.typing_in import words_of
from umpire.core.errors import UmpireError
from umpire.play.state.game import Game

KINDS = [("Line", "infantry", 6), ("Light", "infantry", 5), ("Guard", "infantry", 4),
         ("Dragoons", "cavalry", 5), ("Battery", "artillery", 3)]  # fmt: skip
# What a unit does when it may act: before the armies meet, on turns 1 and 2, and afterwards.
APPROACH = {"move": 8, "fire": 1, "nothing": 1}
CONTACT = {"move": 3, "fire": 3, "move fire": 1, "move melee": 1, "nothing": 2}


def scenario():
    """Each side has 23 units of the same five kinds, in four brigades and a park of guns."""

    def side(name):
        numbers = count(1)
        *groups, guns = [
            [
                {"id": f"{name[0].lower()}{next(numbers)}", "name": f"{kind} {n + 1}", "type": arm}
                for n in range(units)
            ]
            for kind, arm, units in KINDS
        ]
        brigades = [{"name": f"{name} Brigade {n}", "units": it} for n, it in enumerate(groups, 1)]
        return {"name": name, "general": {"command_rating": 8}, "brigades": brigades, "units": guns}

    sides = [side("French"), side("Prussians")]
    return {"name": "Keys", "start": "10:00", "activation": "chits", "hours": 4, "sides": sides}


def typed(game, line, answers=()):
    """One line of the shell, with the answers to its prompts."""
    out = io.StringIO()
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(io.StringIO()),
        mock.patch.object(terminal, "is_interactive", return_value=bool(answers)),
        mock.patch.object(sys, "stdin", io.StringIO("".join(f"{each}\n" for each in answers))),
    ):
        assert run(["--json", "--game", str(game), *words_of(line)]) == 0, (line, out.getvalue())
    return json.loads(out.getvalue())


def start(folder, name):
    (folder / "keys.yaml").write_text(yaml.safe_dump(scenario()), "utf-8")
    typed(folder / name, f'start "{folder / "keys.yaml"}" --seed 1 --real-dice')
    return folder / name


def record(game):
    """For each draw, what it gave and what was done, as (verb, unit, target, rolls)."""
    chance, draws = random.Random(1), []
    while not (status := typed(game, "status"))["over"]:
        drawn, deeds = typed(game, "draw"), []
        draws.append((drawn, deeds))
        actors = drawn["may_act"]
        if actors and drawn["chit"]["kind"] in ("general", "brigadier"):
            actors = [chance.choice(actors)]
        units, plans = {it["id"]: it for it in status["units"]}, {}
        policy = APPROACH if status["clock"]["turn"] < 3 else CONTACT
        for unit in actors:
            plan = chance.choices([*policy], [*policy.values()])[0]
            plans[unit] = "fire" if units[unit]["type"] == "artillery" else plan
        for verb, unit in product(("move", "fire", "melee"), actors):
            if verb in plans[unit] and not (now := typed(game, "status"))["over"]:
                deeds += _act(game, chance, now, verb, unit)
    return draws


def _act(game, chance, status, verb, unit):
    living = [it for it in status["units"] if it["strength"] and it["type"] != "commander"]
    own = next((it for it in living if it["id"] == unit), None)
    exhausted = [side["name"] for side in status["sides"] if side["exhausted"]]
    if own is None or (verb == "melee" and own["side"] in exhausted):
        return
    target = chance.choice([it["id"] for it in living if it["side"] != own["side"]])
    target = None if verb == "move" else target
    done = typed(game, f"{verb} {unit} {target or ''}")
    yield verb, unit, target, ["".join(map(str, roll["faces"])) for roll in done["rolls"]]
    for owing in [it["id"] for it in typed(game, "status")["units"] if it["choices_owed"]]:
        answer = chance.choice(["stand", "retreat"])
        typed(game, f"{answer} {owing}")
        yield answer, owing, None, []


def as_in_1_0(drawn, deeds, name):
    """At its shortest: a letter where it had one, every unit named, and a prompt for each roll."""
    for verb, unit, target, rolls in deeds:
        names = " ".join(name(each) for each in (unit, target) if each)
        yield f"{verb[0] if verb in ('move', 'fire') else verb} {names}", rolls


def as_today(drawn, deeds, name):
    in_hand = drawn["may_act"][0] if len(drawn["may_act"]) == 1 else None
    movers = [unit for verb, unit, *_ in deeds if verb == "move"]
    if len(movers) > 1:
        in_hand = None
        yield f"m {'all' if movers == drawn['may_act'] else ','.join(movers)}", []
    rest = [deed for deed in deeds if deed[0] != "move" or len(movers) == 1]
    for place, (verb, unit, target, rolls) in enumerate(rest):
        if verb in ("stand", "retreat"):
            two_owed = any(deed[0] in ("stand", "retreat") for deed in rest[place + 1 : place + 2])
            yield f"{'k' if verb == 'stand' else 'b'}{f' {unit}' if two_owed else ''}", []
            continue
        words = ["x" if verb == "melee" else verb[0], None if unit == in_hand else unit, target]
        in_hand = unit
        yield " ".join(filter(None, words)), ["".join(rolls)] if rolls else []


def shortest_names(game):
    """With no ids, the fewest letters of its side and its name that tell each from the rest."""
    battle = Game.model_validate(json.loads(game.read_bytes())["game"]).battle

    def shortest(unit):
        word, number = unit.name.split()
        for name in (
            f"{unit.side[0]} {word[:n].lower()} {number}" for n in range(1, len(word) + 1)
        ):
            with contextlib.suppress(UmpireError):
                if battle.find_unit(name) is unit:
                    return name
        return unit.name

    return {unit.id: shortest(unit) for unit in battle.units if not unit.is_commander}


def retype(game, draws, spelling, name):
    keys = 0
    for drawn, deeds in draws:
        ending = ["".join(map(str, roll["faces"])) for roll in drawn["rolls"]]
        for line, answers in [("d", ending), *spelling(drawn, deeds, name)]:
            typed(game, line, answers)
            keys += sum(len(each) + 1 for each in (line, *answers))
    return keys


def measure():
    """The chits, and the keys for each: today, and in 1.0.0's forms by name and by the same ids."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        recorded = start(folder, "recorded.json")
        names, draws = shortest_names(recorded), record(recorded)
        chits, keys = sum(bool(drawn["chit"]) for drawn, _ in draws), []
        for number, way in enumerate([(as_today, str), (as_in_1_0, names.get), (as_in_1_0, str)]):
            game = start(folder, f"{number}.json")
            keys.append(retype(game, draws, *way) / chits)
            assert typed(game, "status") == typed(recorded, "status")
        return chits, *keys


def report():
    chits, today, by_name, by_id = measure()
    print(f"{f'keys a chit, over {chits} chits':44}{today:8.1f}     (reach 18)")
    print(
        f"{'against 1.0.0 forms, by name':44}{by_name:8.1f}  = {today / by_name:5.2f}  (reach 0.50)"
    )
    print(f"{'against 1.0.0 forms, given the same ids':44}{by_id:8.1f}  = {today / by_id:5.2f}")


if __name__ == "__main__":
    report()
