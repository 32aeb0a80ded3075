"""Loading Typer, pydantic and rich, without the modules that they import and seldom use.

This is a tenth of a command's time. Nothing is taken from them: a module is loaded when it is used.
"""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

# Each module, with the functions that the libraries import from it by name.
_SELDOM_USED = {
    "base64": (),
    "difflib": ("get_close_matches",),
    "gettext": ("gettext",),
    "importlib.metadata": ("entry_points",),
    "pickle": ("dumps", "loads"),
    "platform": (),
    "secrets": (),
    "shutil": ("get_terminal_size",),
    "subprocess": (),
    "textwrap": (),
    "tokenize": (),
    "typer.completion": ("get_completion_inspect_parameters",),
}
_LIBRARIES = ("typer", "rich.console", "pydantic.fields", "pydantic.plugin._loader")


class StandIn(ModuleType):
    """Takes a module's place, and passes on to it whatever is asked."""

    def __init__(self, name: str, functions: Sequence[str] = ()) -> None:
        super().__init__(name)
        # An import asks whether it is a package, and that is no reason to load it.
        vars(self).update({each: self._put_off(each) for each in functions}, __path__=[])

    def __getattr__(self, name: str) -> Any:
        self.step_down()
        return getattr(import_module(self.__name__), name)

    def _put_off(self, function: str) -> Callable[..., object]:
        return lambda *args, **options: self.__getattr__(function)(*args, **options)

    def step_down(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]


def load_libraries() -> None:
    stand_ins = [StandIn(name, functions) for name, functions in _SELDOM_USED.items()]
    for each in stand_ins:
        sys.modules.setdefault(each.__name__, each)
    try:
        for library in _LIBRARIES:
            import_module(library)
    except ModuleNotFoundError:
        pass  # one has moved in a later release, and is loaded in the usual way when it is needed
    finally:
        for each in stand_ins:
            each.step_down()
