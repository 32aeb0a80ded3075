"""What is put off to make one command quick is still there for whatever needs it."""

import os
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


USES_WHAT_WAS_PUT_OFF = """
import sys
from umpire.cli import loading

loading.load_libraries()
assert not {"importlib.metadata", "pickle", "subprocess"} & set(sys.modules)
assert not any(isinstance(each, loading.StandIn) for each in sys.modules.values())

import pydantic, rich.style, typer.main

assert rich.style.Style(meta={"unit": "mg"}).meta == {"unit": "mg"}
assert pydantic.TypeAdapter(pydantic.Base64Str).validate_python("bWc=") == "mg"
assert typer.main.subprocess.Popen is sys.modules["subprocess"].Popen
assert "pickle" in sys.modules
"""


def test_a_module_that_was_put_off_is_loaded_when_a_library_uses_it():
    done = subprocess.run(
        [sys.executable, "-c", USES_WHAT_WAS_PUT_OFF],
        capture_output=True,
        env={**os.environ, "PYDANTIC_DISABLE_PLUGINS": "1"},
    )
    assert done.returncode == 0, done.stderr.decode()
