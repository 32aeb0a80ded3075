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


def pages(ref, section, paper):
    """How many sheets of that paper those sections of kit.html take."""
    only = (
        f"@page {{ size: {paper} }} section:not({section}) {{ display: none }} section "
        f"{{ break-before: auto !important }}</style>"
    )
    ref.write(ref.files()["kit.html"].decode().replace("</style>", only), "part.html")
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
        "part.html",
    ]
    subprocess.run(argv, capture_output=True, check=True, timeout=120, cwd=ref.folder)
    return len(re.findall(rb"/Type /Page\b", ref.files()["kit.pdf"]))


needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")


@pytest.mark.long
@needs_chromium
@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("name", [bundled.DEFAULT, "fog", "drowned-chapel"])
def test_the_rules_sheet_is_one_page(ref, name, paper):
    """Chits under fog have the most rules of any battle."""
    scenario = ref.write(chit_battle(map={}, fog=True)) if name == "fog" else name
    ref(f"print {scenario} --out kit.html")
    assert pages(ref, ".sheet", paper) == 1


@pytest.mark.long
@needs_chromium
def test_the_rosters_of_46_units_take_no_more_than_two_pages(ref):
    scenario = battle([unit(f"r{n}") for n in range(23)], [unit(f"b{n}") for n in range(23)])
    ref(f"print {ref.write(scenario)} --out kit.html")
    assert ref.files()["kit.html"].count(b'<tr class="unit">') == 48
    assert pages(ref, ":has(.roster)", "Letter") <= 2
