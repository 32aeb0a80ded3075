"""Where the program starts. Loading libraries is most of a command's time, so it loads little."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from umpire.cli import terminal


def _do_without_pydantic_plugins() -> None:
    """Even with plug-ins off, pydantic's loader imports all the machinery for finding them.

    So it is imported first, against a stand-in. If a later pydantic wants more of the stand-in,
    this import fails, and the loader is imported in the usual way when it is needed.
    """
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    stand_in = ModuleType("importlib.metadata")
    vars(stand_in)["entry_points"] = lambda **_: ()
    if sys.modules.setdefault(stand_in.__name__, stand_in) is stand_in:
        with suppress(ImportError, AttributeError):
            import_module("pydantic.plugin._loader")
        del sys.modules[stand_in.__name__]


def script() -> NoReturn:
    """The `umpire` command."""
    # One command makes little garbage. Collecting it while the libraries load, and taking them
    # all apart again on the way out, would cost more than the command itself.
    gc.disable()
    terminal.prepare_streams()
    try:
        _do_without_pydantic_plugins()
        from umpire.cli.app import run

        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = terminal.INTERRUPTED
    terminal.flush()
    os._exit(code)  # every file is closed and synced by now
