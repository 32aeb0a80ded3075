"""Garbage is not collected during one command, and is in whatever keeps running."""

import subprocess
import sys

from tests.scenarios import battle

# Runs the program, then litters as a command that kept running would, and counts the collections.
WATCHED = """
import gc, sys
from umpire.cli import main, terminal

def collections():
    return sum(generation["collections"] for generation in gc.get_stats())

def go_on():
    during = collections() - before
    for _ in range(1_000_000):
        litter = []
        litter.append(litter)
    print(during, collections() > before, gc.get_threshold() == usual, file=sys.stderr, flush=True)

terminal.flush = go_on
gc.collect()
usual, before = gc.get_threshold(), collections()
main.script()
"""


def test_collection_is_put_off_for_one_command_and_resumes_by_itself(ref):
    ref.start(battle())
    done = subprocess.run(
        [sys.executable, "-c", WATCHED, "fire", "mg", "foe", "--dice", "1,1,1", "--overrule"],
        capture_output=True,
        cwd=ref.folder,
    )
    assert (done.returncode, done.stderr.split()[-3:]) == (0, [b"0", b"True", b"True"])
