"""Where the program starts. Loading libraries is most of a command's time, so it loads little."""

import gc
import os
import sys
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from umpire.cli import terminal


class _Postponed(ModuleType):
    """Stands in for a module until something is asked of it."""

    def __getattr__(self, name: str) -> object:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


def script() -> NoReturn:
    """The `umpire` command."""
    # One command makes little garbage. Collecting it while the libraries load, and taking them
    # all apart again on the way out, would cost more than the command itself.
    gc.disable()
    # pydantic would import the packaging machinery to search every package for plug-ins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    sys.modules.setdefault("importlib.metadata", _Postponed("importlib.metadata"))
    terminal.prepare_streams()
    try:
        from umpire.cli.app import run

        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = terminal.INTERRUPTED
    terminal.flush()
    os._exit(code)  # every file is closed and synced by now
