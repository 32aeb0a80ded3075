"""YAML as a tree in which every scalar is still text and every value knows its line.

PyYAML's own loaders would read 18:30 as 1110 and No as false, keep only the last of two equal
keys, and expand aliases without limit.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from umpire.core import limits
from umpire.storage.scenarios.faults import FaultyFile, Finding


class Pair(NamedTuple):
    key: str
    line: int
    value: "Node"
    merged: bool = False  # it came from a `<<`, so the mapping's own key wins


class Node(NamedTuple):
    """A scalar, a list or a mapping. With none of the three it is an empty value."""

    line: int
    text: str | None = None
    items: "list[Node] | None" = None
    pairs: list[Pair] | None = None
    size: int = 1  # with its aliases written out

    @property
    def empty(self) -> bool:
        return self.text is None and self.items is None and self.pairs is None


_CURLY = re.compile(r"(?:[“„”]([^“”\n]*)[”“]|‘([^‘\n]*?)’)(?= *(?:[,\]}\n\x00]|:\s| #))")
_CLINGING_COMMENT = re.compile(r"(?: | +(?=#[0-9]))(#[^\s#].*)")  # as in Battery #2


class _Loader(yaml.BaseLoader):
    def scan_plain(self) -> Any:
        """A word processor's curly quotes count as quotes."""
        curly = _CURLY.match(self.buffer, self.pointer)
        if not curly:
            return super().scan_plain()
        start = self.get_mark()
        self.forward(len(curly[0]))
        return yaml.ScalarToken(curly[1] or curly[2] or "", False, start, self.get_mark(), '"')

    def scan_flow_scalar(self, style: Any) -> Any:
        start = self.get_mark()
        try:
            return super().scan_flow_scalar(style)
        except (ValueError, OverflowError):  # an escape such as \U99999999
            raise yaml.scanner.ScannerError(
                None, None, "an escape is no character", start
            ) from None


class _Composer:
    def __init__(self, text: str, file: str) -> None:
        self.warnings: list[Finding] = []
        self._text, self._file = text, file
        self._events: Iterator[Any] = yaml.parse(text, _Loader)
        self._anchors: dict[str, Node] = {}
        self._size = 0

    def document(self) -> Node:
        try:
            roots = [
                self._node(next(self._events), 1)
                for event in self._events
                if isinstance(event, yaml.DocumentStartEvent)
            ]
        except yaml.MarkedYAMLError as error:
            raise self._syntax_fault(error) from None
        roots = [root for root in roots if not root.empty]
        if len(roots) > 1:
            raise self._fault(
                roots[1].line, "A second document begins here.", "Take out the `---` above."
            )
        return roots[0] if roots else Node(1)

    def _node(self, event: Any, depth: int) -> Node:
        line, size_before = event.start_mark.line + 1, self._size
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._fault(
                    line,
                    f"Nothing above is marked &{event.anchor}.",
                    "If the * is part of a name, put the name in quotes.",
                )
            return self._counted(self._anchors[str(event.anchor)])
        if depth > limits.SCENARIO_DEPTH:
            raise self._fault(
                line,
                f"This is nested past the limit of {limits.SCENARIO_DEPTH} levels.",
                "Check the brackets.",
            )
        self._counted(Node(line))
        if isinstance(event, yaml.ScalarEvent):
            node = Node(line, self._scalar(event))
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(line, items=list(self._children(depth)))
        else:
            children = self._children(depth)
            written = zip(children, children, strict=True)  # a key, then its value
            node = Node(line, pairs=[pair for both in written for pair in self._pairs(*both)])
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:str"):
            raise self._fault(
                line, "A value begins with a tag (!).", "Take it out, or put the value in quotes."
            )
        if event.anchor:
            self._anchors[event.anchor] = node._replace(size=self._size - size_before)
        return node

    def _children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield self._node(event, depth + 1)

    def _counted(self, node: Node) -> Node:
        self._size += node.size
        if self._size > limits.SCENARIO_VALUES:
            message = (
                "With its aliases written out, the file is over the limit of "
                f"{limits.SCENARIO_VALUES:,} values."
            )
            raise self._fault(node.line, message, "Use fewer.")
        return node

    def _pairs(self, key: Node, value: Node) -> list[Pair]:
        if key.text is None:
            raise self._fault(key.line, "A key must be a word.", "Write `key: value`.")
        if key.text != "<<":
            return [Pair(key.text, key.line, value)]
        return [
            pair._replace(merged=True)
            for source in value.items or [value]
            for pair in source.pairs or ()
        ]

    def _scalar(self, event: Any) -> str | None:
        text: str = event.value.strip()
        if event.style:
            return text or None
        if comment := _CLINGING_COMMENT.match(self._text, event.end_mark.index):
            whole = f"{text} {comment[1].strip()}".strip()
            message = f"`{comment[1].strip()}` was read as a comment."
            hint = f'If it is part of the value, write "{whole}" in quotes.'
            self.warnings.append(Finding(self._file, event.end_mark.line + 1, message, hint, True))
        return None if text in ("", "~", "null") else text

    def _fault(self, line: int, message: str, hint: str) -> FaultyFile:
        return FaultyFile([Finding(self._file, line, message, hint)])

    def _syntax_fault(self, error: yaml.MarkedYAMLError) -> FaultyFile:
        problem, context = error.problem or "", error.context or ""
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        began = error.context_mark.line + 1 if error.context_mark else line
        hint = "Check that the line is indented like its neighbours."
        if "mapping values" in problem:
            hint = (
                'Put a value that holds ": " in quotes, and check the indenting and colons here '
                "and above."
            )
        elif "escape" in problem:
            hint = "Put a value that holds a backslash in 'single quotes'."
        elif "flow" in context or "quoted" in context:
            line = began
            hint = "Close the bracket or quote that opens here, and put commas between items."
        elif "simple key" in context:
            line, hint = began, "Write `key: value`, with a space after the colon."
        elif "'`'" in problem:
            hint = "Take out any ``` lines from round the file, or put the value in quotes."
        elif "cannot start" in problem or "alias" in context or "anchor" in context:
            hint = "Put the value in quotes."
        return self._fault(line, f"This is not valid YAML: {problem}.", hint)


def parse(text: str, file: str, findings: list[Finding]) -> Node:
    if control := yaml.reader.Reader.NON_PRINTABLE.search(text):
        message = f"The line holds the control character U+{ord(control[0]):04X}."
        raise FaultyFile(
            [Finding(file, text.count("\n", 0, control.start()) + 1, message, "Take it out.")]
        )
    indented = re.search(r"^ *\t[ \t]*[^\s#]", text, re.MULTILINE)
    readings, faults = [], []
    for width in (2, 4, 8) if indented else (2,):  # a tab is as wide as its author's editor made it
        composer = _Composer(_without_tabs(text, width), file)
        try:
            readings.append((composer.document(), composer.warnings))
        except FaultyFile as fault:
            faults.append(fault)
    if indented and (not readings or any(tree != readings[0][0] for tree, _ in readings)):
        line = text.count("\n", 0, indented.end()) + 1
        tab = Finding(
            file, line, "Tabs indent this file, and its shape is unclear.", "Indent with spaces."
        )
        raise FaultyFile([tab, *(faults[0].faults if not readings else ())])
    if not readings:
        raise faults[0]
    findings += readings[0][1]
    return readings[0][0]


def _without_tabs(text: str, width: int) -> str:
    lined_up = re.sub(
        r"^[ \t]*(?:-[ \t]+)*", lambda indent: indent[0].expandtabs(width), text, flags=re.MULTILINE
    )
    return lined_up.replace("\t", " ")
