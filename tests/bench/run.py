"""Measure Umpire against its yardsticks. Each pair is run in turn, and the ratio is printed.

Run it from the project's folder: python -m tests.bench.run [--rounds 21] [--history 20000]
"""

import argparse
import compileall
import contextlib
import io
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import icepool
import yaml

import umpire
from umpire.cli.app import run
from umpire.play.odds.rolls import hits_of, losses_of
from umpire.rules.battle.gunnery import Attack, Modifier
from umpire.rules.battle.hits import Victim

FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]
UMPIRE = [sys.executable, "-m", "umpire"]
COMMANDS = {
    "draw": ["draw"],
    "fire": ["fire", "r0", "b0", "--dice", "5,2,6,2,5"],
    "status": ["status"],
    "advance-time": ["advance-time"],
}


def scenario(units_a_side, edge):
    """Chits on a map, in brigades of four. The machine gun r0 has b0 three areas ahead."""

    def side(name, row, facing, step):
        units = [
            {
                "id": f"{name[0].lower()}{n}",
                "name": f"{name} unit {n}",
                "at": f"{chr(ord('A') + n % min(edge, 26))}{row + step * (n // min(edge, 26))}",
                "facing": facing,
                "type": "machine-gun" if n == 0 and name == "Red" else "infantry",
            }
            for n in range(units_a_side)
        ]
        brigades = [
            {"name": f"{name} brigade {n}", "units": units[n : n + 4]}
            for n in range(0, units_a_side, 4)
        ]
        return {"name": name, "brigades": brigades}

    return {
        "name": "Benchmark",
        "start": "10:00",
        "activation": "chits",
        "map": {"size": f"{edge}x{edge}", "terrain": {"woods": [f"C{edge - 2}-L{edge}"]}},
        "sides": [side("Red", 6, "north", -1), side("Blue", 9, "south", 1)],
    }


def quietly(*words):
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        assert run([str(word) for word in words]) == 0, words


def new_game(folder, units_a_side, edge):
    folder.mkdir()
    (folder / "scenario.yaml").write_text(yaml.safe_dump(scenario(units_a_side, edge)))
    quietly("start", folder / "scenario.yaml", "--seed", 1, "--game", folder / "umpire-game.json")
    return folder


def process(argv, folder=None):
    """A whole process. The game is put back afterwards, so each round does the same work."""

    def measure():
        files = (
            [folder / "umpire-game.json", folder / "umpire-game.journal.jsonl"] if folder else []
        )
        game, size = (files[0].read_bytes(), files[1].stat().st_size) if folder else (b"", 0)
        began = time.perf_counter()
        subprocess.run(argv, cwd=folder, capture_output=True, check=True)
        seconds = time.perf_counter() - began
        if folder:
            files[0].write_bytes(game)
            os.truncate(files[1], size)
        return seconds

    return measure


def shell_line(folder):
    """The cost of one more line: a long run of the shell, less a short one."""
    lines = ["draw", "fire r0 b0 --dice 1,1,1 --overrule", "status", "undo"]

    def session(repeats):
        with tempfile.TemporaryDirectory() as copy:
            shutil.copytree(folder, copy, dirs_exist_ok=True)
            typed = "\n".join(lines * repeats).encode()
            began = time.perf_counter()
            done = subprocess.run([*UMPIRE, "shell"], cwd=copy, input=typed, capture_output=True)
            assert b"Error" not in done.stderr, done.stderr
            return time.perf_counter() - began

    return lambda: (session(21) - session(1)) / (20 * len(lines))


def in_process(function):
    def measure():
        began = time.perf_counter()
        for _ in range(100):
            function()
        return (time.perf_counter() - began) / 100

    return measure


def our_odds():
    attack = Attack(3, 5, (Modifier(1, "a general"),))
    return losses_of(hits_of(attack), Victim(loses_up_to=3, strength=4, can_retreat=True))


def icepool_odds():
    return ((3 @ (icepool.d6 + 1 >= 5)) @ (icepool.d6 <= 3)).clip(0, 4)


def compare(title, ours, yardstick, reach, rounds):
    pairs = [(ours(), yardstick()) for _ in range(rounds)]
    one, other = (statistics.median(times) for times in zip(*pairs, strict=True))
    ratio = statistics.median(a / b for a, b in pairs)
    times = f"{one * 1000:8.2f} ms /{other * 1000:8.2f} ms"
    print(f"{title:44}{times} = {ratio:5.2f}  (reach {reach:.2f})", flush=True)


def peak_memory(folder):
    """A small parent asks, so that the child does not inherit this process's own peak."""
    probe = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], capture_output=True, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    argv = [sys.executable, "-c", probe, *UMPIRE, *COMMANDS["fire"]]
    peak = int(subprocess.run(argv, cwd=folder, capture_output=True, check=True).stdout)
    return peak / (1024**2 if sys.platform == "darwin" else 1024)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--history", type=int, default=20_000)
    rounds, history = vars(parser.parse_args()).values()
    compileall.compile_dir(Path(umpire.__file__).parent, quiet=1)  # as an install does
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {rounds} rounds")
    with tempfile.TemporaryDirectory() as temporary:
        sizes = {"usual": (12, 16), "huge": (120, 52), "young": (12, 16), "old": (12, 16)}
        usual, huge, young, old = (new_game(Path(temporary, n), *sizes[n]) for n in sizes)
        for name, words in COMMANDS.items():
            compare(f"{name} / floor", process(UMPIRE + words, usual), process(FLOOR), 1.15, rounds)
        compare("one shell line / floor", shell_line(usual), process(FLOOR), 0.10, rounds // 3 + 1)
        for name in ("draw", "fire"):
            pair = (process(UMPIRE + COMMANDS[name], folder) for folder in (huge, usual))
            compare(f"{name}, 240 units / 24", *pair, 1.5, rounds)
        compare(
            "odds of a burst / icepool", in_process(our_odds), in_process(icepool_odds), 1, rounds
        )
        for folder, commands in ((young, 1), (old, history)):
            for _ in range(commands):
                quietly("roll", "2d6", "--json", "--game", folder / "umpire-game.json")
        for words in (["draw"], ["undo"]):
            pair = (process(UMPIRE + words, folder) for folder in (old, young))
            compare(f"{words[0]}, after {history:,} commands / after 1", *pair, 1.10, rounds)
        if os.name == "posix":
            print(f"{'peak memory of fire':44}{peak_memory(usual):8.1f} MiB  (reach 60)")


if __name__ == "__main__":
    main()
