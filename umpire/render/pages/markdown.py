"""The report as Markdown."""

import re
from base64 import b64encode

from umpire.render.pages.story import Picture, Story, TextTable


def escaped(text: str) -> str:
    """One line in which nothing is markup, HTML or an emoji's short code."""
    text = " ".join(text.split()).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    text = re.sub(r"[\\`*_\[\]|#~$]|:(?=[\w+-]+:)|^[-+=]", r"\\\g<0>", text)
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", text)


def _table(grid: TextTable) -> str:
    head, *rows = (f"| {' | '.join(map(escaped, row))} |" for row in (grid.head, *grid.rows))
    return "\n".join([head, "|" + "---|" * len(grid.head), *rows])


def markdown(story: Story, *, pictures: bool) -> str:
    """Pictures are embedded at the foot, so the report is one file and its text stays readable."""
    embedded: list[str] = []

    def figures(those: list[Picture]) -> list[str]:
        blocks = []
        for figure in those if pictures else ():
            name = f"figure-{len(embedded) + 1}"
            embedded.append(
                f"[{name}]: data:image/svg+xml;base64,{b64encode(figure.svg.encode()).decode()}"
            )
            blocks.append(f"![{figure.caption}][{name}]\n\n*{figure.caption}*")
        return blocks

    blocks = [f"# {escaped(story.title)}", f"*{escaped(story.standfirst)}*"]
    blocks += [*map(escaped, story.briefing), *figures(story.opening)]
    for chapter in story.chapters:
        blocks.append(f"## {escaped(chapter.title)}")
        for text, aside in chapter.paragraphs:
            blocks.append(f"> **{aside}:** {escaped(text)}" if aside else escaped(text))
    blocks += [f"## {story.ending_title}", *figures(story.closing), *map(_table, story.tables)]
    return "\n\n".join([*blocks, *embedded]) + "\n"
