"""Rules that were checked when they were saved come back just as validating would give them."""

import json

import pytest
from pydantic import BaseModel

from tests.referee import PROJECT
from umpire.rules.book import Rules
from umpire.storage.saves import checked, game_file

SCENARIOS = sorted(path.stem for path in (PROJECT / "scenarios").glob("*.yaml"))
PACKS = sorted(path.stem for path in (PROJECT / "umpire/storage/scenarios/packs").glob("*.yaml"))


def with_types(value):
    """So that a list is not taken for a band, nor "3" for 3."""
    if isinstance(value, BaseModel):
        return type(value), with_types(vars(value))
    if isinstance(value, dict):
        return [(with_types(key), with_types(each)) for key, each in value.items()]
    if isinstance(value, list | tuple):
        return type(value), [with_types(each) for each in value]
    return type(value), value


@pytest.mark.parametrize(
    "commands",
    [[f"start {name}"] for name in SCENARIOS] + [["start", f"load-rules {it}"] for it in PACKS],
    ids=lambda commands: commands[-1],
)
def test_both_ways_agree_with_pydantic(ref, commands):
    ref(*commands)
    saved = ref.position["rules"]
    validated = Rules.model_validate(saved)
    assert checked.from_json(Rules, saved) == validated
    assert with_types(checked.from_json(Rules, saved)) == with_types(validated)
    assert json.dumps(checked.to_json(validated)) == json.dumps(saved)
    assert Rules.model_validate(validated.model_dump(mode="json")) == validated


def test_a_rule_that_is_set_to_nothing_does_not_go_back_to_its_default():
    class Some(BaseModel):
        usually_three: int | None = 3
        usually_none: int | None = None

    saved = checked.to_json(Some(usually_three=None))
    assert saved == {"usually_three": None}
    assert checked.from_json(Some, saved) == Some(usually_three=None)
    with pytest.raises(LookupError):
        checked.from_json(Some, {})


def test_rules_that_a_command_has_changed_are_checked_again(ref):
    ref("start")
    game = game_file.as_untouched_game(ref.position)
    game.rules.chits.ends_on = 7
    with pytest.raises(game_file.Damaged, match=r"rules\.chits\.ends_on"):
        game_file.as_position(game, ref.position)


def test_rules_that_were_edited_by_hand_are_checked_again(ref):
    ref("start")
    content = json.loads(ref.game.read_bytes())
    content["game"]["rules"]["chits"]["ends_on"] = 7
    ref.game.write_text(json.dumps(content))
    assert "rules.chits.ends_on" in ref.type("status").err
