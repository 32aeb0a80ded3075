"""Where the program starts."""

import gc
import os
import sys
from typing import NoReturn

from umpire.cli import terminal


def script() -> NoReturn:
    """The `umpire` command."""
    # One command makes little garbage. Collecting it while the libraries load, and taking them
    # all apart again on the way out, would cost more than the command itself.
    gc.disable()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # the search reads every package
    terminal.prepare_streams()
    try:
        from umpire.cli.app import run

        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = terminal.INTERRUPTED
    terminal.flush()
    gc.freeze()
    sys.exit(code)
