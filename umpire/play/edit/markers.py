"""Markers as a field that `set` can correct: a member's conditions, and anybody's markers."""

import re

from umpire.core.errors import UmpireError
from umpire.core.names import same
from umpire.play.edit import fields
from umpire.play.edit.fields import EditableField
from umpire.play.markers import applies, marking
from umpire.play.state.game import Subject
from umpire.play.state.play import Play
from umpire.rules.steps import MarkerSpec

_COUNTED = re.compile(r"([^,]+?) +[×xX]([0-9]{1,2})(?= *(?:,|$))")  # as they are shown: pin ×2


def _stack_to(play: Play, subject: Subject, name: str, count: int) -> None:
    stack = next(it for it in applies.markers_on(play.game, subject) if same(it.name, name))
    if count > 1 and not play.game.rules_of(stack.markers[-1]).stacks:
        raise UmpireError(f"{stack.name} does not stack.", "Give it no number.")
    for _ in range(stack.times, count):
        marking.mark(play, marking.MarkAction([subject.id], MarkerSpec(name=name)))
    for _ in range(count, stack.times):
        marking.take_off(play, subject.id, name)


def of_markers(play: Play, subject: Subject) -> EditableField:
    def borne() -> list[str]:
        return [each.name for each in applies.markers_on(play.game, subject)]

    def put(text: str) -> None:
        before, counts = borne(), dict(_COUNTED.findall(text.lstrip("+")))
        after = fields.items()(_COUNTED.sub(r"\1", text), before)
        for name in before:
            if name not in after:
                marking.take_off(play, subject.id, name, whole_stack=True)
        for name in after:
            if name not in before:
                marking.mark(play, marking.MarkAction([subject.id], MarkerSpec(name=name)))
        for name, count in counts.items() if not text.startswith("-") else ():
            _stack_to(play, subject, name.strip(), int(count))

    def show() -> str:
        return fields.shown([each.reason for each in applies.markers_on(play.game, subject)])

    return EditableField(show, put, secret=True)  # marking says for itself what may be known
