"""PyYAML's scanner, taught what YAML 1.2 allows and what word processors write."""

import re
from typing import Any

import yaml

_CURLY = re.compile(r"(?:[“„”]([^“”\n]*)[”“]|‘([^‘\n]*?)’)(?= *(?:[,\]}\n\x00]|:\s| #))")
_ANCHOR = re.compile(r"[&*]([^\s,\[\]{}\x00]*[^\s,\[\]{}\x00:])")
_MASK = "\x01"  # no file gets this far with a control character in it


class Scanner(yaml.BaseLoader):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._masked = self.buffer.replace("?", _MASK)

    def scan_plain(self) -> Any:
        """A word processor's curly quotes count as quotes."""
        curly = _CURLY.match(self.buffer, self.pointer)
        if not curly:
            return self._plain_with_questions()
        start = self.get_mark()
        self.forward(len(curly[0]))
        return yaml.ScalarToken(curly[1] or curly[2] or "", False, start, self.get_mark(), '"')

    def _plain_with_questions(self) -> Any:
        """Inside brackets PyYAML ends a value at a question mark, so it is shown none."""
        written, self.buffer = self.buffer, self._masked
        token = super().scan_plain()
        self.buffer, token.value = written, token.value.replace(_MASK, "?")
        return token

    def scan_anchor(self, token: Any) -> Any:
        """PyYAML allows no dot or accent in the name of an anchor."""
        anchor = _ANCHOR.match(self.buffer, self.pointer)
        if not anchor:
            return super().scan_anchor(token)  # type: ignore[no-untyped-call]
        start = self.get_mark()
        self.forward(len(anchor[0]))
        return token(anchor[1], start, self.get_mark())

    def scan_flow_scalar(self, style: Any) -> Any:
        start = self.get_mark()
        try:
            return super().scan_flow_scalar(style)
        except (ValueError, OverflowError):  # an escape such as \U99999999
            raise yaml.scanner.ScannerError(
                None, None, "an escape is no character", start
            ) from None
