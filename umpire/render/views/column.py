"""A fixed number of lines, shared out among parts in the order that they ask."""

from collections.abc import Sequence

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment

Lines = list[list[Segment]]


class Column:
    """A part may ask again in a fuller form, and keeps its old one if that does not fit."""

    def __init__(self, console: Console, options: ConsoleOptions, width: int, height: int) -> None:
        self._console, self._options = console, options.update(width=width, height=None)
        self.width, self.height = width, height
        self._parts: dict[str, Lines] = {}

    def room(self, part: str = "") -> int:
        """The lines that are free, with any that this part has already."""
        return self.height - sum(len(it) for name, it in self._parts.items() if name != part)

    def render(self, content: RenderableType) -> Lines:
        return self._console.render_lines(content, self._options)

    def put(self, part: str, lines: Lines) -> None:
        self._parts[part] = lines[: self.room(part)]

    def offer(self, part: str, content: RenderableType, most: int | None = None) -> bool:
        """Takes all of it or none."""
        lines = self.render(content)
        if fits := len(lines) <= min(self.room(part), self.height if most is None else most):
            self.put(part, lines)
        return fits

    def squeeze(self, part: str, content: RenderableType, most: int | None = None) -> None:
        """Takes as much as fits, and shows that there is more."""
        lines, room = (
            self.render(content),
            min(self.room(part), self.height if most is None else most),
        )
        if len(lines) > room > 0:
            lines[room - 1] = self._trailing_off(lines[room - 1])
        self.put(part, lines[: max(0, room)])

    def lines(self, order: Sequence[str]) -> Lines:
        return [row for part in order for row in self._parts.get(part, [])]

    def _trailing_off(self, row: list[Segment]) -> list[Segment]:
        words = "".join(it.text for it in row).rstrip()
        while Segment(words).cell_length > self.width - 2 and words:
            words = words.rpartition(" ")[0].rstrip()
        kept = Segment.adjust_line_length(row, Segment(words).cell_length)
        return Segment.adjust_line_length([*kept, Segment(" …")], self.width)
