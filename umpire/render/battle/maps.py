"""The referee's map and its legend, for a panel."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from rich.console import RenderableType
from rich.text import Text

from umpire.core.grid import Area
from umpire.play.views.counters import MapView
from umpire.render.battle.map_cells import SHADE
from umpire.render.battle.map_drawing import Drawing
from umpire.render.battle.map_legend import legend_items
from umpire.render.kit import Fitted, flow, prose

_MOST_SCREENS = 3  # of scrolling, before a part is more use than the whole
_OTHER_LINES, _LEGEND_LETTERS = 4, 360  # the frame and the next prompt, and a usual legend


class Framing(NamedTuple):
    """What to shade, and which part to draw of a map that is far too big."""

    height: int = 24
    shaded: Collection[Area] = ()
    middle: Area | None = None
    extent: Literal["fitting", "whole", "one screen"] = "fitting"


_PLAIN = Framing()


def _drawing(view: MapView, width: int, framing: Framing) -> Drawing:
    drawing = Drawing(view, framing.shaded)
    room = framing.height - _OTHER_LINES - _LEGEND_LETTERS // width
    most = room if framing.extent == "one screen" else _MOST_SCREENS * framing.height
    if framing.extent != "whole" and drawing.height(width) > most:
        drawing.crop(width, room, framing.middle)
    return drawing


def drawn_map(view: MapView, framing: Framing = _PLAIN) -> Fitted:
    return Fitted(lambda width: _drawing(view, width, framing).lines(width))


def legend(view: MapView, framing: Framing = _PLAIN, shading: str = "") -> list[RenderableType]:
    def lay_out(width: int) -> Iterator[RenderableType]:
        drawing = _drawing(view, width, framing)
        items = legend_items(drawing)
        if framing.shaded:
            rest = sum(not drawing.window.holds(area) for area in framing.shaded)
            items.append(
                Text(f"{SHADE} {shading}" + (f", and {rest} more outside" if rest else ""))
            )
        yield flow(items)
        if not drawing.is_whole:
            yield prose(
                "`map --around UNIT_OR_AREA` shows another part, and `map --all` the whole."
            )

    return [Fitted(lay_out)]
