"""Large letters that can be read across a room: three dots wide and five high."""

import textwrap

from umpire.core.names import fold

# Each digit is a row of three dots in binary, top row first.
_GLYPHS = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyz0123456789: ",
        """25755 65656 34443 65556 74647 74644 34553 55755 72227 11152 55655 44447 57755 65555
        25552 65644 25573 65655 34216 72222 55557 55552 55775 55255 55222 71247
        75557 26227 71747 71317 55711 74717 74757 71122 75757 75717 02020 00000""".split(),  # noqa: SIM905
        strict=True,
    )
)
_HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
LETTER_WIDTH = 4


def _dot(letter: str, row: int, column: int) -> bool:
    return row < 5 and column < 3 and bool(int(_GLYPHS[letter][row]) >> (2 - column) & 1)


def large(text: str, width: int) -> list[str]:
    """Lines that spell the text, or none if it has letters that this alphabet lacks."""
    letters = ":".join(map(fold, text.split(":")))
    if any(letter not in _GLYPHS for letter in letters) or width < LETTER_WIDTH:
        return []
    if len(letters) * 2 * LETTER_WIDTH <= width:  # room for dots twice the size
        return [
            "".join(
                "██" if _dot(letter, row, column) else "  "
                for letter in letters
                for column in range(LETTER_WIDTH)
            )
            for row in range(5)
        ]
    return [
        "".join(
            _HALF_BLOCKS[_dot(letter, row, column), _dot(letter, row + 1, column)]
            for letter in words
            for column in range(LETTER_WIDTH)
        )
        for words in textwrap.wrap(letters, width // LETTER_WIDTH)[:2]
        for row in (0, 2, 4)
    ]
