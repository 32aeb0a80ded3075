import html
import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from tests.referee import words_in
from tests.scenarios import battle, chit_battle, unit
from umpire.storage.scenarios import bundled

AWKWARD = [
    "Guards [left]",
    "<i>Line</i> | 3rd",
    "Hill [/b] :fire:",
    "*A* & _B_ `C`",
    "{{ 7 * 7 }}",
    "1. </svg>",
]


@pytest.fixture
def awkward(ref):
    scenario = chit_battle(
        [unit(f"u{n}", at=f"A{n + 1}", name=name) for n, name in enumerate(AWKWARD)], map={}
    )
    scenario["name"], scenario["sides"][0]["name"] = AWKWARD[2], AWKWARD[1]
    ref.start(scenario)
    ref(*(f"fire b1 u{n} --dice 6,1" for n in range(len(AWKWARD))), "note '# <script>x</script>'")
    return ref


def text_of(page):
    return html.unescape(re.sub("<[^>]*>", "", page))


def test_names_stay_text_in_panels(awkward):
    for number, name in enumerate(AWKWARD):
        for command in (
            f"fire b2 u{number} --dice 1",
            f"draw u{number} --overrule",
            "status --all",
            "log",
        ):
            assert name in words_in(awkward.panel(command)), command


@pytest.mark.parametrize(
    "command", ["report --out page.html", "print --out page.html", "report --out page.md"]
)
def test_names_stay_text_in_pages_that_load_nothing(awkward, command):
    page = (awkward.folder / awkward(command)["file"]).read_bytes()
    page = (
        MarkdownIt().enable("table").render(page.decode())
        if command.endswith("md")
        else page.decode()
    )
    assert [name for name in AWKWARD if name not in text_of(page)] == []
    assert not re.search(r"<script|<i>Line|<link|@import|url\(|(src|href)=\"(?!data:)", page)


def test_the_report_has_both_maps_a_chart_and_the_rulings(awkward):
    awkward("move u0 C1", "melee u0 u1 --overrule --dice 1,1", "end", "report --out page.html")
    page = awkward.files()["page.html"].decode()
    pictures = [ElementTree.fromstring(each) for each in re.findall("<svg.*?</svg>", page)]
    assert [each[0].text for each in pictures] == [
        "The field at the start",
        "The field after turn 1",
        "The field at the end",
        "Strength on the field",
    ]
    assert [
        f"{AWKWARD[0]}: infantry, strength 4 of 4" in each.itertext() for each in pictures[:2]
    ] == [True, False]
    assert "Ruling: The referee overrules this" in text_of(page)


def test_the_ending_of_the_file_chooses_the_kind_of_report(ref):
    ref.start(battle())
    assert ".html or .md" in ref.refused("report --out story.docx", 2)
    assert ref.panel("report").startswith("# Test\n")


@pytest.mark.parametrize(
    ("scenario", "piece", "number"), [(chit_battle(), "chit", 19), (battle(), "card", 14)]
)
def test_print_has_every_chit_or_card(ref, scenario, piece, number):
    ref(f"print {ref.write(scenario)} --out kit.html")
    assert ref.files()["kit.html"].decode().count(f'class="piece {piece}"') == number


def printed(ref):
    """What is for everyone, and what is for the referee alone."""
    ref("print --out kit.html")
    known, _, secret = ref.files()["kit.html"].decode().partition('<section class="referee">')
    return known, secret


def faces(page):
    return re.findall("<strong.*?>(.*?)</strong>", page)


def cards(page):
    return re.findall("<b>(.*?)</b>", page)


