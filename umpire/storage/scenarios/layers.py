"""Rules, laid one file over another."""

import os
from pathlib import Path
from typing import Any

from umpire.core import limits
from umpire.core.errors import UmpireError
from umpire.core.names import same
from umpire.play.setup.spec import Fault
from umpire.rules.book import Rules
from umpire.storage.scenarios import bundled, contents, text_file
from umpire.storage.scenarios.faults import FaultyFile, Finding, in_order
from umpire.storage.scenarios.reading import TreeFile, YamlFile
from umpire.storage.scenarios.slips import Slip
from umpire.storage.scenarios.yaml_tree import Node, Pair

AT_THE_TOP = ("markers", "tables", "foes")
"""Rules that may also stand at the top of a scenario."""


def under(root: Node, key: str) -> Node | None:
    return next((pair.value for pair in root.pairs or () if same(pair.key, key)), None)


def rules_in(root: Node) -> Node:
    """Those under `rules:`, with those that may also stand beside it."""
    own = under(root, "rules") or Node(root.line)
    beside = [it for it in root.pairs or () if any(same(it.key, key) for key in AT_THE_TOP)]
    if not beside or not (own.empty or own.pairs):
        return own
    return own._replace(pairs=[*(own.pairs or ()), *beside])


def _as_rules(tables: Node) -> Node:
    return Node(tables.line, pairs=[Pair("tables", tables.line, tables)])


def _drop_its_old_shape(table: dict[str, Any], before: dict[str, Any]) -> None:
    """A table has `results` or `columns`, so giving it the one takes away the other."""
    for old, new in (("results", "columns"), ("columns", "results")):
        if table.get(new) and not before.get(new) and table.get(old) == before.get(old):
            table[old] = []


def _lists_files(pair: Pair) -> bool:
    return same(pair.key, "tables") and pair.value.pairs is None


class Layers:
    def __init__(self, base: Rules) -> None:
        self.rules = base
        self.findings: list[Finding] = []
        self.sources: list[TreeFile] = []
        self._opened: list[str] = []

    def lay(self, source: TreeFile, node: Node) -> None:
        """Tables from files come first, so that the file which lists them may change them."""
        listed = [pair.value for pair in node.pairs or () if _lists_files(pair)]
        written = []
        for each in (item for value in listed for item in value.items or [value]):
            if each.pairs is not None:
                written += each.pairs
            elif not each.empty:
                self._lay_listed(source, each)
        self.sources.append(source)
        if written:
            self._read(source, _as_rules(Node(written[0].line, pairs=written)))
        if listed:
            node = node._replace(pairs=[it for it in node.pairs or () if not _lists_files(it)])
        if not node.empty or node is source.root:
            self._read(source, node)

    def _read(self, source: TreeFile, node: Node) -> None:
        before = self.rules.model_dump(mode="json")
        data = source.read(node, Rules, ("rules",), before)
        for name, table in data.get("tables", {}).items():
            _drop_its_old_shape(table, before["tables"].get(name, {}))
        self.rules = source.validate(Rules, data, ("rules",)) or self.rules
        for place, message, hint in self.rules.contradictions():
            source.fault(("rules", *place), message, hint)

    def _lay_listed(self, source: TreeFile, item: Node) -> None:
        folder, text = Path(source.file).parent, item.text or ""
        for name in [text] if os.path.isfile(folder / text) else text.split(","):
            try:
                self.lay_file(bundled.beside(name.strip(), folder), once=True)
            except FaultyFile as faulty:
                self.findings += faulty.faults
            except UmpireError as error:
                source.note(Slip(item.line, error.message, error.hint, False))

    def lay_file(self, path: Path, *, once: bool = False) -> None:
        """A file of rules may have them at its top level, or under `rules:` as a scenario does."""
        if once and os.path.realpath(path) in self._opened:  # files may list each other
            return
        if once and len(self._opened) >= 2 * limits.RULES_FILES:
            message = f"There are more than the limit of {2 * limits.RULES_FILES} files of rules."
            raise UmpireError(message, "Put several tables in one file.")
        self._opened.append(os.path.realpath(path))
        text = text_file.read_text(path, self.findings)
        if not contents.is_yaml(path, text):
            from umpire.storage.tables.table_file import read_tables

            tables = read_tables(path, text, self.findings)
            self._replace_tables(TreeFile(str(path), tables, self.findings), tables)
            return
        source = YamlFile(path, self.findings, text)
        if bare := contents.bare_tables(source.root, path.stem):
            self.lay(source, _as_rules(bare))
        else:
            self.lay(source, rules_in(source.root) if under(source.root, "rules") else source.root)

    def _replace_tables(self, source: TreeFile, tables: Node) -> None:
        """Such a file has only dice and rows, so a table of the same name keeps the rest."""
        data = source.read(_as_rules(tables), Rules, ("rules",))
        rules = self.rules.model_dump(mode="json")
        for name, table in data.get("tables", {}).items():
            blank: dict[str, object] = {"dice": None, "results": [], "columns": []}
            rules["tables"][name] = rules["tables"].get(name, {}) | blank | table
        self.sources.append(source)
        self.rules = source.validate(Rules, rules, ("rules",)) or self.rules

    def add_what_is_lacking(self, source: TreeFile, node: Node) -> None:
        """Entries such as types of unit, where the rules have none of that name."""
        pairs = []
        for pair in node.pairs or ():
            known = getattr(self.rules, pair.key, None)
            entries = (
                [it for it in pair.value.pairs or () if it.key not in known]
                if isinstance(known, dict)
                else []
            )
            pairs += [pair._replace(value=pair.value._replace(pairs=entries))] if entries else []
        if pairs:
            self._read(source, node._replace(pairs=pairs))

    def finish(self, faults: list[Fault]) -> list[str]:
        """Each fault is put to the last file that wrote its place. Returns the warnings."""
        for fault in faults:
            source = max(reversed(self.sources), key=lambda each: each.depth_of(fault.place))
            source.further_fault(*fault)
        if not all(finding.warning for finding in self.findings):
            raise FaultyFile(self.findings)
        return [str(finding) for finding in in_order(self.findings)]
