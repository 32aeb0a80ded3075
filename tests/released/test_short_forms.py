"""A short form that a release accepted keeps its meaning when a new word begins the same way."""

import pytest


@pytest.mark.parametrize(
    ("scenario", "words", "field"),
    [
        ("kessel-bridge", "zou fire yes", "fired"),
        ("kessel-bridge", "republic ex no", "exhausted"),
        ("kessel-bridge", "zou fire-di 2", "fire-dice"),
        ("drowned-chapel", "osric def light", "defence"),
        ("drowned-chapel", "osric def d8", "def"),
        ("drowned-chapel", "mira m 2", "missed-meals"),
        ("drowned-chapel", "party a yes", "auto-light"),
    ],
)
def test_of_a_field(ref, scenario, words, field):
    assert ref(f"start {scenario}", f"set {words}")["field"] == field


@pytest.mark.parametrize(("short", "topic"), [("fi", "fire"), ("ca", "cards"), ("fig", "fights")])
def test_of_a_topic(ref, short, topic):
    assert ref(f"rules {short}") == ref(f"rules {topic}")
