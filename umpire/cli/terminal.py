"""Streams that never fail a command which has already been saved."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress

INTERRUPTED = 130

# Each stand-in is one column wide, as its symbol is, so that panels keep their shape.
_PLAIN = dict(
    zip(
        "●○█░▀▄■□◆▸·…→←↑↓↗↘↙↖‘’“”–—×łŁøØđĐßæÆœŒ",
        '*o#.",#.>>-~><^v/\\/\\\'\'""--xlLoOdDsaAoO',
        strict=True,
    )
)


def _stand_in(letter: str) -> str:
    if letter in _PLAIN:
        return _PLAIN[letter]
    if (unaccented := unicodedata.normalize("NFKD", letter)[:1]).isascii():
        return unaccented
    return "??" if unicodedata.east_asian_width(letter) in "WF" else "?"


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


def prepare_streams() -> None:
    codecs.register_error("umpire-plain", _plainly)
    for name, errors in (
        ("stdin", "surrogateescape"),
        ("stdout", "umpire-plain"),
        ("stderr", "umpire-plain"),
    ):
        stream = getattr(sys, name)
        if stream is None:  # closed by whoever started us
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


@contextmanager
def reader_may_leave(stream: str = "stdout") -> Iterator[None]:
    """A pipe that closes early, or a full disk behind one, is no reason to report a failure."""
    try:
        yield
    except OSError as error:
        with suppress(OSError):  # or Python would try the unwritten text again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), getattr(sys, stream).fileno())
        if stream == "stdout" and not isinstance(error, BrokenPipeError):
            say(f"Warning: the answer could not be printed: {error.strerror}.")


def say(text: str, end: str = "\n") -> None:
    """Plain text for the referee, on stderr."""
    with reader_may_leave("stderr"):
        print(text, end=end, file=sys.stderr, flush=True)


def write(text: str) -> None:
    with reader_may_leave():
        print(text, flush=True)


def flush() -> None:
    with reader_may_leave():
        sys.stdout.flush()


def is_interactive() -> bool:
    return sys.stdin.isatty()
