"""Loading a scenario and its rules: the defaults, then `house_rules`, then its own `rules:`."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from umpire.core.dice import fresh_seed
from umpire.core.errors import UmpireError
from umpire.core.names import same
from umpire.play.setup.context import Context, refuse_faults
from umpire.play.setup.references import check_references
from umpire.play.setup.spec import Fault, Scenario
from umpire.play.setup.start import lay_out
from umpire.play.state.game import Game
from umpire.play.text.synonyms import word_for
from umpire.rules.book import Rules
from umpire.storage.scenarios import bundled
from umpire.storage.scenarios.faults import FaultyFile, Finding
from umpire.storage.scenarios.reading import YamlFile
from umpire.storage.scenarios.yaml_tree import Node

DEFAULT_RULES = Path(__file__).with_name("default_rules.yaml")
AT_THE_TOP = ("markers", "tables", "foes")
"""Rules that may also stand at the top of a scenario."""


class Loaded(NamedTuple):
    scenario: Scenario
    game: Game  # laid out, but not begun
    warnings: list[str]


@cache
def default_rules() -> Rules:
    source = YamlFile(DEFAULT_RULES, [])
    rules = Rules.model_validate(source.read(source.root, Rules, ("rules",)))
    _warnings(source.findings)
    return rules


def _under(root: Node, key: str) -> Node | None:
    return next((pair.value for pair in root.pairs or () if same(pair.key, key)), None)


def _rules_in(root: Node) -> Node:
    """Those under `rules:`, with those that may also stand beside it."""
    own = _under(root, "rules") or Node(root.line)
    beside = [it for it in root.pairs or () if any(same(it.key, key) for key in AT_THE_TOP)]
    if not beside or not (own.empty or own.pairs):
        return own
    return own._replace(pairs=[*(own.pairs or ()), *beside])


class _Layers:
    """Rules, laid one file over another."""

    def __init__(self, base: Rules) -> None:
        self.rules = base
        self.findings: list[Finding] = []
        self._files: list[YamlFile] = []

    def lay(self, source: YamlFile, node: Node) -> None:
        self._files.append(source)
        if node.empty and node is not source.root:
            return
        data = source.read(node, Rules, ("rules",), self.rules.model_dump(mode="json"))
        self.rules = source.validate(Rules, data, ("rules",)) or self.rules
        for place, message, hint in self.rules.contradictions():
            source.fault(("rules", *place), message, hint)

    def lay_file(self, path: Path) -> None:
        """A file of rules may have them at its top level, or under `rules:` as a scenario does."""
        source = YamlFile(path, self.findings)
        self.lay(source, _rules_in(source.root) if _under(source.root, "rules") else source.root)

    def finish(self, faults: list[Fault]) -> list[str]:
        """Each fault is put to the last file that wrote its place. Returns the warnings."""
        for fault in faults:
            source = max(reversed(self._files), key=lambda each: each.depth_of(fault.place))
            source.further_fault(*fault)
        return _warnings(self.findings)


def _warnings(findings: list[Finding]) -> list[str]:
    if not all(finding.warning for finding in findings):
        raise FaultyFile(findings)
    return [str(finding) for finding in sorted(set(findings))]


def load_rules(name: str, game: Game) -> tuple[Rules, list[str]]:
    """A pack or a file, laid over the rules in force."""
    layers = _Layers(game.rules)
    layers.lay_file(bundled.locate_rules(name, Path()))
    context = Context(layers.rules)
    check_references(context, game.model_copy(update={"rules": layers.rules}))
    known = Context(game.rules)
    check_references(known, game)  # a unit may have been removed since, and that is no new fault
    return layers.rules, layers.finish([it for it in context.faults if it not in known.faults])


def _house_rules(source: YamlFile, scenario: Scenario, folder: Path) -> list[str]:
    written = _under(source.root, "house_rules")
    has_a_comma = written and written.text and os.path.isfile(folder / written.text)
    return [written.text] if written and written.text and has_a_comma else scenario.house_rules


def load_scenario(path: Path, seed: int | None = None, **overrides: object) -> Loaded:
    """Raises FaultyFile with every fault. `overrides` replace keys of the scenario."""
    layers = _Layers(default_rules())
    source = YamlFile(path, layers.findings)
    scenario = source.validate(Scenario, source.read(source.root, Scenario))
    for number, name in enumerate(_house_rules(source, scenario, path.parent) if scenario else ()):
        try:
            layers.lay_file(bundled.locate_rules(name, path.parent))
        except FaultyFile as faulty:
            layers.findings += faulty.faults
        except UmpireError as error:
            source.fault(("house_rules", number), error.message, error.hint)
    layers.lay(source, _rules_in(source.root))
    if scenario is None:
        raise FaultyFile(layers.findings)
    scenario = with_overrides(scenario, layers.rules, overrides)
    game, faults = lay_out(scenario, layers.rules, fresh_seed() if seed is None else seed)
    return Loaded(scenario, game, layers.finish(faults))


def with_overrides(scenario: Scenario, rules: Rules, overrides: dict[str, object]) -> Scenario:
    given = {key: value for key, value in overrides.items() if value is not None}
    if "season" in given:  # checked here, so that the file is not blamed for it
        given["season"] = word_for(str(given["season"]), rules.seasons, "a season")
    return scenario.model_copy(update=given)


def improvise(scenario: Scenario, seed: int | None = None, **overrides: object) -> Loaded:
    """A scenario that was typed on the command line, and has no file."""
    scenario = with_overrides(scenario, default_rules(), overrides)
    game, faults = lay_out(scenario, default_rules(), fresh_seed() if seed is None else seed)
    return Loaded(scenario, game, refuse_faults(faults))