def test_reinforcements_are_printed_apart_until_they_arrive(ref):
    scenario = chit_battle()
    units = [unit("lurker"), unit("mortar", "artillery")]
    ambush = {"name": "Ambush", "arrives": 5, "brigadier": {"name": "Sly"}, "units": units}
    scenario["sides"][1]["brigades"].append(ambush)
    scenario["sides"][0]["units"].append(unit("siege", "artillery", arrives=5))
    ref.start(scenario)
    known, secret = printed(ref)
    assert "For the referee only" in secret
    assert sorted(faces(secret)) == ["Ambush", "B3", "Blue artillery", "Lurker", "Sly"]
    assert sorted(cards(secret)) == ["B3", "Lurker", "Mortar", "Siege", "Sly"]
    assert [name for name in faces(secret) + cards(secret) if name in known] == []
    assert "Red artillery" in faces(known)
    ref("advance-time --through")
    known, secret = printed(ref)
    assert ("B3" in faces(known), "B3" in cards(known), "B3" in secret) == (True, True, False)


@pytest.mark.parametrize("activation", ["cards", "chits"])
def test_a_side_that_is_still_to_come_is_printed_apart_as_it_will_be(ref, other, activation):
    def with_green(**when):
        scenario = battle(activation=activation)
        units = [unit(f"g{n}", **when) for n in range(9)]
        scenario["sides"].append(
            {"name": "Green", "general": {"id": "gus", **when}, "units": units}
        )
        return scenario

    ref.start(with_green(arrives=5))
    other.start(with_green())
    (known, secret), (all_there, nothing) = printed(ref), printed(other)
    assert ("Green" in known, len(cards(secret)), nothing) == (False, 10, "")
    assert sorted(faces(known) + faces(secret)) == sorted(faces(all_there))


@pytest.mark.parametrize(
    ("written", "link"),
    [
        ("See https://example.org/a_b_c#turn_2.", "https://example.org/a_b_c#turn_2"),
        ("(http://example.org/~me?a=1&b=*2$)", "http://example.org/~me?a=1&b=*2$"),
        ("https://example.org/Lodi_(1796), *then*", "https://example.org/Lodi_(1796)"),
        ("Look!https://example.org/a_b<i>", "https://example.org/a_b"),
        ("[https://example.org/a_b]", "https://example.org/a_b"),
        ("At www.example.org/a_b#c!", "http://www.example.org/a_b#c"),
        ("[a](javascript:b_c) <javascript:d> https://", None),
    ],
)
def test_a_web_address_in_markdown_is_a_link_that_works(ref, written, link):
    ref.start(battle([unit("it", name=written)], briefing=written))
    page = MarkdownIt().enable("table").render(ref("report")["markdown"])
    links = [html.unescape(each) for each in re.findall('href="(.*?)"', page)]
    assert links == ([link] * 2 if link else [])
    assert text_of(page).count(written) == 2


@pytest.mark.parametrize(
    ("size", "base"),
    [("tiny", (20, 20)), ("small", (30, 30)), ("standard", (60, 30)), ("large", (60, 60))],
)
def test_a_unit_card_has_its_base_at_true_size(ref, size, base):
    ref(f"print {ref.write(battle([unit('it', size=size, strength=5)]))} --out kit.html")
    (card,) = [
        each
        for each in ref.files()["kit.html"].decode().split('class="unit"')
        if "<b>It</b>" in each
    ]
    assert "width: {}mm; height: {}mm".format(*base) in card
    assert card.count('class="box"') == 5


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("name", [bundled.DEFAULT, "kessel-bridge", "wolf-pass"])
def test_the_rules_sheet_is_one_page(ref, name, paper):
    ref(f"print {name} --out kit.html")
    only_rules = (
        f"@page {{ size: {paper} }} section:not(:has(.rules)) {{ display: none }} section "
        f"{{ break-before: auto !important }}</style>"
    )
    ref.write(ref.files()["kit.html"].decode().replace("</style>", only_rules), "kit.html")
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync"
    )
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    argv = [
        "chromium",
        *flags.split(),
        *as_root,
        f"--user-data-dir={ref.folder / 'profile'}",
        "--print-to-pdf=kit.pdf",
        "kit.html",
    ]
    subprocess.run(argv, capture_output=True, check=True, timeout=120, cwd=ref.folder)
    assert len(re.findall(rb"/Type /Page\b", ref.files()["kit.pdf"])) == 1
