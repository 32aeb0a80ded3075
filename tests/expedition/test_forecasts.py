"""Whatever `status` forecasts for a party then happens, under seeded house rules."""

import random
import re

import pytest

from tests.scenarios import QUIET, expedition

DAY = 24 * 60
MOMENT = r"((?:day \d+ )?\d\d:\d\d)"


def house(chance):
    pick = chance.choice
    rules = QUIET | {
        "rounds": {
            "combat": pick(["1m", "10s", "45s", "3m"]),
            "exploration": pick(["10m", "20m", "35m"]),
            "overland": pick(["4h", "6h", "8h"]),
        },
        "fatigue": {
            "combat_rounds": pick([3, 5, 7]),
            "exploration_rounds": pick([3, 5, 8]),
            "overland_rounds": pick([2, 4, 5]),
            "sleep_due_after": pick(["14h", "18h", "30h"]),
        },
        "rations": {"meal_every": pick(["3h", "6h", "7h", "24h"])},
        "lights": {"torch": {"burns": pick(["25m", "1h", "5h"])}},
        "travel": {"miles_per_point": pick([1, 1.6, 2.25])},
    }
    party = {
        "auto_light": pick([True, False]),
        "terrain": pick(["open", "forest", "marsh"]),
        "supplies": {"torch": pick([1, 3]), "lantern": 1, "oil": pick([0, 1])},
    }
    return expedition(
        pick(["underground", "outdoors"]),
        rations=pick([2, 9, 14, 20]),
        rules=rules,
        party=party,
        start=pick(["07:00", "13:10", "19:30"]),
        deadlines=[{"name": "Tide", "after": pick(["20h", "33h"]), "every": "9h"}],
    )


def history(chance, ref):
    rarer = ref.write({"rations": {"meal_every": chance.choice(["1h", "12h"])}}, "rules.yaml")
    steps = [
        "light wen",
        "light mira lantern",
        "drop wen",
        "douse wen",
        "explore",
        "fight 2",
        "rest",
    ]
    steps += ["travel", "advance-time 95m", "set osric down yes", "camp", "downtime 5h"]
    steps += [f"load-rules {rarer}", "rest --who mira", "set clock time +50m"]
    for step in ["light wen", *chance.sample(steps, 3)]:
        ref.type(step)


def minute(when):
    hours, minutes = map(int, when["time"].split(":"))
    return (when["day"] - 1) * DAY + hours * 60 + minutes


class Forecasts:
    """A position and its forecasts, each of which is tried from that same position."""

    def __init__(self, ref):
        self.ref, self.status = ref, ref.status
        self.party, self.ahead = self.status["party"], self.status["outlook"]
        self.now = minute(self.status["clock"])

    def moments(self, key, pattern):
        found = re.search(pattern.replace("@", MOMENT), self.ahead[key])
        return [self._minute(text) for text in found.groups() if text] if found else []

    def _minute(self, text):
        *day, time = text.split()
        return minute({"day": int(day[1]) if day else self.status["clock"]["day"], "time": time})

    def trying(self, command):
        answer = self.ref(command)
        after = self.ref.party
        self.ref("undo")
        return answer, after

    def when(self, command):
        """The minutes at which each kind of event comes."""
        times = {}
        for event in self.trying(f"{command} --through")[0]["events"]:
            times.setdefault(event["kind"], []).append(minute(event))
        return times


def hold_light(it, waiting):
    if fails := it.moments("light", "fails at @"):
        lit = it.trying(f"advance-time {fails[0] - it.now}m --through")[1]["lights"]
        assert (fails[0] in waiting["light-out"], any(each["lit"] for each in lit)) == (True, False)
    if renews := it.moments("light", "renews itself at @"):
        assert renews[0] in set(waiting["light-out"]) & set(waiting["light"])
    if dusk := it.moments("light", "daylight until @"):
        assert waiting["darkness"][0] == dusk[0]


def hold_food(it, waiting):
    def first_meal_and_shortage(times):
        return [min(times.get("meal", []) + times["missed-meal"]), times["missed-meal"][0]]

    plain = it.moments("food", "next meal @; runs short @") or it.moments("food", "meal at @") * 2
    assert first_meal_and_shortage(waiting) == plain
    meals = waiting
    if it.party["place"] == "outdoors":
        meals, marching = it.when("travel 70"), it.moments("food", "on the march, @(?: and @)?")
        expected = [marching[0], marching[-1]] if marching else plain
        assert first_meal_and_shortage(meals) == expected
    *_, last_but_one, last = sorted(set(meals["missed-meal"]))
    mouths = sum(not member["down"] for member in it.party["members"])
    eaten_a_day = mouths * DAY / (last - last_but_one)
    assert it.party["days_of_food"] == pytest.approx(it.party["rations"] / eaten_a_day)


def hold_rest(it):
    found = re.search(r"after (\d+) more (\w+)", it.ahead["rest"])
    if not found:
        return
    command = {"combat": "fight", "exploration": "explore", "overland": "mend"}[found[2]]
    prompt = "`sleep` is due" if command == "mend" else "`rest` is due"
    for rounds in filter(None, [int(found[1]) - 1, int(found[1])]):
        answer, _ = it.trying(f"{command} {rounds} --through")
        assert (prompt in " ".join(answer["due"])) == (rounds == int(found[1]))


def hold_sleep_and_deadline(it, waiting):
    if bedtime := it.moments("sleep", "due at @"):
        assert waiting["sleep-due"] == bedtime
    else:
        assert "`sleep` is due" in " ".join(it.status["due"])
    assert waiting["deadline"][:1] == it.moments("deadline", "@")


def hold_miles(it):
    marched = it.trying("travel")[1]["miles"] - it.party["miles"]
    assert marched == pytest.approx(it.party["miles_a_round"])


@pytest.mark.long
@pytest.mark.parametrize("seed", [*range(10), 14, 35])
def test_every_forecast_comes_true(ref, seed):
    chance = random.Random(seed)
    ref.start(house(chance))
    history(chance, ref)
    it = Forecasts(ref)
    waiting = it.when("advance-time 13d")
    hold_light(it, waiting)
    hold_food(it, waiting)
    hold_rest(it)
    hold_sleep_and_deadline(it, waiting)
    hold_miles(it)
