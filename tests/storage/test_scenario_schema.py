"""The schema, held to files as an editor reads them: by YAML 1.2, in which `yes` is text."""

import json
import re

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from tests.referee import PROJECT
from umpire.storage.scenarios import bundled
from umpire.storage.scenarios.scenario_file import DEFAULT_RULES
from umpire.storage.scenarios.schema import scenario_schema

EXAMPLES = {
    f"{page.name}-{number}": example
    for page in [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
    for number, example in enumerate(re.findall(r"(?s)```yaml\n(.*?)```", page.read_text("utf-8")))
}
PARTY = "party: {members: [Ada]}\n"
TABLES = [
    "loot.txt",
    "[loot.txt]",
    "{a: [x, Nothing, 3]}",
    "{a: 'x, y'}",
    "{a: [1-3 x, 4-6 y]}",
    "{a: [1-3: x, 4-6: {text: y, then: rations 1}]}",
    "{a: [{roll: 1, text: x}, {weight: 5, text: y}]}",
    "{a: {3 or less: x, 4+: {text: y, then: [{rations: -1}]}}}",
    "\n  a: |\n    1-3 x\n    4-6 y",
    "{a: {Dice: 2d6, due: loss, natural: {12: z}, modifiers: {elite: +1}, results: {2-12: x}}}",
    "{a: {columns: {'1:1': [x, y], '2:1': {1: x, 2: y}, '3:1': {results: [x, y]}}}}",
    "{a: {columns: [{name: left, results: {1: x, 2: y}}]}}",
]


@pytest.fixture(scope="module")
def schema():
    made = scenario_schema()
    Draft202012Validator.check_schema(made)
    return Draft202012Validator(made)


def read(text):
    return json.loads(json.dumps(YAML(typ="safe", pure=True).load(text)))  # JSON's keys are text


@pytest.mark.parametrize("name", bundled.scenarios())
def test_each_bundled_scenario_fits(schema, name):
    schema.validate(read(bundled.scenarios()[name].read_text("utf-8")))


def test_the_default_rules_fit(schema):
    schema.validate({"name": "A", "rules": read(DEFAULT_RULES.read_text("utf-8"))})


@pytest.mark.parametrize("where", EXAMPLES)
def test_each_example_in_the_docs_fits_as_a_scenario_or_as_rules(schema, where):
    example = read(EXAMPLES[where])
    if not schema.is_valid({"name": "A", "rules": example}):
        schema.validate({"name": "A"} | example)


@pytest.mark.parametrize(
    "text",
    [
        f"name: 1815\nencounter: Yes\nbad_weather: off\nvariable_end: 1\nstart: 1400\n{PARTY}",
        f"NAME: A\nBad Weather: no\nstart-time: 2pm\nactivation: Cards\n{PARTY}",
        f"name: A\nmap:\nrules:\nevents: ~\ndays: ''\n{PARTY}",
        "name: A\nhours: 2.5\nsides: [{name: true, units: Guards}, {name: B, units: [010, ~]}]",
        "name: A\nmap: {size: 8, grid: hexes, terrain: {woods: A1}}\nsides: [Red, Blue]",
        "name: A\nparty:\n  rations: '4'\n  members:\n  - {name: Al, atk: 8, defense: heavy}",
        "name: A\nparty:\n  members:\n  - name: Al\n    skills: locks, traps\n    gear: none",
        f"name: A\n{PARTY}encounters: [{{name: Elk, number: 3}}]",
        f"name: A\n{PARTY}rules: {{weapons: {{mg: {{max_hits: none}}}}, two_handed: pike}}",
        "name: A\nmap: {size: 8}\nsides: [B, {name: A, units: [{name: G, count: 2, at: [A1,A2]}]}]",
        "name: A\nsides: [{name: A, roster: army.csv}, {name: B, units: [4 x Cavalry]}]",
        "name: A\nroster: {file: army.csv, columns: {Unit: name}}",
        *(f"name: A\n{PARTY}tables: {tables}" for tables in TABLES),
        f"name: A\n{PARTY}rules: {{tables: [loot.txt, {{a: [x, y]}}]}}",
    ],
)
def test_what_umpire_accepts_fits(ref, schema, text):
    ref.write("1 Gold\n2 Tin", "loot.txt")
    ref.write("Side,Unit\nA,Guards", "army.csv")
    ref(f"check {ref.write(text)}")
    schema.validate(read(text))


@pytest.mark.parametrize(
    "text",
    [
        PARTY,
        f"name: A\n{PARTY}seeson: winter",
        f"name: A\n{PARTY}encounter: perhaps",
        f"name: A\n{PARTY}days: 41",
        f"name: A\n{PARTY}days: many",
        f"name: A\n{PARTY}map: large",
        f"name: A\n{PARTY}traps: [{{name: Pit}}]",
        f"name: A\n{PARTY}rules: {{weapons: {{rifle: {{rnage: 3}}}}}}",
        f"name: A\n{PARTY}rules: {{wepons: {{}}}}",
        f"name: A\n{PARTY}tables: {{a: {{dcie: d2, results: [x, y]}}}}",
        f"name: A\n{PARTY}tables: {{a: {{1: {{txet: x}}, 2: y}}}}",
        f"name: A\n{PARTY}tables: {{a: {{results: {{low: x, high: y}}}}}}",
        "name: A\nsides: [{name: Red, units: [{name: Guards, qualty: elite}]}, Blue]",
    ],
)
def test_what_umpire_refuses_does_not_fit(ref, schema, text):
    ref.refused(f"check {ref.write(text)}")
    assert not schema.is_valid(read(text))
