"""A JSON Schema for scenario files, made from the models, for editors to complete against."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from umpire.play.setup.spec import Scenario
from umpire.rules.book import Rules
from umpire.storage.scenarios.scenario_file import default_rules


class _NoTitlesOrDefaults(GenerateJsonSchema):
    """A model's defaults are parsed values, such as 6 for d6, and not what an author types."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])


def _offer(schema: dict[str, Any], model: str, field: str, words: list[str]) -> None:
    """Suggest the usual words, and still allow those that a scenario's rules add."""
    properties = schema["$defs"][model]["properties"] if model else schema["properties"]
    about = {key: value for key, value in properties[field].items() if key == "description"}
    properties[field] = {**about, "anyOf": [{"enum": words}, {"type": "string"}]}


def scenario_schema() -> dict[str, Any]:
    schema = Scenario.model_json_schema(schema_generator=_NoTitlesOrDefaults)
    changes = Rules.model_json_schema(schema_generator=_NoTitlesOrDefaults)
    for part in (changes, *changes["$defs"].values()):
        part.pop("required", None)  # `rules:` needs only what it changes
    schema["$defs"] = changes.pop("$defs") | schema["$defs"]
    schema["properties"]["rules"] = changes
    schema["properties"]["hours"]["anyOf"].append({"type": "number"})
    rules = default_rules()
    _offer(schema, "", "season", [*rules.seasons])
    _offer(schema, "UnitSpec", "type", [*rules.unit_types])
    _offer(schema, "UnitSpec", "size", [*rules.sizes])
    _offer(schema, "UnitSpec", "quality", [*rules.hit_table])
    _offer(schema, "UnitSpec", "weapon", [*rules.weapons])
    _offer(schema, "GeneralSpec", "ability", [*rules.cards.ability])
    _offer(schema, "PartySpec", "terrain", [*rules.travel.terrain])
    return {"$schema": GenerateJsonSchema.schema_dialect, **schema}
