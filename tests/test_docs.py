"""The manual says only what is so."""

import re
import runpy
import shlex

import pytest
from rich.cells import cell_len

from tests.referee import PROJECT, words_in

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
COMMAND = re.compile(r"^umpire (.*?)(?:→(.*))?$", re.MULTILINE)  # and the words that it must print
WITH_COMMANDS = [page for page in PAGES if COMMAND.search(page.read_text("utf-8"))]


def write_the_files_on(text, ref):
    for content, name in re.findall(r"```yaml\n(# (\S+)\n.*?)```", text, re.DOTALL):
        ref.write(content, name)
    for name, content in re.findall(
        r"`(\S+)`:\n\n```(?:csv|markdown|text)\n(.*?)```", text, re.DOTALL
    ):
        ref.write(content, name)


def says(printed, words):
    """Whole words only, so that `1 hit` is not found in `11 hits`."""
    return re.search(rf"(?<!\w){re.escape(words_in(words))}(?!\w)", words_in(printed), re.I)


def anchors_of(page):
    """Those that GitHub gives its headings."""
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("page", WITH_COMMANDS, ids=lambda page: page.name)
def test_a_pages_commands_print_what_it_says_whatever_the_dice(ref, monkeypatch, page, seed):
    monkeypatch.setattr("umpire.storage.scenarios.scenario_file.fresh_seed", lambda: seed)
    text = page.read_text("utf-8")
    write_the_files_on(text, ref)
    for command, promised in COMMAND.findall(text):
        words = shlex.split(command, comments=True)
        answer = ref.type(words)
        assert answer.code == 0, f"{command}: {answer.err}"
        assert answer.out.strip() or words == ["shell"], command  # nothing is typed into the shell
        if promised:
            assert says(answer.out + answer.err, promised), f"{command}\n{answer.out}"
        if "--json" not in words and words != ["report"]:  # JSON and Markdown are not wrapped
            assert [line for line in answer.out.splitlines() if cell_len(line) > 80] == [], command


@pytest.mark.parametrize("page", WITH_COMMANDS, ids=lambda page: page.name)
def test_a_page_with_commands_says_what_some_of_them_print(page):
    assert any(promised.strip() for _, promised in COMMAND.findall(page.read_text("utf-8")))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    def is_broken(link):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        return not target.exists() or (anchor and anchor not in anchors_of(target))

    assert list(filter(is_broken, re.findall(r"\]\(([^)]+)", page.read_text("utf-8")))) == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert sorted(listed) == sorted(page.name for page in PAGES[1:])


def test_what_is_generated_is_current():
    generated = runpy.run_path(str(PROJECT / "docs" / "generate.py"))["generated"]()
    stale = [
        name
        for name in generated
        if (PROJECT / "docs" / name).read_text("utf-8") != generated[name]
    ]
    assert stale == [], "run docs/generate.py"
