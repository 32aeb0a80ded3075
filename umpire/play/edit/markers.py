"""Markers as a field that `set` can correct: a member's conditions, and anybody's markers."""

from umpire.play.edit import fields
from umpire.play.edit.fields import EditableField
from umpire.play.markers import applies, marking
from umpire.play.state.game import Subject
from umpire.play.state.play import Play
from umpire.rules.steps import MarkerSpec


def of_markers(play: Play, subject: Subject) -> EditableField:
    def borne() -> list[str]:
        return [each.name for each in applies.markers_on(play.game, subject)]

    def put(text: str) -> None:
        before = borne()
        after = fields.items()(text, before)
        for name in before:
            if name not in after:
                marking.take_off(play, subject.id, name, whole_stack=True)
        for name in after:
            if name not in before:
                marking.mark(play, marking.MarkAction([subject.id], MarkerSpec(name=name)))

    def show() -> str:
        return fields.shown([each.reason for each in applies.markers_on(play.game, subject)])

    return EditableField(show, put, secret=True)  # marking says for itself what may be known
