"""The only source of chance: dice that are typed in, kept from an amended command, or seeded."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from random import Random, SystemRandom
from typing import Literal, NamedTuple, TypeVar

from umpire.core.errors import UmpireError, Unreadable
from umpire.core.model import Model
from umpire.core.words import counted

T = TypeVar("T")
Source = Literal["typed", "rolled"]


class DicePosition(Model):
    """How far each seeded stream has run.

    Secret rolls have a stream of their own, so the open dice never betray that one was made.
    """

    seed: int
    open: int = 0
    secret: int = 0
    picks: int = 0


def fresh_seed() -> int:
    return SystemRandom().randrange(10**9)


class Roll(NamedTuple):
    purpose: str
    sides: int
    faces: tuple[int, ...]
    source: Source
    secret: bool = False


class Request(NamedTuple):
    """A roll that somebody is asked to make."""

    purpose: str
    about: str
    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides} ({self.about or self.purpose})"

    def check(self, faces: Sequence[int]) -> None:
        for face in faces:
            if not 1 <= face <= self.sides:
                raise UmpireError(
                    f"A d{self.sides} cannot show {face}.",
                    f"The roll is {self}: give faces from 1 to {self.sides}.",
                )
        if len(faces) != self.number:
            raise UmpireError(
                f"The roll is {self}, but it was given {counted(len(faces), 'face')}.",
                f"Give {counted(self.number, 'face')} for it.",
            )


Ask = Callable[[Request], Sequence[int] | None]


def parse_faces(text: str) -> list[int]:
    if not re.fullmatch(r"\s*[0-9]{1,6}(?:(?:\s*,\s*|\s+)[0-9]{1,6})*\s*", text):
        raise Unreadable(f'"{text}" is not a list of faces.', "Write the faces like 5,2,6.")
    return [int(face) for face in re.findall("[0-9]+", text)]


class Dice:
    """The dice for one command. They record every roll, and advance `position` as they go."""

    def __init__(
        self,
        position: DicePosition,
        typed: Sequence[int] = (),
        *,
        ask: Ask | None = None,
        real: bool = False,
    ) -> None:
        self.position = position
        self.rolls: list[Roll] = []
        self.asked = False
        self.total: int | None = None
        self._kept_total: int | None = None
        self._typed = deque(typed)
        self._kept: deque[Roll] = deque()
        self._ask = ask
        self._began_typed = bool(typed)
        self._real = real

    def keep(self, rolls: Sequence[Roll], total: int | None) -> None:
        """Take over the dice of a command that is being amended, to be used in the same order."""
        self._kept.extend(roll._replace(faces=(face,)) for roll in rolls for face in roll.faces)
        self._kept_total = total

    def roll(
        self, purpose: str, sides: int, number: int = 1, *, about: str = "", secret: bool = False
    ) -> tuple[int, ...]:
        if sides == 0:  # the foot of the dice chain: nothing to throw
            return (0,) * number
        kept: list[Roll] = []
        while len(kept) < number and self._kept and self._kept[0].sides == sides:
            kept.append(self._kept.popleft())
        faces = tuple(die.faces[0] for die in kept)
        if kept:
            self.rolls.append(Roll(purpose, sides, faces, kept[0].source, secret))
        if len(faces) < number:
            fresh, source = self._throw(Request(purpose, about, number - len(faces), sides), secret)
            self.rolls.append(Roll(purpose, sides, fresh, source, secret))
            faces += fresh
        return faces

    def d6(self, purpose: str, *, about: str = "", secret: bool = False) -> int:
        return self.roll(purpose, 6, about=about, secret=secret)[0]

    def total_given(self, typed: int | None) -> int | None:
        """A roll that came already added up, to this command or to the one that it amends."""
        self.total = self._kept_total if typed is None else typed
        return self.total

    def pick(self, options: Sequence[T]) -> T:
        """One of the options, each as likely as the next. No future order is ever stored."""
        return options[self._seeded("picks", len(options))]

    @property
    def spare(self) -> list[Roll]:
        """Kept dice that were not needed. The next amendment may want them."""
        return list(self._kept)

    def refuse_leftovers(self) -> None:
        if self._typed:
            used = sum(len(roll.faces) for roll in self.rolls)
            raise UmpireError(
                f"This needed {counted(used, 'die', 'dice')}, and was given "
                f"{used + len(self._typed)}. Left over: {', '.join(map(str, self._typed))}.",
                "Give only the faces that are needed. A miss or an early stop needs fewer.",
            )

    def _throw(self, request: Request, secret: bool) -> tuple[tuple[int, ...], Source]:
        faces: Sequence[int] | None = None
        if self._typed:
            faces = [self._typed.popleft() for _ in range(min(request.number, len(self._typed)))]
        elif self._ask and (self._began_typed or (self._real and not secret)):
            self.asked = True
            faces = self._ask(request)
        if faces is not None:
            request.check(faces)
            return tuple(faces), "typed"
        stream = "secret" if secret else "open"
        return tuple(
            self._seeded(stream, request.sides) + 1 for _ in range(request.number)
        ), "rolled"

    def _seeded(self, stream: str, size: int) -> int:
        # Seeding afresh for each number makes the millionth as cheap as the first. Python keeps
        # both seeding from text and `random()` the same from version to version.
        step = getattr(self.position, stream)
        setattr(self.position, stream, step + 1)
        return int(Random(f"{self.position.seed}/{stream}/{step}").random() * size)
