"""Reading names out of words that were typed without quotes."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from umpire.core.errors import Ambiguous, UmpireError
from umpire.core.words import quoted

A = TypeVar("A")
B = TypeVar("B")


def two_things(
    words: Sequence[str], first: Callable[[str], A], second: Callable[[str], B]
) -> tuple[A, B]:
    """Part the words wherever both halves name something: `a company pretoria commando`."""
    found: list[tuple[A, B]] = []
    errors = []
    for cut in range(1, len(words)):
        try:
            one = first(" ".join(words[:cut]))
        except UmpireError as error:
            errors.append(error)
            continue
        try:
            pair = one, second(" ".join(words[cut:]))
        except UmpireError as error:
            errors.insert(0, error)  # the longest first name that fits has the best complaint
            continue
        if pair not in found:
            found.append(pair)
    if not found:
        raise errors[0]
    if len(found) > 1:
        raise Ambiguous(
            f"{quoted(' '.join(words))} can be read as two names in more than one way.",
            "Use ids, or put each name in double quotes.",
        )
    return found[0]
