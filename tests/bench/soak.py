"""Kill a busy Umpire at random moments, and check the game after each kill.

Run it from the project's folder: python -m tests.bench.soak [KILLS]
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from tests.referee import PROJECT, UMPIRE, Referee

LINE = b"set party rations +1\n"


class Tally(NamedTuple):
    reported: int
    mid_save: int


def soak(folder, kills, seed):
    folder.mkdir()
    ref, chance = Referee(folder), random.Random(seed)
    ref("start-battle wolf-pass", "set party rations 0")
    saved = reported = mid_save = 0
    for _ in range(kills):
        with subprocess.Popen(
            [*UMPIRE, "shell", "--json"],
            cwd=folder,
            env={**os.environ, "PYTHONPATH": str(PROJECT)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as shell:
            shell.stdin.write(LINE * 100)
            shell.stdin.flush()
            answers = shell.stdout.readline()  # it is past start-up, and saving line after line
            time.sleep(chance.uniform(0, 0.02))
            shell.kill()
            answers += shell.stdout.read()
        done = [json.loads(line)["now"] for line in answers.split(b"\n")[:-1]]
        mid_save += any(folder.glob("*.tmp"))
        rations = ref.party["rations"]
        assert saved + len(done) <= rations <= saved + len(done) + 1
        assert ref("log --last 1")["entries"][0]["step"] == rations + 2
        saved, reported = rations, reported + len(done)
    position = ref.position
    ref.game.unlink()
    ref("status")
    assert ref.position == position
    assert not list(folder.glob("umpire-game-*")), "a kill is no reason to set a journal aside"
    return Tally(reported, mid_save)


if __name__ == "__main__":
    kills = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000
    with tempfile.TemporaryDirectory() as temporary:
        tally = soak(Path(temporary, "soak"), kills, seed=0)
        os.chdir(PROJECT)
    print(f"{kills} kills, {tally.mid_save} of them in the middle of a save.")
    print(f"{tally.reported} commands were reported done, and none was lost.")
