"""Make pictures/report.png, with Chromium: python docs/report_picture.py"""

import os
import shlex
import subprocess
import tempfile
from contextlib import chdir
from pathlib import Path

from umpire.cli.app import run

DOCS = Path(__file__).resolve().parent
RECORDING = DOCS.parent / "tests" / "playthroughs" / "sandhill-wells.txt"
# The lead and the first turn, side by side.
SPREAD = """
html { overflow: hidden; font-size: 14px; }
body { max-width: none; height: 900px; margin: 20px 28px; columns: 2; column-gap: 56px; }
body { column-fill: auto; }
svg { max-height: 470px; }
section { break-before: column; }
section h2 { margin-top: 0; }
body > figure { display: none; }
</style>"""


def main():
    lines = RECORDING.read_text("utf-8").splitlines()
    commands = [line[2:] for line in lines if line.startswith(("$ ", "> "))]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for command in [*commands, "report --out report.html"]:
            assert run(shlex.split(command)) == 0, command
        page = Path("report.html")
        page.write_text(page.read_text("utf-8").replace("</style>", SPREAD), "utf-8")
        flags = ["--headless", "--disable-background-networking", "--window-size=1100,720"]
        flags += [f"--user-data-dir={folder}/profile"]
        flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        target = f"--screenshot={DOCS / 'pictures' / 'report.png'}"
        subprocess.run(["chromium", *flags, target, page], check=True, capture_output=True)


if __name__ == "__main__":
    main()
