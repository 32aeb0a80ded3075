"""Loading a scenario and its rules: the defaults, then `house_rules`, then its own `rules:`."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from umpire.core.dice import fresh_seed
from umpire.core.errors import UmpireError
from umpire.core.names import same
from umpire.play.setup.context import refuse_faults
from umpire.play.setup.spec import Scenario
from umpire.play.setup.start import lay_out
from umpire.play.state.game import Game
from umpire.play.text.synonyms import word_for
from umpire.rules.book import Rules
from umpire.storage.scenarios.faults import FaultyFile, Finding
from umpire.storage.scenarios.reading import YamlFile
from umpire.storage.scenarios.yaml_tree import Node

DEFAULT_RULES = Path(__file__).with_name("default_rules.yaml")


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


def _under_rules(root: Node) -> Node | None:
    return next((pair.value for pair in root.pairs or () if same(pair.key, "rules")), None)


def _changed(source: YamlFile, node: Node, base: Rules) -> Rules:
    data = source.read(node, Rules, ("rules",), base.model_dump(mode="json"))
    rules = source.validate(Rules, data, ("rules",)) or base
    for place, message, hint in rules.contradictions():
        source.fault(("rules", *place), message, hint)
    return rules


def _from_file(path: Path, base: Rules, findings: list[Finding]) -> Rules:
    """A file of rules may have them at its top level, or under `rules:` as a scenario does."""
    source = YamlFile(path, findings)
    return _changed(source, _under_rules(source.root) or source.root, base)


def _warnings(findings: list[Finding]) -> list[str]:
    if not all(finding.warning for finding in findings):
        raise FaultyFile(findings)
    return [str(finding) for finding in sorted(set(findings))]


def load_rules(path: Path, base: Rules) -> tuple[Rules, list[str]]:
    findings: list[Finding] = []
    rules = _from_file(path, base, findings)
    return rules, _warnings(findings)


def load_scenario(path: Path, seed: int | None = None, **overrides: object) -> Loaded:
    """Raises FaultyFile with every fault. `overrides` replace keys of the scenario."""
    findings: list[Finding] = []
    source = YamlFile(path, findings)
    scenario = source.validate(Scenario, source.read(source.root, Scenario))
    rules = default_rules()
    if scenario and scenario.house_rules:
        try:
            rules = _from_file(
                path.parent / scenario.house_rules.replace("\\", "/"), rules, findings
            )
        except FaultyFile as faulty:
            findings += faulty.faults
        except UmpireError as error:
            source.fault(("house_rules",), error.message, error.hint)
    if own := _under_rules(source.root):
        rules = _changed(source, own, rules)
    if scenario is None:
        raise FaultyFile(findings)
    scenario = with_overrides(scenario, rules, overrides)
    game, faults = lay_out(scenario, rules, fresh_seed() if seed is None else seed)
    for fault in faults:
        source.further_fault(*fault)
    return Loaded(scenario, game, _warnings(findings))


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
