"""The manual says only what is so."""

import re
import runpy
import shlex

import pytest

from tests.referee import PROJECT

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
WITH_COMMANDS = [page for page in PAGES if "```sh\numpire" in page.read_text("utf-8")]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("page", WITH_COMMANDS, ids=lambda page: page.name)
def test_the_commands_on_a_page_work_in_order_whatever_the_dice(ref, monkeypatch, page, seed):
    monkeypatch.setattr("umpire.storage.scenarios.scenario_file.fresh_seed", lambda: seed)
    text = page.read_text("utf-8")
    for content, name in re.findall(r"```yaml\n(# (\S+)\n.*?)```", text, re.DOTALL):
        ref.write(content, name)
    for name, content in re.findall(
        r"`(\S+)`:\n\n```(?:csv|markdown|text)\n(.*?)```", text, re.DOTALL
    ):
        ref.write(content, name)
    for command in re.findall(r"^umpire (.*)", text, re.MULTILINE):
        answer = ref.type(shlex.split(command, comments=True))
        assert answer.code == 0, f"{command}: {answer.err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_what_is_generated_is_current():
    generated = runpy.run_path(str(PROJECT / "docs" / "generate.py"))["generated"]()
    stale = [
        name
        for name in generated
        if (PROJECT / "docs" / name).read_text("utf-8") != generated[name]
    ]
    assert stale == [], "run docs/generate.py"
