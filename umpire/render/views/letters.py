"""Large letters that can be read across a room, five dots high."""

import textwrap

from umpire.core.names import fold

_PICTURES = {
    "abcdefghijklmnopqr": """
        .#. ##. .## ##. ### ### .### #.# ### ..# #.# #.. #...# #..# .##. ##. .##. ##.
        #.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.## ##.# #..# #.# #..# #.#
        ### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.# #.## #..# ##. #..# ##.
        #.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...# #..# #..# #.. #.## #.#
        #.# ##. .## ##. ### #.. .### #.# ### .#. #.# ### #...# #..# .##. #.. .### #.#""",
    "stuvwxyz0123456789: ": """
        .## ### #.# #.# #...# #.# #.# ### ### .#. ### ### #.# ### ### ### ### ### . .
        #.. .#. #.# #.# #...# #.# #.# ..# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# # .
        .#. .#. #.# #.# #.#.# .#. .#. .#. #.# .#. ### .## ### ### ### ..# ### ### . .
        ..# .#. #.# #.# ##.## #.# .#. #.. #.# .#. #.. ..# ..# ..# #.# .#. #.# ..# # .
        ##. .#. ### .#. #...# #.# .#. ### ### ### ### ### ..# ### ### .#. ### ### . .""",
}
_GLYPHS = {
    letter: [row.split()[place] for row in picture.strip().splitlines()]
    for letters, picture in _PICTURES.items()
    for place, letter in enumerate(letters)
}
_HALF_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
_WIDEST_LETTER = 5


def _dots(letters: str) -> list[str]:
    return [".".join(_GLYPHS[letter][row] for letter in letters) for row in range(5)]


def _half_size(letters: str) -> list[str]:
    """Two rows of dots to a line of text."""
    dots = [*_dots(letters), "." * len(_dots(letters)[0])]
    pairs = (zip(dots[row], dots[row + 1], strict=True) for row in (0, 2, 4))
    return ["".join(_HALF_BLOCKS[upper + lower] for upper, lower in pair) for pair in pairs]


def large(text: str, width: int, height: int) -> list[str]:
    """Lines that spell the text, or none if there is no room or this alphabet lacks a letter."""
    letters = ":".join(map(fold, text.split(":")))
    if any(letter not in _GLYPHS for letter in letters) or width < _WIDEST_LETTER:
        return []
    dots = _dots(letters)
    if 2 * len(dots[0]) <= width and len(dots) <= height:
        return [row.replace("#", "██").replace(".", "  ") for row in dots]
    parts = [letters] if len(dots[0]) <= width else textwrap.wrap(letters, width // _WIDEST_LETTER)
    rows = [row for part in parts[:2] for row in _half_size(part)]
    return rows if len(rows) <= height else []
