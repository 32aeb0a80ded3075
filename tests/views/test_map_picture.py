"""The map as SVG."""

import re
from xml.etree import ElementTree

from tests.scenarios import battle, unit


def drawn(ref, options=""):
    ref(f"report --out page.html {options}")
    return re.findall('<svg[^>]*class="map".*?</svg>', ref.files()["page.html"].decode())


def words(svg):
    return [it.text for it in ElementTree.fromstring(svg).iter() if it.tag.endswith("text")]


def test_a_counter_has_its_name_and_strength_and_the_key_only_what_is_drawn(ref):
    red = [unit("h", "cavalry", name="Hussars", at="B2", strength=9)]
    mill = [{"name": "Mill", "at": "C3"}]
    ref.start(battle(red, map={"terrain": {"woods": ["A1"]}}, objectives=mill))
    ref("mark h shaken")
    svg = drawn(ref)[-1]
    assert {"Hussars", "9", "cavalry", "woods", "Mill (C3): nobody", "shaken: Hussars"} <= set(
        words(svg)
    )
    assert not {"artillery", "river", "last seen", "fresh"} & set(words(svg))
    assert not re.search("style|script|href", svg)


def test_names_that_would_be_cut_to_the_same_give_way_to_ids(ref):
    red = [
        unit(f"g{n}", name=f"Grenadiers of the Old Guard, battalion {n}", at=f"A{n}")
        for n in (1, 2)
    ]
    ref.start(battle(red, map={}))
    assert {"g1", "g2"} <= set(words(drawn(ref)[-1]))


def test_the_key_names_those_for_whom_an_area_has_no_room(ref):
    ref.start(battle([unit(name, at="B2") for name in ("ann", "bob", "cal")], map={}))
    assert {"Ann", "Bob", "+1", "At B2: Cal"} <= set(words(drawn(ref)[-1]))


def test_a_lost_contact_stays_where_and_when_it_was_last_seen(ref):
    red, blue = [unit("eye", at="A1")], [unit("fox", at="A3")]
    ref.start(battle(red, blue, fog=True, map={"size": "12x12"}))
    time = ref("move fox L12 --overrule")["clock"]["time"]
    svg = drawn(ref, "--as red")[-1]
    assert f"Fox: infantry, fresh, last seen at A3, {time}" in svg
    assert {time, "last seen", "fresh"} <= set(words(svg))


def test_a_large_map_is_cut_down_to_where_the_troops_are(ref):
    red, blue = [unit("r", at="J100")], [unit("b", at="K101")]
    ref.start(battle(red, blue, map={"size": "200x200", "grid": "hex"}))
    shown = words(drawn(ref)[-1])
    assert [it for it in shown if it.isdigit() and int(it) > 9] == [str(n) for n in range(96, 106)]
