"""`.ci/run` runs the README's commands for a POSIX shell. Those for Windows must be their twins."""

import re

from tests.referee import PROJECT

README = (PROJECT / "README.md").read_text("utf-8")


def test_powershell_is_given_the_same_commands_in_words_that_version_5_knows():
    posix = re.findall("^python3 (.*)", README, re.MULTILINE)
    twins = [
        f"py {line}".replace(" && ", "; ").replace(".venv/bin/", ".\\.venv\\Scripts\\")
        for line in posix
    ]
    (block,) = re.findall("```powershell\n(.*?)```", README, re.DOTALL)
    assert (len(twins), block.splitlines()) == (2, twins)
