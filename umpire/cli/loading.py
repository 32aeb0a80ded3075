"""Loading Typer, pydantic and rich, less the work that they do on the way and seldom use.

That work is a ninth of a command's time. Nothing is taken from them, and once they are loaded
everything is put back as it was.
"""

import sys
import typing
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from types import ModuleType

_LIBRARIES = ("typer", "rich.console", "pydantic.fields", "pydantic.plugin._loader")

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


class StandIn(ModuleType):
    """Takes a module's place, and loads that module when anything is asked of it."""

    def __init__(self, name: str, functions: Sequence[str]) -> None:
        super().__init__(name)
        # An import asks whether it is a package, and that is no reason to load it.
        vars(self).update({each: self._put_off(each) for each in functions}, __path__=[])

    def __getattr__(self, name: str) -> typing.Any:
        self.step_down()
        return getattr(import_module(self.__name__), name)

    def _put_off(self, function: str) -> Callable[..., object]:
        return lambda *args, **options: self.__getattr__(function)(*args, **options)

    def step_down(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]


@contextmanager
def _seldom_used_modules_put_off() -> Iterator[None]:
    stand_ins = [StandIn(name, functions) for name, functions in _SELDOM_USED.items()]
    for each in stand_ins:
        sys.modules.setdefault(each.__name__, each)
    try:
        yield
    finally:
        for each in stand_ins:
            each.step_down()


@contextmanager
def _annotations_compiled_once() -> Iterator[None]:
    """`typing` compiles each that is written as text, and pydantic repeats most of its own."""
    vars(typing)["compile"] = cache(compile)
    try:
        yield
    finally:
        del vars(typing)["compile"]


def load_libraries() -> None:
    with _seldom_used_modules_put_off(), _annotations_compiled_once():
        for library in _LIBRARIES:
            with suppress(ModuleNotFoundError):  # if it has moved, it is loaded in the usual way
                import_module(library)
