import copy

import pytest
from pydantic import ValidationError

from tests.referee import words_in
from tests.scenarios import battle
from umpire.play import rulebook
from umpire.rules.book import Rules
from umpire.storage.scenarios.scenario_file import default_rules


def origins(ref, topic):
    (shown,) = ref(f"rules {topic}")["topics"]
    return {
        " ".join(row["cells"]): row["origin"] for chart in shown["charts"] for row in chart["rows"]
    }


@pytest.mark.parametrize(
    ("topic", "row", "origin"),
    [
        ("day", "encounter 0 1 1 2 2 2", "published"),
        ("fire", "machine-gun 3D6, 5+ +1 same target, +1 general, -1 cover", "published"),
        ("fire", "machine-gun 4", "house ruling"),
        ("fire", "heavy 12", "borrowed"),
        (
            "campaigns",
            "Between battles a side regains 1/3 of what it lost, rounded down.",
            "borrowed",
        ),
        (
            "events",
            "Sudden downpour Every shot is at -1 for the rest of this turn. "
            "(everyone is marked downpour: fire -1, this turn)",
            "house ruling",
        ),
        ("hits", "elite 1-2 3-6", "borrowed"),
        ("skills", "7 1 1 2 3 3 4 4 5 6 6 7 7", "published"),
        ("light", "torch 1h 30 ft - 1 flame, fouls air", "borrowed"),
    ],
)
def test_each_rule_carries_its_origin_even_with_no_game(ref, topic, row, origin):
    assert origins(ref, topic)[row] == origin


def test_only_what_a_scenario_changes_is_marked_so(ref):
    ref.start(battle(rules={"weapons": {"machine-gun": {"range": 6, "dice": 3}}}))
    assert [row for row, origin in origins(ref, "fire").items() if origin == "changed"] == [
        "machine-gun 6"
    ]
    assert "changed by this scenario" in words_in(ref.panel("rules machine guns"))


def numbers(data, place=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from numbers(data[key], (*place, key))
    elif isinstance(data, int | float):
        yield place, data


@pytest.mark.long
def test_every_number_and_switch_in_the_rules_is_shown():
    defaults, hidden = default_rules(), []
    data, usual = defaults.model_dump(), [show(defaults) for show in rulebook.TOPICS.values()]
    for (*path, last), value in numbers(data):
        for new in [not value] if isinstance(value, bool) else [value + 1, value - 1, 180]:
            holder = changed = copy.deepcopy(data)
            for key in path:
                holder = holder[key]
            holder[last] = new
            try:
                rules = Rules.model_validate(changed)
            except ValidationError:
                continue
            if [show(rules) for show in rulebook.TOPICS.values()] != usual:
                break
        else:
            hidden.append((*path, last))
    assert hidden == []
