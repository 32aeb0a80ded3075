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
from umpire.storage.scenarios.yaml_scanner import Scanner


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
    lines: tuple[str, ...] = ()  # of a scalar that has several, as written but for the indenting
    style: str = ""  # the quote, | or > that it begins with

    @property
    def empty(self) -> bool:
        return self.text is None and self.items is None and self.pairs is None


_CLINGING_COMMENT = re.compile(r"(?: | +(?=#[0-9]))(#[^\s#].*)")  # as in Battery #2
_NEARLY_A_MERGE = re.compile(r"(?:<+|>>+|«) *:? *\*\S+|<< *:.*")
_MERGE_HINT = "Write `<<: *name`, where `&name` marks some keys above."


class _Composer:
    def __init__(self, text: str, file: str) -> None:
        self.warnings: list[Finding] = []
        self._text, self._file = text, file
        self._events: Iterator[Any] = yaml.parse(text, Scanner)
        self._anchors: dict[str, Node] = {}
        self._unused: dict[str, Finding] = {}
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
        self.warnings += self._unused.values()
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
            self._unused.pop(str(event.anchor), None)
            return self._counted(self._anchors[str(event.anchor)])
        if depth > limits.SCENARIO_DEPTH:
            raise self._fault(
                line,
                f"This is nested past the limit of {limits.SCENARIO_DEPTH} levels.",
                "Check the brackets.",
            )
        self._counted(Node(line))
        if isinstance(event, yaml.ScalarEvent):
            node = Node(
                line, self._scalar(event), lines=self._lines(event), style=event.style or ""
            )
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(line, items=list(self._children(depth)))
        else:
            children = self._children(depth)
            in_twos = zip(children, children, strict=True)  # a key, then its value
            node = Node(line, pairs=[pair for both in in_twos for pair in self._pairs(*both)])
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:str"):
            raise self._fault(
                line, "A value begins with a tag (!).", "Take it out, or put the value in quotes."
            )
        if event.anchor:
            self._mark(event.anchor, node._replace(size=self._size - size_before))
        return node

    def _mark(self, anchor: str, node: Node) -> None:
        self._anchors[anchor] = node
        if node.items is None and node.pairs is None:  # it may be the start of a name, as in &Co.
            message = f"`&{anchor}` was read as a mark for `*{anchor}`, and left out of the value."
            hint = "If it is part of the value, put the value in quotes."
            self._unused[anchor] = Finding(self._file, node.line, message, hint, True)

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
        if re.fullmatch(r"<|<<<+|< <|>>|«", key.text):
            raise self._fault(key.line, f'"{key.text}" is not a key.', _MERGE_HINT)
        if key.text != "<<":
            return [Pair(key.text, key.line, value)]
        sources = value.items or [value]
        if any(source.pairs is None for source in sources):
            raise self._fault(key.line, "`<<` is given no keys to copy.", _MERGE_HINT)
        # The first of two equal keys wins, so a source's own come before those that it copied.
        return [
            pair._replace(merged=True)
            for source in sources
            for pair in sorted(source.pairs or (), key=lambda pair: pair.merged)
        ]

    def _lines(self, event: Any) -> tuple[str, ...]:
        written = self._text[event.start_mark.index : event.end_mark.index].split("\n")
        return tuple(map(str.strip, written)) if len(written) > 1 else ()

    def _scalar(self, event: Any) -> str | None:
        text: str = event.value.strip()
        if event.style:
            return text or None
        if _NEARLY_A_MERGE.fullmatch(text):
            raise self._fault(event.start_mark.line + 1, f'"{text}" copies nothing.', _MERGE_HINT)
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
        elif "flow" in context and line == began and re.search(r"got '[:\[{]'", problem):
            hint = 'Put commas between items, and quotes round a value with ": " or a bracket.'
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
    # A tab is as wide as its author's editor made it.
    tried = [_reading(text, file, width) for width in ((2, 4, 8) if indented else (2,))]
    readings = [each for each in tried if not isinstance(each, FaultyFile)]
    if indented and not (readings and all(_alike(each[0], readings[0][0]) for each in readings)):
        strict = _reading(text, file, None)  # YAML itself allows a tab in the text of a block
        if isinstance(strict, FaultyFile):
            line = text.count("\n", 0, indented.end()) + 1
            message = "Tabs indent this file, and its shape is unclear."
            others = tried[0].faults if not readings and isinstance(tried[0], FaultyFile) else []
            raise FaultyFile([Finding(file, line, message, "Indent with spaces."), *others])
        readings = [strict]
    elif not readings and isinstance(tried[0], FaultyFile):
        raise tried[0]
    root, warnings = readings[0]
    findings += warnings
    return root


def _reading(text: str, file: str, tab: int | None) -> tuple[Node, list[Finding]] | FaultyFile:
    """With no width for a tab, those that begin a line are left as they are."""

    def spaced(line: re.Match[str]) -> str:
        return (line[1].expandtabs(tab) if tab else line[1]) + line[2].replace("\t", " ")

    composer = _Composer(re.sub(r"(?m)^([ \t]*(?:-[ \t]+)*)(.*)", spaced, text), file)
    try:
        return composer.document(), composer.warnings
    except FaultyFile as fault:
        return fault


def _alike(one: Any, other: Any) -> bool:
    """Whether two trees differ in nothing but the spaces within their texts."""
    if isinstance(one, str) and isinstance(other, str):
        return one.split() == other.split()
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_alike, one, other))
    return bool(one == other)
